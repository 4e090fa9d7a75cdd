"""What a player has done in one league."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Literal, TypeAlias

from bot.games.table import Feat, Terms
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


@dataclass(frozen=True, slots=True)
class RatingChange:
    before: int
    after: int

    @property
    def signed(self) -> str:
        return f"{self.after - self.before:+}".replace("-", "−")


@dataclass(frozen=True, slots=True)
class Tally:
    played: int
    """With the games that have no winner."""
    won: int
    lost: int


@dataclass(frozen=True, slots=True)
class PastMatch:
    """A finished match, as one of its players saw it."""

    id: str
    at: datetime
    terms: Terms
    opponent: Person
    has_won: bool | None
    scores: tuple[int, ...]
    """Their own first."""
    is_forfeit: bool
    rating: RatingChange | None


class ShowHistory(Command):
    player: Person | None = None
    against: Person | None = None
    page: int = 1


class ShowHeadToHead(Command):
    against: Person
    player: Person | None = None


class ShowStats(Command):
    player: Person | None = None


class ShowLeaderboard(Command):
    page: int = 1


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
    page: int = 1
    pages: int = 1
    ranks: list[int] = field(default_factory=list)
    """Empty in a notice from the first release, which showed only the top."""
    own: StatsShown | None = None
    """The reader's place, if they have one."""


class HistoryShown(Frozen):
    person: Person
    against: Person | None
    matches: list[PastMatch]
    page: int
    pages: int
    is_own: bool
    url: str | None = None
    """Their page on the site, where all may see it."""
    kind: Literal["history"] = "history"
    is_playing: bool = False
    """Whether whoever asked for their own has a match under way."""


class HeadToHeadShown(Frozen):
    person: Person
    against: Person
    tally: Tally
    ratings: tuple[int | None, int | None]
    latest: list[PastMatch]
    kind: Literal["head-to-head"] = "head-to-head"


StatsReport: TypeAlias = StatsShown | LeaderboardShown | HistoryShown | HeadToHeadShown
