"""Tables of patterns, each with the command that it means."""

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


class Reader:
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
