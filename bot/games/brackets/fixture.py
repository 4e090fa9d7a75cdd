"""The formats of a tournament, and the fixtures that they are made of."""

from dataclasses import dataclass
from enum import StrEnum
from typing import assert_never

FEWEST_PLAYERS = 2
MOST_ROUNDS = 15


class Format(StrEnum):
    SINGLE = "single"
    DOUBLE = "double"
    ROUNDROBIN = "roundrobin"
    SWISS = "swiss"
    ARENA = "arena"

    @property
    def is_planned(self) -> bool:
        """Whether its fixtures are known at the start, as against paired by results."""
        return self not in (Format.SWISS, Format.ARENA)


def most_players(format: Format) -> int:
    match format:
        case Format.SINGLE | Format.DOUBLE | Format.SWISS | Format.ARENA:
            return 256
        case Format.ROUNDROBIN:
            return 64
    assert_never(format)


def swiss_rounds(size: int, chosen: int | None = None) -> int:
    """By default, enough to leave one player unbeaten. Never more than meeting everyone takes."""
    return min(chosen or (size - 1).bit_length(), size - 1 + size % 2)


def most_fixtures(format: Format, size: int, rounds: int | None = None) -> int:
    """Return how many fixtures can be played, counting the reset and no byes."""
    match format:
        case Format.SINGLE:
            return size - 1
        case Format.DOUBLE:
            return 2 * size - 1
        case Format.ROUNDROBIN:
            return size * (size - 1) // 2
        case Format.SWISS:
            return size // 2 * swiss_rounds(size, rounds)
        case Format.ARENA:
            raise ValueError("an arena has as many fixtures as its time allows")
    assert_never(format)


class Side(StrEnum):
    MAIN = "main"
    """All of every format but double elimination."""
    WINNERS = "winners"
    LOSERS = "losers"
    FINALS = "finals"
    """The grand final is its round 1, and the reset its round 2."""


class How(StrEnum):
    """How a fixture was decided."""

    PLAYED = "played"
    WALKOVER = "walkover"
    BYE = "bye"
    AWARDED = "awarded"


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
