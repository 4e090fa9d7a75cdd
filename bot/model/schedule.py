"""When a tournament starts: once, or on some days of every week."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from zoneinfo import ZoneInfo

DAY_NAMES = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
EVERY_DAY = (0, 1, 2, 3, 4, 5, 6)
WORKING_DAYS = (0, 1, 2, 3, 4)


class WhenFault(StrEnum):
    PAST = "past-time"
    UNKNOWN_ZONE = "unknown-zone"
    TWO_WAY_DATE = "two-way-date"
    TWO_WAY_TIME = "two-way-time"
    NO_TIME = "no-time-of-day"
    TOO_FAR = "too-far-off"
    UNREADABLE = "unreadable-time"


class WhenError(Exception):
    def __init__(self, fault: WhenFault) -> None:
        super().__init__(fault)
        self.fault = fault


@dataclass(frozen=True, slots=True)
class Schedule:
    zone: str
    """An IANA name."""
    once_at: datetime | None = None
    """Set exactly when it does not repeat."""
    weekdays: tuple[int, ...] = ()
    """In order, with Monday as 0."""
    time_of_day: time = time.min

    @property
    def repeats(self) -> bool:
        return self.once_at is None

    def next_after(self, moment: datetime) -> datetime | None:
        """Return the first start strictly after the moment, in UTC."""
        if self.once_at is not None:
            return self.once_at.astimezone(UTC) if self.once_at > moment else None
        today = moment.astimezone(ZoneInfo(self.zone)).date()
        days = (today + timedelta(days=ahead) for ahead in range(9))
        starts = (
            moment_of(day, self.time_of_day, self.zone)
            for day in days
            if day.weekday() in self.weekdays
        )
        return next((start for start in starts if start > moment), None)

    def describe(self) -> str:
        if not self.repeats:
            return "once"
        *others, last = (DAY_NAMES[day] for day in self.weekdays)
        named = f"{', '.join(others)} and {last}" if others else last
        groups: dict[tuple[int, ...], str] = {EVERY_DAY: "day", WORKING_DAYS: "weekday"}
        days = groups.get(self.weekdays, named)
        return f"every {days} at {self.time_of_day:%H:%M}, {_zone_label(self.zone)}"


def moment_of(day: date, time_of_day: time, zone: str) -> datetime:
    """Return, in UTC, when the zone's clocks first show this time or jump over it."""
    clocks, wall = ZoneInfo(zone), datetime.combine(day, time_of_day)
    while True:
        moment = wall.replace(tzinfo=clocks).astimezone(UTC)
        # A time that the clocks skip comes back from UTC as another.
        if moment.astimezone(clocks).replace(tzinfo=None) == wall:
            return moment
        wall = wall.replace(second=0) + timedelta(minutes=1)


def _zone_label(zone: str) -> str:
    """IANA's fixed offsets have their signs backwards: Etc/GMT-2 is UTC+2."""
    return zone.replace("Etc/GMT-", "UTC+").replace("Etc/GMT+", "UTC-")
