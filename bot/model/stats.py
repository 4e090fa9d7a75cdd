"""What a player has done in one league."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, TypeAlias

from bot.games.table import Feat
from bot.model.commands import Command
from bot.model.frozen import Frozen
from bot.model.people import Person

RATED_IN_A_DAY = 3
"""How many of one pair's matches."""
LARGE_EVENT = 8
"""With this many players, all of an event's matches are rated."""
OPPONENTS_NEEDED = 3
"""A rating is provisional until its holder has played this many different people."""
_NEW_SIGMA = 25 / 3


class Unrated(StrEnum):
    """Why a Daisy match between people did not count in full."""

    NO_ROLL = "no-roll"
    """It counts against the loser alone."""
    ABSENT_CHALLENGER = "absent-challenger"
    DAILY_LIMIT = "daily-limit"


@dataclass(slots=True)
class Stats:
    mu: float = 25
    sigma: float = _NEW_SIGMA
    won: int = 0
    lost: int = 0
    streak: int = 0
    """Wins in a row, or losses if it is negative."""
    won_against_bot: int = 0
    lost_to_bot: int = 0
    bests: dict[Feat, int] = field(default_factory=dict)
    is_provisional: bool = False
    last_unrated: Unrated | None = None
    """Set if their last Daisy result against a person did not count for them."""

    @property
    def is_rated(self) -> bool:
        return bool(self.won or self.lost)

    @property
    def is_ranked(self) -> bool:
        """Only a match with a roll moves sigma, so leaving early puts nobody on the leaderboard."""
        return bool(self.won) or self.sigma != _NEW_SIGMA

    @property
    def rating(self) -> int:
        """OpenSkill's cautious estimate, scaled so that a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))

    @property
    def standing(self) -> tuple[bool, int]:
        """Players who are equal in this share a rank."""
        return self.is_provisional, self.rating


class ShowStats(Command):
    player: Person | None = None


class ShowLeaderboard(Command):
    pass


class StatsShown(Frozen):
    person: Person
    stats: Stats | None
    rank: int | None
    war_score: tuple[int, int, int] | None = None
    """Games of WAR won, lost and drawn."""
    kind: Literal["stats"] = "stats"


class LeaderboardShown(Frozen):
    leaders: list[tuple[Person, Stats]]
    kind: Literal["leaderboard"] = "leaderboard"


StatsReport: TypeAlias = StatsShown | LeaderboardShown
