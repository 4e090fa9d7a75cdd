"""Outcomes, as the terminal shows them. Everything is `Text`, so nobody's words are markup."""

import shlex
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, assert_never

from rich.console import Console
from rich.text import Text

from bot.games.analysis import Analysis
from bot.model import outcomes
from bot.model.match import Match, Phase, Result
from bot.model.pages import LOCAL_PORT, match_path, page_token
from bot.model.people import Person, Platform
from bot.model.tournaments import TournamentChanged
from bot.model.war import WarUpdate
from bot.records.verdict import Checked, Verdict
from bot.terminal import boards
from bot.terminal.chart import chart
from bot.terminal.speakers import YOU
from bot.text import fairness, history, next_steps, phrases, protocol, refusals, remarks
from bot.text import terminal as words
from bot.text.analysis import tell_analysis
from bot.text.clocks import tell_banks
from bot.text.names import in_text
from bot.text.narrator import narrate
from bot.text.reports import Report, TextStyle

_BOARDS: dict[str, Callable[[Match, Any, int, int], Iterator[Text]]] = {
    "daisy": boards.daisy_board,
    "sevenup": boards.sevenup_board,
}


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text)


def _name(person: Person) -> str:
    return phrases.You(YOU.name) if person.is_same(YOU) else in_text(person)


TEXT_STYLE = TextStyle(Platform.TERMINAL, _name, _printable)


class Screen:
    def __init__(self, console: Console, store: Path) -> None:
        self._console = console
        self._store = store

    def welcome(self) -> None:
        self._print(Text.assemble((words.NAME, "bold"), words.TAGLINE), _hint(words.WELCOME))

    def prompt(self) -> None:
        self._console.print(Text("\n› ", style="bold cyan"), end="")

    def say(self, sentence: str) -> None:
        self._print(Text(sentence, style="yellow"))

    def show(self, outcome: outcomes.Outcome) -> None:
        # The adapter awaits these, and brings what comes of them to `report` and `lines`.
        assert not isinstance(
            outcome, outcomes.CheckWanted | outcomes.AnalysisWanted | outcomes.Reported
        )
        if isinstance(outcome, outcomes.Remark):
            self._print(Text(remarks.remark(outcome)))
            return
        match outcome:
            case outcomes.MatchUpdate():
                self._print(*self._match(outcome))
            case outcomes.MatchStatus(match) if match.phase is Phase.READY and match.ready:
                ready = words.READY.format(name=in_text(match.player(match.ready[0]).person))
                self._print(Text(ready), _turn(match))
            case outcomes.MatchStatus(match):
                self._print(*self._match(outcomes.MatchUpdate(match, match.game.turns_played)))
            case outcomes.Nudge(match, seconds_left):
                left = words.TIME_LEFT.format(duration=phrases.duration(seconds_left))
                self._print(_turn(match), Text(left))
            case outcomes.Refusal():
                self.say(refusals.with_remedy(outcome, _name))
            case outcomes.Help():
                for typed, meaning in words.HELP.items():
                    self._print(Text.assemble((f"{typed:<29}", "cyan"), meaning))
            case WarUpdate():
                self._print(*boards.war_board(outcome, self._console.width), *self._war(outcome))
            case outcomes.BoardCheck() | outcomes.Silence() | TournamentChanged():
                pass  # What is printed stays printed, so there is no board to check or redraw.
            case outcomes.SeatFound() | outcomes.SeatCall():
                raise ValueError("at one keyboard, a seat is taken at once")
            case _:
                assert_never(outcome)

    def lines(self, report: Report) -> None:
        self._print(*map(Text, next(report.versions())))

    def analysis(self, match: Match, analysis: Analysis) -> None:
        names = [_name(each.person) for each in match.players]
        self._print(*map(Text, chart(analysis, names) + tell_analysis(analysis, names)))

    def report(self, checked: Checked, own_match: Match | None) -> None:
        verdict = checked.verdict
        told = _checks(verdict)
        if own_match:
            told = Text("\n\n".join(fairness.story(own_match, _name)))
        self._print(Text(checked.title, style="bold"), told, *map(Text, checked.notes))
        if verdict.problem:
            self._print(Text(verdict.problem, style="red"))

    def _print(self, *lines: Text) -> None:
        # Left to the terminal to wrap, so that hashes and commands can be copied whole.
        for line in lines:
            self._console.print(line, soft_wrap=True)

    def _match(self, update: outcomes.MatchUpdate) -> Iterator[Text]:
        match = update.match
        narrator = narrate(match, _name)
        if match.phase.is_pending:
            title = phrases.round_of(match) + narrator.title()
            if not (match.is_solo and match.player(1).person.is_same(YOU)):
                title += f": {phrases.invitation(match, _name)}"
            yield Text(title, style="bold")
            yield from map(Text, narrator.rules())
            yield from map(Text, next_steps.how_decided(match.game.name) if match.berth else ())
            yield Text(words.PLEDGE.format(id=match.id, pledge=match.pledge), style="dim")
            yield _turn(match)
        elif match.dice is None:
            yield Text(phrases.closing(match, _name))
            yield from map(Text, next_steps.after(match, _name))
        else:
            if protocol.is_used(match):
                yield from (Text(line, style="dim") for line in protocol.hashes(update))
                yield from map(Text, protocol.happenings(update, _name))
            elif update.is_start and match.game.first:
                yield Text(words.toss(match, _name))
            yield from _BOARDS[match.game.name](
                match, match.game, update.seen_turns, self._console.width
            )
            yield from map(Text, [] if match.result else tell_banks(match, _name))
            yield from self._result(match, match.result) if match.result else [_turn(match)]

    def _war(self, update: WarUpdate) -> Iterator[Text]:
        person = update.person
        if update.result is None or update.verdict is None:
            yield _hint(words.war_turn(_name(person)))
            return
        proof = update.result.proof
        yield Text(fairness.deal_line(update.verdict, proof.salt if proof else None))
        if proof:
            yield Text(words.SECRET.format(secret=proof.secret), style="dim")
        yield Text(f"daisychain export --db {shlex.quote(str(self._store))} --war {person.key}")
        if proof:
            yield from self._page(update.game.id, proof.secret)
        yield _hint(words.DEAL_AGAIN)

    def _page(self, match_id: str, secret: str) -> Iterator[Text]:
        address = f"http://127.0.0.1:{LOCAL_PORT}{match_path(match_id, page_token(secret))}"
        yield Text(words.PAGE)
        yield Text(f"daisychain web --db {shlex.quote(str(self._store))}")
        yield Text(address)

    def _result(self, match: Match, result: Result) -> Iterator[Text]:
        verdict = result.verdict
        yield Text(f"\n{narrate(match, _name).result()}", style="bold")
        yield from map(Text, history.result_lines(match, _name))
        if note := phrases.rating_note(match):
            yield Text(note)
        yield from map(Text, next_steps.after(match, _name))
        yield Text(fairness.dice_line(match), style="green" if verdict.ok else "red")
        if verdict.problem:
            yield Text(words.FAILED_CHECK.format(problem=verdict.problem), style="red")
        yield Text(words.SECRET.format(secret=result.secret), style="dim")
        yield Text(words.RECORD.format(id=match.id))
        yield Text(f"daisychain export --db {shlex.quote(str(self._store))} {match.id}")
        yield from self._page(match.id, result.secret)
        if score := phrases.fixture_score(match, _name):
            yield Text(score, style="bold")
        elif all(player.person.key for player in match.players):
            yield _hint(words.REMATCH_OR_ANALYSIS if match.game.has_choices else words.REMATCH)


def _checks(verdict: Verdict) -> Text:
    return Text(
        "\n".join(fairness.verdict_in_words(verdict)), style="green" if verdict.ok else "red"
    )


def _turn(match: Match) -> Text:
    return _hint(words.turn(match, _name))


def _hint(hint: words.Hint) -> Text:
    before, _, after = hint.sentence.rpartition("{options}")
    shown = Text(" · ").join(Text(option, style="bold cyan") for option in hint.options)
    return Text.assemble(before, shown, after)
