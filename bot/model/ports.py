"""What is passed in to the house."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Any, Protocol, TypeAlias, TypeVar, TypeVarTuple

from bot.config import ClockSettings
from bot.games.beacon import BeaconRound
from bot.model.deadlines import Uptime
from bot.model.outbox import OutboxEntry
from bot.model.people import Obstacle, Place, Platform

_Args = TypeVarTuple("_Args")
_Returned = TypeVar("_Returned")

Clock: TypeAlias = Callable[[], datetime]
Entropy: TypeAlias = Callable[[int], bytes]
"""Gives that many secret bytes."""


class SingleFile(Protocol):
    def __call__(self, record: dict[str, Any], *, keys: Sequence[str] = ()) -> str:
        """Return a record's page as one HTML file, which knows these keys as the house's."""


class Workers(Protocol):
    async def run(self, job: Callable[[*_Args], _Returned], *args: *_Args) -> _Returned:
        """Do slow work away from the event loop."""


class Beacon(Protocol):
    """The public source of randomness. Every round that it gives has been checked."""

    latest: BeaconRound | None
    trouble: str | None
    """Why it was not heard when last tried."""

    def is_up(self) -> bool:
        """Say whether it has answered lately."""

    def ask(self, number: int) -> BeaconRound | None:
        """Return a round if it is here. If not, have it fetched as soon as it is due."""

    def refresh(self) -> None:
        """Start the requests that are due, without waiting for them."""

    async def idle(self) -> None:
        """Wait for the requests that are under way."""


class PlatformAdapter(Protocol):
    """A platform, as the house sees it."""

    platform: Platform
    edits_boards: bool
    """Whether each match has one edited board, so that only its latest state matters."""
    checks_boards: bool
    """Whether it takes a `BoardCheck` before a deadline, since moves or boards get lost."""
    deliveries_per_second: int

    @property
    def clocks(self) -> ClockSettings: ...

    def uptime(self) -> Uptime | None:
        """Return None while the platform is down."""

    def obstacle(self, place: Place) -> Obstacle | None:
        """Say why nothing can be shown in a place, as far as is known without a request."""

    async def deliver(self, entry: OutboxEntry) -> None:
        """Show a notice. After a crash the same entry comes again, and must not show twice."""
