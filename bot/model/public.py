"""What the site may show. Nothing here holds a Discord name, id or server."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from bot.games.brackets import Bracket
from bot.games.table import Seat, Terms
from bot.model.daily import DailyPeriod, Day
from bot.model.stats import Stats
from bot.model.tournaments import Plan, Stage


@dataclass(frozen=True, slots=True)
class PublicResult:
    """A finished match or WAR game, as a visitor with its address may see it."""

    id: str
    record: dict[str, Any]
    """Also all that the page knows of the players: a handle, or else a glaze."""
    token: str | None = None
    """What its address needs, if it is not published."""
    event_id: str | None = None
    """Its tournament, if that has a page."""


@dataclass(frozen=True, slots=True)
class PublicPlayer:
    """Someone with a handle and a DID, the bot, someone with only a glaze, or someone forgotten."""

    handle: str | None = None
    did: str | None = None
    glaze: str | None = None
    is_bot: bool = False


@dataclass(frozen=True, slots=True)
class ListedResult:
    id: str
    at: datetime
    terms: Terms | None
    """None for WAR."""
    players: list[PublicPlayer]
    winner: Seat | None
    scores: tuple[int, ...]
    """Points or cards, in a game that has them."""
    is_forfeit: bool = False


@dataclass(frozen=True, slots=True)
class PublicEvent:
    id: str
    number: int | None
    """What people call it by, where anyone can join it."""
    plan: Plan
    stage: Stage
    starts_at: datetime
    players: list[PublicPlayer]
    """By seed, once there is a bracket."""
    bracket: Bracket | None
    games: dict[int, list[str]]
    """The ids of each fixture's published matches."""
    ends_at: datetime | None = None
    """An arena's, unless an organiser has stopped its clock."""


@dataclass(frozen=True, slots=True)
class FrontPage:
    results: list[ListedResult]
    events: list[PublicEvent]
    leaders: list[tuple[int, PublicPlayer, Stats]]
    """Each with their rank."""
    faces: list[int]
    """How often each face has been rolled, from 1."""
    daily: Day | None = None
    """The daily game's newest day, if the game is on."""


@dataclass(slots=True)
class HeadToHead:
    opponent: PublicPlayer
    """With neither handle nor glaze, it stands for all who have no handle."""
    played: int = 0
    won: int = 0
    lost: int = 0


@dataclass(frozen=True, slots=True)
class PublicProfile:
    player: PublicPlayer
    stats: Stats | None
    """On Bluesky, if they are ranked there."""
    rank: int | None
    opponents: list[HeadToHead]
    history: list[ListedResult]
    page: int
    pages: int


@dataclass(frozen=True, slots=True)
class PublicStanding:
    rank: int
    handle: str | None
    """None for a guest."""
    value: int
    entry: tuple[int, ...]
    days: int


@dataclass(frozen=True, slots=True)
class PublicTable:
    """One of the daily game's tables. Ranks and `players` count those not listed too."""

    period: DailyPeriod
    lines: list[PublicStanding]
    players: int


@dataclass(frozen=True, slots=True)
class PublicDay:
    day: Day | None
    """None until the first has been rolled."""
    earlier: Day | None
    later: Day | None
    coming: list[Day]
    """Those that have no dice yet, if the game is on."""
