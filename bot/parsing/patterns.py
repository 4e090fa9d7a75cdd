"""Tidying what people type, and tables of patterns that say which command it means."""

import unicodedata
from collections.abc import Callable
from typing import TypeAlias

import regex

from bot.model.commands import Command

Reading: TypeAlias = Command | Callable[[regex.Match[str]], Command | None]
Readings: TypeAlias = dict[str, Reading]

LEAD = r"\W*+(?:please\W++)?"
TAIL = r"\W*(?:please\W*)?"
HEX = r"(?:0x)?(?P<hex>[0-9a-f]{16,200})"
"""Looser than a hash, so that one that was cut short is refused with the cause."""
LUCKY = r"[\s,:]+lucky[^\S\n]*[:\s]\s*(?P<phrase>\S[^\n]*)(?s:.*)"
EMOJI = r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}\ufe0f\u20e3]"
_DECORATION = regex.compile(rf"{EMOJI}|[\"“”„«»`*]")
_INVISIBLE = regex.compile(r"\p{Cf}")
# A Turkish keyboard's capital of "i" matches a pattern's "i", but is two letters in lower case.
_DOTTED_I = regex.compile(r"(?<=[A-Za-z])(?<!@\w{0,64})İ")
_FOREIGN_DIGIT = regex.compile(r"[^\D0-9]")
_DASH = regex.compile(r"[\p{Pd}−]+")
_APOSTROPHE = regex.compile(r"[‘’‛ʼ]")
_QUOTE = regex.compile(r"(?<!\w)'|'(?!\w)")
# A full stop inside a word stays, because handles have them.
_PUNCTUATION = regex.compile(r"[,!?¡¿;。、~()]|[.:]+(?!\w)")
_COURTESY = regex.compile(
    r"(?<![\w@.-])(?:please|pls|plz|thanks|thank\s+you|thx)(?![\w.-])", regex.IGNORECASE
)


class CommandPatterns:
    """Tables of patterns, of which the first to match the whole text decides."""

    def __init__(self, *tables: Readings) -> None:
        self._readings = [
            (regex.compile(words, regex.IGNORECASE), reading)
            for table in tables
            for words, reading in table.items()
        ]

    def read(self, text: str) -> Command | None:
        for pattern, reading in self._readings:
            if found := pattern.fullmatch(text):
                return reading if isinstance(reading, Command) else reading(found)
        return None


def normalised(text: str) -> str:
    """Return a text with one form of each letter, dash and apostrophe."""
    text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    text = with_known_digits(_DOTTED_I.sub("I", text))
    return _APOSTROPHE.sub("'", _DASH.sub("-", text))


def with_known_digits(text: str) -> str:
    """Patterns know a newer Unicode than Python does, and so digits that `int` refuses."""
    return _FOREIGN_DIGIT.sub(lambda found: found[0] if found[0].isdecimal() else "\ufffd", text)


def tidy(text: str) -> str:
    """Return the words alone, one space apart. Letter case is left for names."""
    text = _QUOTE.sub(" ", normalised(_DECORATION.sub(" ", text)))
    text = _COURTESY.sub(" ", _PUNCTUATION.sub(" ", text))
    return " ".join(text.split()).strip("- ")


def number_in(found: regex.Match[str]) -> int | None:
    return int(found["number"]) if found["number"] else None
