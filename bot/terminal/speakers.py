"""Who is speaking on a typed line."""

import regex

from bot.model.commands import Unclear
from bot.model.people import THE_HOUSE, Person, Platform
from bot.parsing.commands import parse

YOU = Person(Platform.TERMINAL, "you", "you")
_HOUSE_NAMES = ("daisychain", "bot")
_SPEAKER = regex.compile(r"\s*@?(?P<name>\w[\w.-]{0,63}):(?:\s+|$)")
_TO_THE_HOUSE = regex.compile(
    rf"^\s*@(?:{'|'.join(_HOUSE_NAMES)})\b(?![.-]\w)[,:]?"
    rf"|\s@(?:{'|'.join(_HOUSE_NAMES)})\W*$",
    regex.IGNORECASE,
)


def person_named(name: str) -> Person:
    key = name.casefold()
    return THE_HOUSE if key in _HOUSE_NAMES else Person(Platform.TERMINAL, key, name)


def split_speaker(line: str) -> tuple[Person, str]:
    """Read `NAME: TEXT`. A line with no name, or with a command in its place, is yours."""
    # A name that was copied from the screen brings its isolate along.
    speaker, line = YOU, regex.sub(r"\p{Bidi_Control}", "", line)
    found = _SPEAKER.match(line)
    if found and isinstance(parse(found["name"], person_named), Unclear):
        named, line = person_named(found["name"]), line[found.end() :]
        speaker = YOU if named is THE_HOUSE else named
    without_mention = _TO_THE_HOUSE.sub("", line, count=1)
    # In "daisy challenge @bot" the mention is the opponent.
    is_opponent = regex.search(r"\b(?:challenge|vs|against)\s*$", without_mention, regex.I)
    return speaker, line if is_opponent else without_mention
