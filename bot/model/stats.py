"""What a player has done in one league."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from bot.games.table import Feat
from bot.model.commands import Command
from bot.model.people import Person


@dataclass(slots=True)
class Stats:
    mu: float = 25
    sigma: float = 25 / 3
    won: int = 0
    lost: int = 0
    streak: int = 0
    """Wins in a row, or losses if it is negative."""
    won_against_bot: int = 0
    lost_to_bot: int = 0
    bests: dict[Feat, int] = field(default_factory=dict)

    @property
    def is_rated(self) -> bool:
        return bool(self.won or self.lost)

    @property
    def rating(self) -> int:
        """OpenSkill's cautious estimate, scaled so that a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


@dataclass(frozen=True, slots=True)
class ShowStats(Command):
    player: Person | None = None


@dataclass(frozen=True, slots=True)
class ShowLeaderboard(Command):
    pass


@dataclass(frozen=True, slots=True)
class StatsShown:
    person: Person
    stats: Stats | None
    rank: int | None
    kind: Literal["stats"] = "stats"


@dataclass(frozen=True, slots=True)
class LeaderboardShown:
    leaders: list[tuple[Person, Stats]]
    kind: Literal["leaderboard"] = "leaderboard"


StatsReport: TypeAlias = StatsShown | LeaderboardShown
