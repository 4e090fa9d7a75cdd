"""One meeting of two seeds."""

from dataclasses import dataclass
from enum import StrEnum


class Side(StrEnum):
    MAIN = "main"
    """All of single elimination and of round robin."""
    WINNERS = "winners"
    LOSERS = "losers"
    FINALS = "finals"
    """The grand final is its round 1, and the reset its round 2."""


class How(StrEnum):
    PLAYED = "played"
    WALKOVER = "walkover"
    BYE = "bye"


@dataclass(frozen=True, slots=True)
class Fixture:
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
