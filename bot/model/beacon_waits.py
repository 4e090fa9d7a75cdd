"""Starts that wait for a round of the beacon."""

from dataclasses import dataclass
from datetime import timedelta

from bot.model.people import Origin

BEACON_WAIT_SECONDS = 60
STAYS_AT_THE_BOARD = timedelta(seconds=20)
"""After a longer wait an event's players may have left, and are called again."""


@dataclass(frozen=True, slots=True)
class HeldFlip:
    """WAR's first flip, kept until there is a deal."""

    origin: Origin
    rounds: int | None


@dataclass(frozen=True, slots=True)
class BeaconWait:
    subject: str
    """The id of a match, or of a game of WAR."""
    round: int
    account_id: int | None = None
    """Whose game of WAR it is. None for a match."""
