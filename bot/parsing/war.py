"""WAR's words."""

import regex

from bot.model import war
from bot.model.commands import Command
from bot.model.talk import Guess
from bot.parsing.patterns import LEAD, LUCKY, Readings, number_in
from bot.parsing.proposals import read_changes

_BUILD = r"(?:build[\s\p{Pd}]*)?#?(?P<number>[0-9]{1,9})"
_WEB_REVERT = regex.compile(r"\W*game\s+ref\s+request\W+revert\b(?P<rest>.*)", regex.I | regex.S)
_NAMED_BUILD = regex.compile(
    rf"(?:\s+war\.bisks\.net)?(?:\s+to)?(?:\s+build)?\W+{_BUILD}\b", regex.I
)
_REVERT = regex.compile(rf"\W*revert(?:\s+to)?\s+{_BUILD}\W*", regex.I)
# The web game's own mention, for people who paste its wording.
_START = rf"(?:\W*@buildthis\.bisks\.net)?{LEAD}"


def read_ask(text: str) -> Command:
    if web := _WEB_REVERT.fullmatch(text):
        named = _NAMED_BUILD.match(web["rest"])
        return war.Revert(text, int(named["number"]) if named else None)
    if plain := _REVERT.fullmatch(text):
        return war.Revert(text, int(plain["number"]))
    return war.Propose(text, read_changes(text))


def _undashed(found: regex.Match[str]) -> Command | None:
    text = found["text"].strip()
    changes = read_changes(text)
    return war.Propose(text, changes) if changes else None


_ASKING = r"(?:war\s*[\p{Pd}−:]++|(?:war\s+)?propose\b[\s\p{Pd}:]*+)"
AS_TYPED: Readings = {
    rf"{_START}{_ASKING}\s*(?P<text>(?s:.*\w.*))": (lambda m: read_ask(m["text"].strip())),
    rf"{_START}(?:war\s+)?(?P<text>game\s+ref\s+request\W+revert\b(?s:.*))": (
        lambda m: read_ask(m["text"])
    ),
    rf"{LEAD}flip{LUCKY}": lambda m: war.FlipCards(1, phrase=m["phrase"].strip()),
}
TIDIED: Readings = {
    r"(?:play )?war(?: play)?": war.ShowWar(),
    r"war new(?: game)?|new war": war.NewWar(),
    r"flip(?: again)?": war.FlipCards(1),
    r"flip ?(?P<number>[1-9][0-9]{0,8})": lambda m: war.FlipCards(number_in(m)),
    r"flip (?:them |it )?all": war.FlipCards(None),
    r"war rules": war.ShowRules(),
    r"(?:war )?builds": war.ShowBuilds(),
    r"(?:war )?(?:proposals|wishes)": war.ShowProposals(),
    r"(?:war )?(?P<verb>approve|reject|dismiss)(?: proposal| wish)? #?(?P<number>[0-9]{1,9})": (
        lambda m: war.Decide(int(m["number"]), m["verb"].lower() == "approve")
    ),
    rf"war revert(?: to)?(?: {_BUILD}| build\S*)?": lambda m: war.Revert(m[0], number_in(m)),
}
LAST_RESORT: Readings = {
    rf"{LEAD}war\s+new\b(?P<text>(?s:.*))": lambda m: war.NewWar(read_changes(m["text"])),
    rf"{_START}war\b[\s,]+(?P<text>(?s:.*))": _undashed,
}


def guesses(text: str) -> list[Guess]:
    """What a post may mean for WAR, the likeliest first."""
    changes = read_changes(text)
    return [Guess(war.Propose(text, changes), is_sure=False)] if changes else []
