"""What a handler has to hand during one transaction."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.config import Settings
from bot.model.notices import Notice
from bot.model.outcomes import MatchUpdate, Nudge
from bot.model.people import Origin
from bot.model.ports import Entropy, Venue
from bot.store import Tables

# Longer than the 3 s in which Discord takes an answer, so the two never race.
_TIME_TO_ANSWER = timedelta(seconds=5)


@dataclass(slots=True)
class Sitting:
    tables: Tables
    now: datetime
    settings: Settings
    entropy: Entropy
    venue: Venue
    origin: Origin | None = None
    """None when a deadline, and not a person, is acting."""
    answer_id: int | None = None
    """The parcel that answers `origin`."""
    has_mail: bool = False

    async def announce(self, outcome: MatchUpdate | Nudge) -> int:
        """Queue news of a match. The first answers whoever acted, so their platform may show it."""
        match = outcome.match
        is_answer = self.origin is not None and self.answer_id is None
        is_fleeting = self.venue.edits_boards or isinstance(outcome, Nudge)
        parcel_id = await self.tables.outbox.add(
            Notice(match.place, outcome),
            lane=match.id if self.venue.edits_boards else match.place.channel,
            now=self.now,
            not_before=self.now + _TIME_TO_ANSWER if is_answer else self.now,
            outdated_by=match.id if is_fleeting else None,
        )
        if is_answer:
            self.answer_id = parcel_id
        else:
            self.has_mail = True
        return parcel_id
