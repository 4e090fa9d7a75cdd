"""The terminal's own words."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.model.match import Match, Phase
from bot.model.people import Person
from bot.text import protocol, refusals, war
from bot.text.phrases import Namer, addressed, subject


class Hint(NamedTuple):
    """A sentence with `{options}` in it, and the things to type that go there."""

    sentence: str
    options: Sequence[str]


NAME, TAGLINE = "🌼 Daisychain", "  a fair games table"
WELCOME = Hint(
    "Type {options} to play the bot. “help” lists the rest.", ["daisy", "sevenup", "war"]
)
REMATCH = Hint("Type {options} to go again.", ["rematch"])
REMATCH_OR_ANALYSIS = Hint("Next: {options}", ["rematch", "analysis"])
DEAL_AGAIN = Hint("Type {options} to deal again.", ["war"])
TOO_LONG = "That line is too long: the limit is {limit:,} characters."
NOT_PLAYED = "That was not played. {cause}"
READY = "Ready: {name}."
TIME_LEFT = "{duration} left."
PLEDGE = "match {id}\npledge {pledge}"
SECRET = "secret {secret}"
FAILED_CHECK = "The record failed its check: {problem}"
RECORD = "“verify {id}” tells how the dice were made. To keep the record:"
PAGE = "To replay it in a browser, run this in another terminal and open the address:"
IN_HAND = "{points} in hand"
ROUND = "Round {number} of {rounds}, {name}"
SPECIALS = "specials {count}"
WAR_TITLE = "WAR: {rules}"
WAR_CUT_SHORT = "Your last game was flipped to its end. {ending}"
WAR_CHART = "your cards "
HELP = {
    "daisy": "race the bot with one die; also “daisy easy to 25”",
    "roll · bank": "add a die to this turn's points, or keep them",
    "roll to 20": "roll until they add up to 20, then bank",
    "sevenup": "the other dice game: “roll” a round, or “finish”",
    "daisy rules · sevenup rules": "how to play",
    "war · flip · flip all": "play the card game; “war new aces low” uses rules of your own",
    "war - add jokers": "change the house rules; also “war rules” and “war undo”",
    "daisy challenge @bob": "play a friend, who answers “bob: accept” and “bob: roll”",
    "daisy anyone": "play whoever is waiting, or open a seat",
    "resign · rematch · status": "give up, go again, or show the board",
    "tournament create in 2h": "a bracket: “join”, “tournament start”, “ready”, “bracket”",
    "my match": "what is next for you; a series also has “join all” and “winners”",
    "create arena now for 20m": "or “swiss”, “5 rounds”; then “standings”, “pause”, “back”",
    "tournament list": "also edit, skip, drop and end; players say “here” and “leave”",
    "tournament award @bob": "also replay, add, disqualify, pause and resume; “because …”",
    "stats · leaderboard": "ratings, records and bests; “leaderboard 2” turns the page",
    "history · stats vs @bob": "your last matches, or your record against one player",
    "analysis": "how luck and choices decided your last Daisy match",
    "verify ID": "check a finished match's dice and result; also takes a link",
    "glaze jade": "choose the colour of your dice",
    "quit": "leave; a match in progress waits for you",
}


def toss(match: Match, name: Namer) -> str:
    assert match.game.first is not None
    return f"{subject(name(match.player(match.game.first).person))} won the toss."


def turn(match: Match, name: Namer) -> Hint:
    """Say who is up, and exactly what they can type."""
    if match.phase is Phase.READY:
        awaited = filter(match.is_waiting_for, (each.person for each in match.players))
        return Hint("To sit down, type {options}", [_typed(name(p), "ready") for p in awaited])
    person: Person | None = match.invited
    if match.phase is not Phase.CHALLENGE:
        person = (match.awaited or match.player(1)).person
    who = name(person) if person else "NAME"
    options = [_typed(who, option) for option in refusals.choices(match)]
    if person is None:
        return Hint("To take the seat, type {options}", options)
    step = f" ({protocol.ask(match)})" if protocol.is_used(match) else ""
    by_name, to_reader = f"{who}'s turn{step}. Type {{options}}", f"Your turn{step}: {{options}}"
    return Hint(addressed(who, by_name, to_reader), options)


def war_turn(name: str) -> Hint:
    return Hint("Type {options}", [_typed(name, choice) for choice in war.CHOICES])


def _typed(name: str, option: str) -> str:
    return addressed(name, f"{name}: {option}", option)
