"""What a handler has to hand during one transaction."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import TypeAlias

from bot.config import Settings
from bot.model.daily import RECEIPTS_LANE, DailyEntered
from bot.model.match import Match, Phase
from bot.model.outbox import Notice, Priority, RoomIdle
from bot.model.outcomes import (
    BoardCheck,
    CheckWanted,
    MatchUpdate,
    Nudge,
    Outcome,
    Reported,
    SeatCall,
)
from bot.model.people import Origin, Person, Place, Platform
from bot.model.platforms import PUBLISHER, REPO_SYNC, Capabilities, capabilities
from bot.model.ports import Beacon, Entropy, PlatformAdapter
from bot.model.repo_tasks import AnyRepoTask, PlayerRepoTask
from bot.model.tournaments import TournamentChanged
from bot.model.war import WarUpdate
from bot.store import Tables

# Longer than the 3 s in which Discord takes an answer, so the two never race.
TIME_TO_ANSWER = timedelta(seconds=5)
# Checks wait on strangers' servers, so they take turns in one lane and hold up no thread.
_CHECKS_LANE = "checks"


def first_war_board(game_id: str) -> str:
    """Return the subject under which the first showing of a game's pledge is queued."""
    return f"war {game_id} promise"


@dataclass(slots=True)
class Transaction:
    """One all-or-nothing change to the store, with the notices that it queues."""

    tables: Tables
    now: datetime
    settings: Settings
    entropy: Entropy
    adapters: Mapping[Platform, PlatformAdapter]
    origin: Origin | None = None
    """None when no person is acting."""
    beacon: Beacon | None = None
    """None when it is off."""
    is_answered: bool = False
    held_id: int | None = None
    """The entry that the platform is to show itself, in answer to `origin`."""
    has_queued: bool = False
    gives_way: bool = False
    """Whether what is queued waits behind other people's, because its cause is a flood."""
    closed: list[Match] = field(default_factory=list)
    """Bracket matches that have just ended, whose tournaments have yet to move on."""

    def adapter(self, place: Place) -> PlatformAdapter:
        return self.adapters[place.platform]

    def on(self, where: Place | Person) -> Capabilities:
        return capabilities(where.platform, self.settings)

    async def announce(self, outcome: MatchUpdate | Nudge, *, is_answer: bool = True) -> int:
        """Queue news of a match. The first that can be is also the answer to whoever acted."""
        match = outcome.match
        edits_boards = self.adapter(match.place).edits_boards
        answers = self.origin if is_answer and not self.is_answered else None
        self.is_answered |= answers is not None
        opens_a_round = match.phase is Phase.READY and isinstance(outcome, MatchUpdate)
        return await self._queue(
            Notice(match.place, outcome, answers),
            match.lane if edits_boards else match.place.channel,
            match.id if edits_boards or isinstance(outcome, Nudge) else None,
            priority=Priority.BULK if opens_a_round else Priority.TIMELY,
        )

    async def announce_war(self, place: Place, update: WarUpdate) -> None:
        """Queue a player's WAR board, in place of any that waits."""
        lane, promise = f"war {update.game.id}", update.game.promise
        await self.tables.outbox.drop_outdated(lane)
        # Until the round is fixed, a first showing that may have landed must still be looked for.
        first_showing = first_war_board(update.game.id)
        if promise and promise.round:
            await self.tables.outbox.drop_outdated(first_showing)
        outdated_by = first_showing if update.is_new_promise else lane
        await self._queue(Notice(place, update, self.origin), lane, outdated_by)

    async def ask_for_check(self, match: Match, priority: Priority) -> int:
        notice = Notice(match.place, BoardCheck(match.id, match.move))
        return await self._queue(notice, match.lane, match.id, priority=priority)

    async def answer(self, origin: Origin, outcome: Outcome) -> None:
        """Queue the reply to a post."""
        if isinstance(outcome, DailyEntered):
            # Thousands may answer one post, and must hold up no match in its thread.
            await self.queue_in_bulk(Notice(origin.place, outcome, origin), RECEIPTS_LANE)
            return
        lane = _CHECKS_LANE if isinstance(outcome, CheckWanted) else origin.place.channel
        await self._queue(Notice(origin.place, outcome, origin), lane)

    async def tell(self, place: Place, outcome: Reported, calls: Sequence[Person] = ()) -> None:
        """Queue a report that answers nobody. With no channel, it is for those called alone."""
        await self._queue(Notice(place, outcome, calls=tuple(calls)), place.channel or "letters")

    async def redraw(self, place: Place, tournament_id: str) -> None:
        if place.platform in self.adapters and self.adapter(place).edits_boards:
            await self.tables.outbox.drop_outdated(tournament_id)
            notice = Notice(place, TournamentChanged(tournament_id))
            await self._queue(notice, tournament_id, outdated_by=tournament_id)

    async def report_idle(self, room: Place) -> None:
        await self._queue(Notice(room, RoomIdle()), f"idle {room.channel}", priority=Priority.BULK)

    async def queue_in_bulk(self, notice: Notice, lane: str) -> None:
        """Queue what nobody is waiting for, even if it answers a post. Its lane can outdate it."""
        self.has_queued = True
        await self.tables.outbox.add(
            notice,
            lane=lane,
            now=self.now,
            not_before=self.now,
            outdated_by=lane,
            priority=Priority.BULK,
        )

    async def queue_repo_task(self, task: AnyRepoTask, lane: str) -> None:
        await self._queue(Notice(Place(PUBLISHER, lane), task), lane)

    async def queue_invitation(self, task: AnyRepoTask, lane: str, wait: timedelta) -> None:
        await self._queue(Notice(Place(PUBLISHER, lane), task), lane, lane, wait)

    async def call_to_seat(self, call: SeatCall) -> None:
        await self._queue(Notice(call.match.place, call), call.match.place.channel)

    async def send_to_repo(
        self, task: PlayerRepoTask, lane: str, wait: timedelta = timedelta()
    ) -> None:
        """Queue work on a player's own repo, in place of any that waits in that lane."""
        if self.settings.web.can_sign_in:
            await self.tables.outbox.drop_outdated(lane)
            await self._queue(Notice(Place(REPO_SYNC, lane), task), lane, lane, wait)

    async def _queue(
        self,
        notice: Notice,
        lane: str,
        outdated_by: str | None = None,
        wait: timedelta = timedelta(),
        priority: Priority = Priority.TIMELY,
    ) -> int:
        is_held = notice.answers is not None and notice.answers.post is None
        if self.gives_way:
            priority = Priority.FLOOD
        elif notice.answers:
            priority = Priority.ASKED
        entry_id = await self.tables.outbox.add(
            notice,
            lane=lane,
            now=self.now,
            not_before=self.now + (TIME_TO_ANSWER if is_held else wait),
            outdated_by=outdated_by,
            priority=priority,
        )
        if is_held:
            self.held_id = entry_id
        else:
            self.has_queued = True
        return entry_id


Step: TypeAlias = Callable[[Transaction], Awaitable[None]]
