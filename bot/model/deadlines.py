"""Clocks: an allowance that starts when its prompt is delivered."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class DeadlineKind(StrEnum):
    NUDGE = "nudge"
    EXPIRY = "expiry"


@dataclass(frozen=True, slots=True)
class Deadline:
    subject: str
    alarm: DeadlineKind
    move: int


@dataclass(frozen=True, slots=True)
class Uptime:
    """An unbroken stretch in which a platform heard everything that players did."""

    since: datetime
    through: datetime
