"""The terminal as an adapter: lines in, outcomes out."""

import secrets
from collections.abc import Iterable
from dataclasses import replace

from bot.config import ClockSettings
from bot.errors import StoreFailedError
from bot.games.analysis import analyse
from bot.games.daisy import Daisy
from bot.games.table import Terms
from bot.house import House, StoredResults, topic_of
from bot.model.deadlines import Uptime
from bot.model.outbox import OutboxEntry, RoomIdle
from bot.model.outcomes import (
    AnalysisWanted,
    CheckWanted,
    Help,
    MatchStatus,
    MatchUpdate,
    Outcome,
    Reason,
    Refusal,
    Reported,
)
from bot.model.people import Origin, Person, Place, Platform
from bot.model.ports import Workers
from bot.model.repo_tasks import RepoTask
from bot.model.talk import Topic
from bot.parsing.commands import MAX_LENGTH
from bot.parsing.talk import read
from bot.records.referee import headline
from bot.terminal.keyboard import is_farewell, without_blocking
from bot.terminal.screen import TEXT_STYLE, Screen
from bot.terminal.speakers import person_named, split_speaker
from bot.text.audit import WHAT_TO_SEND, not_checked
from bot.text.narrator import manual
from bot.text.reporter import report
from bot.text.reports import Report
from bot.text.terminal import NOT_PLAYED, TOO_LONG

_TABLE = Place(Platform.TERMINAL, "table")
_A_DAY = 86_400


class TerminalAdapter:
    platform = Platform.TERMINAL
    # Everyone shares one keyboard, so nobody is kept waiting by an absentee.
    clocks = ClockSettings(
        challenge_seconds=_A_DAY,
        nudge_seconds=_A_DAY / 2,
        forfeit_seconds=_A_DAY,
        ready_seconds=_A_DAY,
        bracket_move_seconds=_A_DAY,
    )
    edits_boards = False
    checks_boards = False
    deliveries_per_second = 10_000

    def __init__(self, house: House, screen: Screen, workers: Workers) -> None:
        self._house = house
        self._screen = screen
        self._workers = workers
        self._opened_at = house.clock()
        self._topics: dict[str, Topic | None] = {}
        """Each speaker's next line answers what they were last told."""
        house.register(self)

    def uptime(self) -> Uptime:
        return Uptime(self._opened_at, self._house.clock())

    def obstacle(self, place: Place) -> None:
        return None

    async def deliver(self, entry: OutboxEntry) -> None:
        assert not isinstance(entry.notice.outcome, RepoTask | RoomIdle)
        outcome = entry.notice.outcome
        if isinstance(outcome, MatchUpdate) and not outcome.match.phase.is_live:
            # Its bracket has moved on since the notice was queued.
            latest = await self._house.views.matches.get(outcome.match.id)
            outcome = replace(outcome, match=latest or outcome.match)
        await self._show(outcome)

    async def sit(self, lines: Iterable[str], *, is_interactive: bool) -> None:
        """Play until the lines end or someone quits."""
        self._screen.welcome()
        await self._house.tick()
        await self._house.idle()
        for match in reversed(await self._house.views.matches.live_at(_TABLE)):
            self._screen.show(MatchStatus(match))
        typed = without_blocking(lines)
        while True:
            if is_interactive:
                self._screen.prompt()
            line = await anext(typed, None)
            if line is None or is_farewell(line):
                return
            await self.hear(line)

    async def hear(self, line: str) -> None:
        if len(line) > MAX_LENGTH:
            self._screen.say(TOO_LONG.format(limit=MAX_LENGTH))
            return
        if not line.strip():
            return
        speaker, words = split_speaker(line)
        origin = Origin(secrets.token_hex(32), speaker, _TABLE)
        talk = replace(read(words, person_named), topic=self._topics.get(speaker.key))
        try:
            receipt = await self._house.handle(origin, talk)
        except StoreFailedError as error:
            self._screen.say(NOT_PLAYED.format(cause=error))
            return
        if not (isinstance(receipt.outcome, Refusal) and receipt.outcome.reason is Reason.UNCLEAR):
            self._topics[speaker.key] = topic_of(receipt.outcome)
        await self._show(receipt.outcome, speaker)
        await self._house.acknowledge(receipt, is_shown=True)
        await self._house.idle()

    async def _show(self, outcome: Outcome, speaker: Person | None = None) -> None:
        if isinstance(outcome, CheckWanted):
            from bot.audit.chat import check_named  # Slow to load, and seldom wanted.

            evidence = StoredResults(self._house, _TABLE, speaker)
            for checked in await check_named(outcome.link, evidence, self._house.settings):
                if checked.is_usable:
                    own_match = await evidence.confirmed_match([checked])
                    self._screen.report(replace(checked, title=headline(checked)), own_match)
                else:
                    self._screen.say(f"{not_checked(checked.verdict.problem)} {WHAT_TO_SEND}")
        elif isinstance(outcome, AnalysisWanted):
            assert isinstance(outcome.match.game, Daisy)
            analysis = await self._workers.run(analyse, outcome.match.game)
            self._screen.analysis(outcome.match, analysis)
        elif isinstance(outcome, Help) and outcome.game:
            terms = outcome.playing or Terms(outcome.game, self._house.settings.daisy.target)
            self._screen.lines(Report(manual(terms, is_playing=outcome.playing is not None)))
        elif isinstance(outcome, Reported):
            self._screen.lines(await report(outcome, TEXT_STYLE, self._workers))
        else:
            self._screen.show(outcome)
