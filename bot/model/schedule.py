"""When a tournament starts: once, or on a repeating pattern of days."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
EVERY_DAY = (0, 1, 2, 3, 4, 5, 6)
WORKING_DAYS = (0, 1, 2, 3, 4)
LAST = -1
_LONGEST_GAP_IN_DAYS = 400


class WhenFault(StrEnum):
    PAST = "past-time"
    UNKNOWN_ZONE = "unknown-zone"
    NO_ZONE = "no-zone"
    TWO_WAY_ZONE = "two-way-zone"
    TWO_WAY_DATE = "two-way-date"
    TWO_WAY_TIME = "two-way-time"
    TWO_WAY_REPEAT = "two-way-repeat"
    WRONG_WEEKDAY = "wrong-weekday"
    NO_TIME = "no-time-of-day"
    NO_DAY = "no-day"
    ONLY_A_ZONE = "zone-needs-a-time"
    HAS_AN_END = "has-an-end"
    TOO_FAR = "too-far-off"
    UNREADABLE = "unreadable-time"


class WhenError(Exception):
    def __init__(self, fault: WhenFault, choices: tuple[str, ...] = ()) -> None:
        super().__init__(fault)
        self.fault = fault
        self.choices = choices
        """What could be typed instead, one for each reading."""


class Period(StrEnum):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"


@dataclass(frozen=True, slots=True)
class Schedule:
    zone: str
    """An IANA name."""
    once_at: datetime | None = None
    """Set exactly when it does not repeat."""
    weekdays: tuple[int, ...] = ()
    """In order, with Monday as 0."""
    time_of_day: time = time.min
    period: Period = Period.WEEK
    every: int = 1
    """2 for every other period."""
    ordinals: tuple[int, ...] = ()
    """Which of a month's `weekdays` or, with none, which of its days. `LAST` is one."""
    first_day: date | None = None
    """No start comes before it, and periods are counted from it."""
    days_on: int = 0
    """1 if it starts in the night after each of its days: "Fridays at midnight"."""

    @property
    def repeats(self) -> bool:
        return self.once_at is None

    def next_after(self, moment: datetime) -> datetime | None:
        """Return the first start strictly after the moment, in UTC."""
        if self.once_at is not None:
            return self.once_at.astimezone(UTC) if self.once_at > moment else None
        first = max(self.day_of(moment), self.first_day or date.min)
        days = (first + timedelta(days=ahead) for ahead in range(_LONGEST_GAP_IN_DAYS))
        starts = map(self.start_on, filter(self._falls_on, days))
        return next((start for start in starts if start > moment), None)

    def start_on(self, day: date) -> datetime:
        return moment_of(day + timedelta(days=self.days_on), self.time_of_day, self.zone)

    def day_of(self, start: datetime) -> date:
        return start.astimezone(ZoneInfo(self.zone)).date() - timedelta(days=self.days_on)

    def _falls_on(self, day: date) -> bool:
        if (self._count(day) - self._count(self.first_day or day)) % self.every:
            return False
        if self.weekdays and day.weekday() not in self.weekdays:
            return False
        if self.period is not Period.MONTH:
            return True
        length = monthrange(day.year, day.month)[1]
        if self.weekdays:
            is_last = day.day + 7 > length
            return (day.day + 6) // 7 in self.ordinals or (is_last and LAST in self.ordinals)
        # The 31st of a shorter month is its last day.
        return any(day.day == (length if n == LAST else min(n, length)) for n in self.ordinals)

    def _count(self, day: date) -> int:
        """Number the period that holds a day. Weeks begin on Monday, as day 1 did."""
        if self.period is Period.MONTH:
            return day.year * 12 + day.month
        return (day.toordinal() - 1) // (7 if self.period is Period.WEEK else 1)


def moment_of(day: date, time_of_day: time, zone: str) -> datetime:
    """Return, in UTC, when the zone's clocks first show this time or jump over it."""
    clocks, wall = ZoneInfo(zone), datetime.combine(day, time_of_day)
    while True:
        moment = wall.replace(tzinfo=clocks).astimezone(UTC)
        # A time that the clocks skip comes back from UTC as another.
        if moment.astimezone(clocks).replace(tzinfo=None) == wall:
            return moment
        wall = wall.replace(second=0) + timedelta(minutes=1)
