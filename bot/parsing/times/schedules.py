"""A new schedule from what was said."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.model.schedule import EVERY_DAY, LAST, Period, Schedule, WhenError, WhenFault
from bot.parsing.times.clock import TimeOfDay
from bot.parsing.times.repeats import Repeat
from bot.parsing.times.said import FURTHEST, Said, start_on
from bot.parsing.times.words import require

_WEEKS_IN_EVERY_MONTH = 4


def schedule_of(said: Said, now: datetime) -> Schedule:
    if said.moment:
        return once(said.zone, said.moment, now)
    if said.clock is None:
        has_part = said.day or said.weekday is not None or said.repeat or said.has_part_of_day
        raise WhenError(WhenFault.NO_TIME if has_part else WhenFault.UNREADABLE)
    if said.repeat:
        day = said.day or (None if said.weekday is None else coming_day(said, said.clock, now))
        return series(said.repeat, said.clock, said.zone, day, now)
    day = said.day or coming_day(said, said.clock, now)
    start = start_on(day, said.clock, said.zone, now)
    return replace(once(said.zone, start, now), days_on=said.clock.days_on)


def once(zone: str, start: datetime, now: datetime) -> Schedule:
    require(start > now, WhenFault.PAST)
    require(start - now <= FURTHEST, WhenFault.TOO_FAR)
    return Schedule(zone, start)


def coming_day(said: Said, clock: TimeOfDay, now: datetime) -> date:
    """Return the first day, or such day of the week, on which that time is still to come."""
    weekdays = EVERY_DAY if said.weekday is None else (said.weekday,)
    weekly = Schedule(said.zone, None, weekdays, clock.time_of_day, days_on=clock.days_on)
    # On a Friday, "next Friday" is not today.
    today = now.astimezone(ZoneInfo(said.zone)).date()
    start = weekly.next_after(max(now, weekly.start_on(today)) if said.is_next else now)
    assert start is not None
    return weekly.day_of(start)


def series(
    repeat: Repeat, clock: TimeOfDay, zone: str, first_day: date | None, now: datetime
) -> Schedule:
    """The first day, if there is one, gives what the pattern leaves out."""
    require(not clock.time_of_day.second)
    weekdays, ordinals = repeat.weekdays, repeat.ordinals
    if first_day:
        require(start_on(first_day, clock, zone, now) > now - timedelta(days=1), WhenFault.PAST)
    if repeat.period is Period.WEEK and not weekdays:
        weekdays = (_needed(first_day).weekday(),)
    elif repeat.period is Period.MONTH and not ordinals:
        day = _needed(first_day)
        require(not weekdays or day.weekday() in weekdays, WhenFault.NO_DAY)
        nth = (day.day + 6) // 7
        ordinals = ((nth if nth <= _WEEKS_IN_EVERY_MONTH else LAST) if weekdays else day.day,)
    made = Schedule(
        zone,
        None,
        weekdays,
        clock.time_of_day,
        repeat.period,
        1,
        ordinals,
        first_day,
        clock.days_on,
    )
    if repeat.every == 1:
        return made
    first = made.next_after(now)
    assert first is not None
    return replace(made, every=repeat.every, first_day=made.day_of(first))


def _needed(day: date | None) -> date:
    if day is None:
        raise WhenError(WhenFault.NO_DAY)
    return day
