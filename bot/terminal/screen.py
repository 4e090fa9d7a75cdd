"""Outcomes, as the terminal shows them. Everything is `Text`, so nobody's words are markup."""

import shlex
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.text import Text

from bot.model import outcomes
from bot.model.match import Match, Phase, Result
from bot.model.people import Person, Platform
from bot.model.war import WarUpdate
from bot.records.verdict import Checked, Verdict
from bot.terminal import boards
from bot.terminal.speakers import YOU
from bot.text import phrases, protocol, refusals, remarks
from bot.text.narrator import narrate
from bot.text.reports import Report, TextStyle
from bot.text.war import CHOICES

_BOARDS: dict[str, Callable[[Match, Any, int, int], Iterator[Text]]] = {
    "daisy": boards.daisy_board,
    "sevenup": boards.sevenup_board,
}

_HELP = {
    "daisy": "play the bot; also “daisy easy to 25” (easy, steady or perfect)",
    "roll · bank": "roll one die, or keep this turn's points",
    "roll to 20": "roll until 20 is in hand, then bank; “roll out” never banks",
    "sevenup": "the other dice game; each “roll” plays a whole round",
    "war · flip · flip all": "play the card game; “war new aces low” uses rules of your own",
    "war - add jokers": "change the house rules; also “war rules” and “war builds”",
    "daisy challenge @bob": "play a friend, who answers “bob: accept” and “bob: roll”",
    "resign · rematch · status": "give up, go again, or show the board",
    "tournament create in 2h": "a bracket: “join”, “tournament start”, “ready”, “bracket”",
    "tournament list": "also edit, skip, drop and end; players say “here” and “leave”",
    "stats · leaderboard": "ratings, records and bests",
    "glaze jade": "choose the colour of your dice",
    "quit": "leave; a match in progress waits for you",
}


def _printable(text: str) -> str:
    return "".join(each if each.isprintable() else " " for each in text)


def _name(person: Person) -> str:
    return phrases.You(YOU.name) if person.is_same(YOU) else person.name


TEXT_STYLE = TextStyle(Platform.TERMINAL, _name, _printable)


class Screen:
    def __init__(self, console: Console, store: Path) -> None:
        self._console = console
        self._store = store

    def welcome(self) -> None:
        self._print(
            Text.assemble(("🌼 Daisychain", "bold"), "  a fair games table"),
            _options(
                "Type ", ["daisy", "sevenup", "war"], " to play the bot. “help” lists the rest."
            ),
        )

    def prompt(self) -> None:
        self._console.print(Text("\n› ", style="bold cyan"), end="")

    def say(self, words: str) -> None:
        self._print(Text(words, style="yellow"))

    def show(self, outcome: outcomes.Outcome) -> None:
        match outcome:
            case outcomes.MatchUpdate():
                self._print(*self._match(outcome))
            case outcomes.MatchStatus(match) if match.phase is Phase.READY and match.ready:
                self._print(Text(f"Ready: {match.player(match.ready[0]).name}."), _turn(match))
            case outcomes.MatchStatus(match):
                self._print(*self._match(outcomes.MatchUpdate(match, match.game.turns_played)))
            case outcomes.Nudge(match, seconds_left):
                self._print(_turn(match), Text(f"{phrases.duration(seconds_left)} left."))
            case outcomes.Refusal():
                self.say(refusals.with_remedy(outcome, _name))
            case outcomes.Help():
                for words, meaning in _HELP.items():
                    self._print(Text.assemble((f"{words:<27}", "cyan"), meaning))
            case WarUpdate():
                self._print(
                    *boards.war_board(outcome, self._console.width), *self._war_prompt(outcome)
                )
            case _ if isinstance(outcome, outcomes.Remark):
                self._print(Text(remarks.remark(outcome)))

    def lines(self, report: Report) -> None:
        self._print(*map(Text, next(report.versions())))

    def report(self, checked: Checked) -> None:
        verdict = checked.verdict
        self._print(Text(checked.title, style="bold"), *map(Text, checked.notes))
        if checked.is_usable:
            self._print(_checks(verdict))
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
            yield Text(f"{title}: {phrases.invitation(match, _name)}", style="bold")
            yield from map(Text, narrator.rules())
            yield Text(f"match {match.id}\npledge {match.pledge}", style="dim")
            yield _turn(match)
        elif match.dice is None:
            yield Text(phrases.closing(match, _name))
        else:
            if protocol.is_used(match):
                yield from (Text(line, style="dim") for line in protocol.hashes(update))
                yield from map(Text, protocol.happenings(update, _name))
            elif update.is_start and match.game.first:
                yield Text(f"commitments {phrases.commitments(match)}", style="dim")
                yield Text(f"The coin gives {match.player(match.game.first).name} the start.")
            yield from _BOARDS[match.game.name](
                match, match.game, update.seen_turns, self._console.width
            )
            yield from self._result(match, match.result) if match.result else [_turn(match)]

    def _war_prompt(self, update: WarUpdate) -> Iterator[Text]:
        person = update.person
        if update.result is None or update.verdict is None:
            lead = "" if person.is_same(YOU) else f"{person.name}: "
            yield _options("Type ", [lead + choice for choice in CHOICES])
            return
        yield _checks(update.verdict)
        if proof := update.result.proof:
            yield Text(f"secret {proof.secret}", style="dim")
        yield Text(f"daisychain export --db {shlex.quote(str(self._store))} --war {person.key}")
        yield _options("Type ", ["war"], " to deal again.")

    def _result(self, match: Match, result: Result) -> Iterator[Text]:
        verdict = result.verdict
        yield Text(f"\n{narrate(match, _name).result()}", style="bold")
        yield _checks(verdict)
        if verdict.problem:
            yield Text(f"The record failed its check: {verdict.problem}", style="red")
        yield Text(f"secret {result.secret}\n{phrases.order(match)}", style="dim")
        yield Text("Its record, for anyone to check:")
        yield Text(f"daisychain export --db {shlex.quote(str(self._store))} {match.id}")
        if score := phrases.fixture_score(match, _name):
            yield Text(score, style="bold")
        elif all(player.person.key for player in match.players):
            yield _options("Type ", ["rematch"], " to go again.")


def _checks(verdict: Verdict) -> Text:
    return Text("  ".join(phrases.checks(verdict)), style="green" if verdict.ok else "red")


def _turn(match: Match) -> Text:
    """Say who is up, and exactly what they can type."""
    if match.phase is Phase.READY:
        awaited = filter(match.is_waiting_for, (each.person for each in match.players))
        leads = ["" if each.is_same(YOU) else f"{each.name}: " for each in awaited]
        return _options("To sit down, type ", [f"{lead}ready" for lead in leads])
    if match.phase is Phase.CHALLENGE:
        person = match.invited
    else:
        person = (match.awaited or match.player(1)).person
    options = refusals.choices(match)
    step = f" ({protocol.ask(match)})" if protocol.is_used(match) else ""
    if person and person.is_same(YOU):
        return _options(f"Your turn{step}: ", options)
    name = person.name if person else "NAME"
    lead = f"{name}'s turn{step}. Type " if person else "To take the seat, type "
    return _options(lead, [f"{name}: {option}" for option in options])


def _options(lead: str, options: list[str], tail: str = "") -> Text:
    shown = Text(" · ").join(Text(option, style="bold cyan") for option in options)
    return Text.assemble(lead, shown, tail)
