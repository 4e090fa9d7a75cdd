"""Users' text, made to stay text in a Discord message."""

from functools import lru_cache

import discord
import regex

from bot.model.people import Person, Platform
from bot.records.verdict import Verdict
from bot.text import phrases
from bot.text.discord.replies import YOU
from bot.text.names import ISOLATED, in_text, isolated
from bot.text.reports import TextStyle

_MARKUP = regex.compile(r"[\\*_~|`<>\[\]#-]")
# Line breaks, and the marks that would turn the rest of a line around. An isolated name cannot.
_UNSHOWN = regex.compile(rf"({ISOLATED.pattern})|[\p{{Cc}}\p{{Zl}}\p{{Zp}}\p{{Bidi_Control}}]")
_LIVE = regex.compile(r"@|:(?=\S)|(?<=discord)\.", regex.IGNORECASE)
_TILES = {
    "bone": "⬜",
    "jade": "🟩",
    "midnight": "🟦",
    "glow": "🟨",
    "brick": "🟥",
    "marigold": "🟧",
    "casino": "🔴",
}
_LONGEST = 1900
_ZERO_WIDTH_SPACE = "\u200b"
_UNSEEN_BITS = str.maketrans("01", "\u200b\u200c")
_UNSEEN_EDGE = "\u2060"


def escape(text: str) -> str:
    """Disarm markdown, mentions, links, emoji codes and timestamps."""
    text = _MARKUP.sub(r"\\\g<0>", _UNSHOWN.sub(lambda found: found[1] or " ", text))
    return _LIVE.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", text)


def name(person: Person) -> str:
    return _name(person, person.username)


# A board writes each name several times at every click. People compare equal without a username.
@lru_cache(maxsize=4096)
def _name(person: Person, username: str) -> str:
    return escape(in_text(person))


def name_for(reader: Person) -> phrases.Namer:
    """Name people in a message that only one of them sees, who is "you"."""
    return lambda person: phrases.You(YOU) if person.is_same(reader) else name(person)


def code(text: str) -> str:
    """Set off a hash. It is not for users' text, which could close the span."""
    return f"`{text}`"


def mention(person: Person) -> str:
    if person.platform is Platform.DISCORD and person.key:
        return _mention(person.key, person.name)
    return name(person)


@lru_cache(maxsize=4096)
def _mention(key: str, shown_as: str) -> str:
    return isolated(f"<@{key}>", shown_as)


def tile(glaze: str) -> str:
    return _TILES[glaze]


def die(face: int) -> str:
    return f"{face}\ufe0f\u20e3"


def checks(verdict: Verdict) -> str:
    """Put the checks on one line, which a phone wraps only between them."""
    return " · ".join(each.replace(" ", "\u00a0") for each in phrases.checks(verdict))


def small(*lines: str) -> str:
    return "\n".join(f"-# {line}" for line in lines)


def unseen(number: int) -> str:
    """Write a number in characters of no width, to mark a message without showing anything."""
    return f"{_UNSEEN_EDGE}{number:b}{_UNSEEN_EDGE}".translate(_UNSEEN_BITS)


def fits(text: str) -> bool:
    """Say whether it fits a plain message. Discord counts UTF-16 units."""
    return len(text.encode("utf-16-le")) <= 2 * _LONGEST


TEXT_STYLE = TextStyle(Platform.DISCORD, name, escape, lambda at: discord.utils.format_dt(at, "f"))
