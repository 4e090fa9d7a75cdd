"""The formats of a tournament, and the fixtures that they are made of."""

from dataclasses import dataclass
from enum import StrEnum
from typing import assert_never

FEWEST_PLAYERS = 2


class Format(StrEnum):
    SINGLE = "single"
    DOUBLE = "double"
    ROUNDROBIN = "roundrobin"


def most_players(format: Format) -> int:
    match format:
        case Format.SINGLE | Format.DOUBLE:
            return 256
        case Format.ROUNDROBIN:
            return 64
    assert_never(format)


def most_fixtures(format: Format, size: int) -> int:
    """Return how many fixtures can be played, counting the reset and no byes."""
    match format:
        case Format.SINGLE:
            return size - 1
        case Format.DOUBLE:
            return 2 * size - 1
        case Format.ROUNDROBIN:
            return size * (size - 1) // 2
    assert_never(format)


class Side(StrEnum):
    MAIN = "main"
    """All of single elimination and of round robin."""
    WINNERS = "winners"
    LOSERS = "losers"
    FINALS = "finals"
    """The grand final is its round 1, and the reset its round 2."""


class How(StrEnum):
    """How a fixture was decided."""

    PLAYED = "played"
    WALKOVER = "walkover"
    BYE = "bye"


@dataclass(frozen=True, slots=True)
class Fixture:
    """One meeting of two seeds."""

    number: int
    side: Side
    round: int
    seeds: tuple[int | None, int | None]
    """None is a player who is not known yet, or the empty half of a bye."""
    winner: int | None = None
    how: How | None = None
    wins: tuple[int, int] = (0, 0)
    """Games won, in the order of `seeds`."""

    @property
    def loser(self) -> int | None:
        if self.winner is None:
            return None
        return self.seeds[1 - self.seeds.index(self.winner)]
