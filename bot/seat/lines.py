"""Reads the house's posts, as `bot.text.protocol` and `bot.text.bluesky.matches` write them.

A post counts only as a whole, because the house quotes other people's words in some.
"""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.games.strategy import Level
from bot.games.table import Seat, Terms

_NAME = r"(?:@?[\w.…-]+|a former player)"
_HASH = "[0-9a-f]{64}"
_ID = "[2-7a-z]{13}"
_ASK = rf"{_NAME}, seat (?P<asked>[12]) to (?P<task>[a-z]+ [a-z]+)(?: (?P<due>\d+))?: “.*\."
_UPDATE = re.compile(
    rf"(?:Coin: seat (?P<coin>[12]) starts, {_NAME}\.\n)?"
    rf"(?:Roll (?P<number>\d+): (?P<face>\d+)(?: 🌼 bust)? for {_NAME}\.\n)?"
    rf"(?:Banked: (?P<banked>\d+) by {_NAME}\.\n)?"
    rf"(?:(?:Score: (?P<first>\d+)–(?P<second>\d+)(?:, (?P<held>\d+) in hand)? \(.*\)\n)?{_ASK}"
    rf"|(?P<result>{_NAME} (?:beats|wins:) {_NAME} [a-z (]*(?P<won>\d+)–(?P<lost>\d+)\)?\.)\n"
    rf"(?:[✓✗–] .*\n)*(?P<end>The record|End) of match (?P<id>{_ID})(?:\n(?!seat ).*)?)"
    rf"(?P<hashes>(?:\nseat [12] (?:commitment|link \d+) {_HASH})*)"
)
_NUDGE = re.compile(rf"⏰ .*\n(?:.*\n){{1,2}}{_ASK}")
_PLEDGE = re.compile(
    r"(?P<bracket>🏆 .*)?Daisy to (?P<target>\d+)"
    rf"(?: \((?P<level>{'|'.join(Level)})\))?(?:\. Roll .*)?\n"
    rf"(?P<call>.*)\n\nmatch (?P<id>{_ID})\npledge (?P<pledge>{_HASH})"
)
_CLOSING = re.compile(
    rf"(?:{_NAME}:? ){{0,2}}?(?:\n(?:.* · )?)?(?P<why>"
    rf"(?:{_NAME} declined the challenge from {_NAME}"
    rf"|{_NAME} called it off"
    rf"|{_NAME} (?:never rolled,|left before the coin,|wins by walkover|wins as the higher).*"
    r"|Nobody took up the challenge .*|The tournament was ended, .*)\.)"
    rf"\nmatch (?P<id>{_ID})"
)


class PromptKind(StrEnum):
    PLAY = "play roll"
    REVEAL = "reveal link"
    COMMIT = "commit afresh"


class Prompt(NamedTuple):
    seat: Seat
    task: PromptKind
    roll: int | None

    def __str__(self) -> str:
        return f"seat {self.seat} to {self.task}{'' if self.roll is None else f' {self.roll}'}"


@dataclass(frozen=True, slots=True)
class ResultPost:
    match_id: str
    words: str
    scores: tuple[int, int]
    """The winner's first."""
    has_record: bool


@dataclass(frozen=True, slots=True)
class UpdatePost:
    coin: Seat | None
    roll: tuple[int, int] | None
    """Its number and its face."""
    banked: int | None
    score: tuple[int, int, int] | None
    """Each seat's, and what is in hand."""
    ask: Prompt | None
    result: ResultPost | None
    commitments: dict[Seat, str]
    links: list[tuple[Seat, int, str]]

    @property
    def has_events(self) -> bool:
        return (self.coin, self.roll, self.banked) != (None, None, None)

    @property
    def is_opening(self) -> bool:
        return self.coin is not None or (self.ask is not None and self.ask.roll == 0)


@dataclass(frozen=True, slots=True)
class ReminderPost:
    ask: Prompt


@dataclass(frozen=True, slots=True)
class PledgePost:
    match_id: str
    pledge: str
    terms: Terms
    is_bracket: bool
    call: str
    """The line that says who is to answer."""


@dataclass(frozen=True, slots=True)
class ClosingPost:
    """Why a match ended before its coin."""

    why: str
    match_id: str


def read(text: str) -> UpdatePost | ReminderPost | PledgePost | ClosingPost | None:
    text = text.rstrip()
    if found := _UPDATE.fullmatch(text):
        return _update(found)
    if (found := _NUDGE.fullmatch(text)) and (ask := _ask(found)):
        return ReminderPost(ask)
    if found := _PLEDGE.fullmatch(text):
        level = Level(found["level"]) if found["level"] else None
        terms = Terms("daisy", int(found["target"]), level)
        return PledgePost(
            found["id"], found["pledge"], terms, bool(found["bracket"]), found["call"]
        )
    if found := _CLOSING.fullmatch(text):
        return ClosingPost(found["why"], found["id"])
    return None


def _update(found: re.Match[str]) -> UpdatePost | None:
    ask, result = _ask(found), None
    if found["id"]:
        scores = int(found["won"]), int(found["lost"])
        result = ResultPost(found["id"], found["result"], scores, found["end"] != "End")
    elif ask is None:
        return None
    hashes = [line.split() for line in found["hashes"].splitlines() if line]
    first, second, held = (int(found[name] or 0) for name in ("first", "second", "held"))
    return UpdatePost(
        _seat(found["coin"]) if found["coin"] else None,
        (int(found["number"]), int(found["face"])) if found["number"] else None,
        int(found["banked"]) if found["banked"] else None,
        (first, second, held) if found["first"] else None,
        ask,
        result,
        {_seat(each[1]): each[3] for each in hashes if each[2] == "commitment"},
        [(_seat(each[1]), int(each[3]), each[4]) for each in hashes if each[2] == "link"],
    )


def _ask(found: re.Match[str]) -> Prompt | None:
    if found["task"] not in list(PromptKind):
        return None
    roll = int(found["due"]) if found["due"] else None
    return Prompt(_seat(found["asked"]), PromptKind(found["task"]), roll)


def _seat(digit: str) -> Seat:
    return 1 if digit == "1" else 2
