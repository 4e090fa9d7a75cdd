"""The words of a typed time, which its readers take away piece by piece."""

import unicodedata
from dataclasses import dataclass
from typing import TypeAlias

import regex

from bot.model.schedule import WhenError, WhenFault

MAX_LENGTH = 200
Found: TypeAlias = regex.Match[str]

_INVISIBLE = regex.compile(r"\p{Cf}")
_DASH = regex.compile(r"[\p{Pd}−]")
_MERIDIEM = regex.compile(r"(?<![a-z])([ap])\. ?m\b")
_DECIMAL_COMMA = regex.compile(r"(?<=\bin \d+),(?=\d)")
_PUNCTUATION = regex.compile(
    r"[,;!?&~|•·()\[\]\"“”`*。\p{Extended_Pictographic}\p{Emoji_Modifier}\p{RI}\ufe0f]"
    r"|[.:]+(?!\d)|(?<=[a-z])[.:]+"
)
_INITIALS = regex.compile(r"\b(?:[a-z]\.)+[a-z]\b")
_APOSTROPHE = regex.compile(r"['‘’]")


def plain(text: str) -> str:
    """Return the words in lower case and one space apart, without accents or punctuation."""
    text = unicodedata.normalize("NFKD", _INVISIBLE.sub("", text)).casefold()
    text = "".join(character for character in text if not unicodedata.combining(character))
    text = _MERIDIEM.sub(r"\1m", _APOSTROPHE.sub("", _DASH.sub("-", text)))
    text = _INITIALS.sub(lambda found: found[0].replace(".", ""), text).replace("@", " at ")
    return " ".join(_PUNCTUATION.sub(" ", _DECIMAL_COMMA.sub(".", text)).split())


def phrase(pattern: str, flags: int = 0) -> regex.Pattern[str]:
    """Compile a pattern that matches whole words only."""
    return regex.compile(rf"(?<!\S)(?:{pattern})(?!\S)", regex.ASCII | flags)


@dataclass(slots=True)
class Words:
    """What has not been understood yet."""

    left: str

    def take(self, pattern: regex.Pattern[str]) -> Found | None:
        if found := pattern.search(self.left):
            self.left = " ".join(f"{self.left[: found.start()]} {self.left[found.end() :]}".split())
        return found

    def take_all(self, pattern: regex.Pattern[str]) -> list[Found]:
        return list(iter(lambda: self.take(pattern), None))


def require(condition: object, fault: WhenFault = WhenFault.UNREADABLE) -> None:
    if not condition:
        raise WhenError(fault)
