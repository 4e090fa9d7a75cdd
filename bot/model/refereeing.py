"""An organiser's corrections to a tournament, and the news of them."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from typing import ClassVar, Literal

from bot.model.frozen import Frozen
from bot.model.people import NOBODY, Person
from bot.model.tournaments import TournamentCommand

LONGEST_REASON = 100
CORRECTABLE_FOR = timedelta(days=1)
"""From the end of a tournament."""


class Act(StrEnum):
    AWARD = "award"
    REPLAY = "replay"
    ADD = "add"
    BRING_BACK = "bring-back"
    DISQUALIFY = "disqualify"
    PAUSE = "pause"
    RESUME = "resume"


class Which(StrEnum):
    """One of a player's fixtures."""

    CURRENT = "current"
    LAST = "last"


class RefereeCommand(TournamentCommand, kw_only=True):
    act: ClassVar[Act]
    reason: str | None = None


class PlayerRuling(RefereeCommand):
    player: Person = NOBODY
    """`NOBODY` unless exactly one was named."""


class FixtureRuling(PlayerRuling, kw_only=True):
    which: Which | None = None
    opponent: Person | None = None


class Award(FixtureRuling):
    act = Act.AWARD


class ReplayFixture(FixtureRuling):
    act = Act.REPLAY


class AddPlayer(PlayerRuling):
    act = Act.ADD


class Disqualify(PlayerRuling):
    act = Act.DISQUALIFY


class Pause(RefereeCommand):
    act = Act.PAUSE


class Resume(RefereeCommand):
    act = Act.RESUME


@dataclass(frozen=True, slots=True)
class NamedFixture:
    title: str
    players: tuple[Person, Person]


class Ruling(Frozen):
    """It is kept only until it has been told."""

    tournament_id: str
    number: int
    act: Act
    by: Person
    reason: str | None = None
    player: Person | None = None
    fixture: NamedFixture | None = None
    """With `player` first."""
    which: Which | None = None
    other: NamedFixture | None = None
    """The player's other fixture, if the organiser did not say which."""
    redrawn: int = 0
    """How many other matches it has called off."""
    is_held: bool = False
    is_receipt: bool = False
    """It is for the organiser, and the announcement goes by itself."""
    kind: Literal["ruling"] = "ruling"

    @property
    def thread(self) -> str | None:
        return None if self.is_receipt else f"tournament {self.tournament_id}"
