"""What a picture and its alt text call someone: their whole name, or else their username."""

import unicodedata
from typing import TypeAlias

import regex

from bot.model.people import Person, Platform
from bot.pictures.lettering import ELLIPSIS, STRONG, has_glyph
from bot.records.graphemes import GRAPHEME
from bot.text.names import RIGHT_TO_LEFT, cleaned, is_legible, isolated, legible

Named: TypeAlias = Person | str
"""A string is a name with no username behind it, such as a handle."""

MAX_NAME = 64
_ROOM_ON_A_CARD = 410
_JOINERS_AND_SELECTORS = regex.compile(r"[\u200c\u200d\ufe00-\ufe0f]")
# Letters are set one by one from the left, so a mark would miss its place even if a font had it.
_UNPLACEABLE = regex.compile(r"[\p{M}\p{Cf}\p{Co}]")
_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]")


def spoken(who: Named, stand_in: str) -> str:
    """Return the name for alt text, which can hold any script."""
    name = legible(_person(who), stand_in)
    if len(name) > MAX_NAME:
        name = "".join(GRAPHEME.findall(name[:MAX_NAME])[:-1]) + ELLIPSIS
    return isolated(name)


def lettered(who: Named, stand_in: str, room: float = _ROOM_ON_A_CARD) -> str:
    """Return the name if all of it can be drawn in the room, and otherwise the username.

    `room` is measured in `STRONG`. If neither fits, the caller cuts the first that can be drawn.
    A guessed romanisation would misname people, so none is tried.
    """
    person = _person(who)
    username = person.username or person.name.removesuffix(".bsky.social")
    if whole := [*filter(None, map(_drawable, (person.name, username)))]:
        return next((name for name in whole if STRONG.width(name) <= room), whole[0])
    # Someone who was stored before usernames were may lose an emoji, but never a letter.
    return _drawable(_EMOJI.sub(" ", legible(person, stand_in))) or stand_in


def _person(who: Named) -> Person:
    return who if isinstance(who, Person) else Person(Platform.HOUSE, "", who)


def _drawable(name: str) -> str | None:
    """Return the name as the fonts have it, with 𝓪 as a, unless they lack any of it."""
    characters = _JOINERS_AND_SELECTORS.sub("", cleaned(name))
    plain = cleaned(
        "".join(c if has_glyph(c) else unicodedata.normalize("NFKC", c) for c in characters)
    )
    if _UNPLACEABLE.search(plain) or RIGHT_TO_LEFT.search(plain) or not is_legible(plain):
        return None
    return plain if all(map(has_glyph, plain)) else None
