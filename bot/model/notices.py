"""What waits in the outbox."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated, Literal

from pydantic import Field

from bot.model.errands import AnyErrand
from bot.model.outcomes import Outcome
from bot.model.people import Origin, Person, Place


@dataclass(frozen=True, slots=True)
class Notice:
    place: Place
    outcome: Annotated[Outcome | AnyErrand, Field(discriminator="kind")]
    answers: Origin | None = None
    calls: tuple[Person, ...] = ()
    """Whom to notify of a report that answers nobody."""
    version: Literal[1] = 1


@dataclass(frozen=True, slots=True)
class Parcel:
    """A notice on its way."""

    id: int
    lane: str
    notice: Notice
    attempts: int
    queued_at: datetime
    draft: str | None
    """What the platform made of the notice on an earlier try, so that a repeat is identical."""


@dataclass(frozen=True, slots=True)
class Receipt:
    outcome: Outcome
    parcel_id: int | None = None
    """Set when the outcome is in the outbox too, held back while the platform shows it itself."""


class UndeliverableError(Exception):
    """The platform refuses this notice for good."""


class RetryLaterError(Exception):
    """The platform cannot take this notice now."""

    def __init__(self, cause: str, wait: timedelta | None = None) -> None:
        super().__init__(cause)
        self.wait = wait
