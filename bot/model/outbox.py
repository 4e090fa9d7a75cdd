"""What waits in the outbox."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum
from typing import Annotated, Literal

from pydantic import Field

from bot.model.frozen import Frozen
from bot.model.outcomes import Outcome
from bot.model.people import Obstacle, Origin, Person, Place
from bot.model.repo_tasks import AnyRepoTask


class RoomIdle(Frozen):
    """No match has ended in the notice's place for a while, so its platform may put it away."""

    kind: Literal["room-idle"] = "room-idle"


@dataclass(frozen=True, slots=True)
class Notice:
    place: Place
    outcome: Annotated[Outcome | AnyRepoTask | RoomIdle, Field(discriminator="kind")]
    answers: Origin | None = None
    calls: tuple[Person, ...] = ()
    """Whom to notify of a report that answers nobody."""
    version: Literal[1] = 1


class Priority(IntEnum):
    """The order in which notices leave the outbox. The numbers are stored."""

    ASKED = 0
    """The answer to what a person has just done."""
    TIMELY = 1
    BULK = 2
    """One of many at once, such as a round's boards."""
    FLOOD = 3
    """Caused by someone who is near their limit."""


@dataclass(frozen=True, slots=True)
class EntryHeader:
    """What decides when a notice is sent, which is known without reading it."""

    id: int
    platform: str
    lane: str
    community: str
    channel: str
    priority: Priority
    attempts: int
    not_before: datetime


@dataclass(frozen=True, slots=True)
class OutboxEntry:
    """A notice on its way."""

    id: int
    lane: str
    notice: Notice
    attempts: int
    queued_at: datetime
    draft: str | None
    """What the platform made of the notice on an earlier try, so that a repeat is identical."""
    priority: Priority = Priority.TIMELY
    refused_since: datetime | None = None


@dataclass(frozen=True, slots=True)
class Receipt:
    outcome: Outcome
    entry_id: int | None = None
    """Set when the outcome is in the outbox too, held back while the platform shows it itself."""


class UndeliverableError(Exception):
    """The platform refuses this notice for good."""


class UnreachablePlaceError(UndeliverableError):
    """Nothing can be shown where this notice is meant for, until someone mends that."""

    def __init__(self, obstacle: Obstacle, cause: str = "") -> None:
        super().__init__(cause or obstacle.value)
        self.obstacle = obstacle


class RetryLaterError(Exception):
    """The platform cannot take this notice now."""

    def __init__(self, cause: str, wait: timedelta | None = None) -> None:
        super().__init__(cause)
        self.wait = wait


class NotDueError(RetryLaterError):
    """The platform is spacing these out, and nothing is wrong."""


class UnknownFateError(RetryLaterError):
    """No answer came, so a write may have landed."""


def backoff(failures: int, longest: float = 60, first: float = 1) -> float:
    """Return the seconds to wait before the next try. They double with each failure."""
    return min(first * (1 << min(failures, 20)), longest)
