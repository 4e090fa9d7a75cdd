"""A change to when a tournament starts. What the words do not name stays as it is."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.model.schedule import Period, Schedule, WhenError, WhenFault
from bot.parsing.times.clock import TimeOfDay
from bot.parsing.times.days import in_week_of
from bot.parsing.times.repeats import Repeat
from bot.parsing.times.said import Said, start_on
from bot.parsing.times.schedules import coming_day, once, series
from bot.parsing.times.spans import Span
from bot.parsing.times.words import require


@dataclass(frozen=True, slots=True)
class Timing:
    """A schedule, and where its next tournament stands."""

    schedule: Schedule
    start: datetime
    moved_from: date | None = None
    """The day in a series that this one was moved from, on its own."""


def changed(old: Timing, said: Said, now: datetime) -> Timing:
    schedule = old.schedule
    local = old.start.astimezone(ZoneInfo(schedule.zone))
    has_day = said.day or said.weekday is not None or said.repeat or said.is_one_off
    require(said.clock or not said.has_part_of_day, WhenFault.NO_TIME)
    if not (said.moment or said.clock):
        # A new zone alone could mean the same moment, or the same time of day.
        require(said.zone == schedule.zone, WhenFault.ONLY_A_ZONE)
        if not has_day:
            return old
    if schedule.repeats:
        clock = said.clock or TimeOfDay(schedule.time_of_day, schedule.days_on)
    else:
        clock = said.clock or TimeOfDay(
            local.time().replace(second=0, microsecond=0), schedule.days_on
        )

    if repeat := said.repeat or _pattern_kept(schedule, said):
        return _new_series(old, said, repeat, clock, now)
    start = said.moment or start_on(_day_meant(old, said, clock, now), clock, said.zone, now)
    single = replace(once(said.zone, start, now), days_on=0 if said.moment else clock.days_on)
    if said.is_one_off or not schedule.repeats:
        return Timing(single, start)
    if start < old.start and schedule.next_after(start - timedelta(seconds=1)) == start:
        # One of the series' own dates: a skipped one is back, and no other is given up for it.
        return Timing(schedule, start)
    return Timing(schedule, start, old.moved_from or schedule.day_of(old.start))


def shifted(old: Timing, shift: Span, now: datetime) -> Timing:
    """Move the next one alone. Whole days keep its time of day, though the clocks change."""
    zone = old.schedule.zone
    local = old.start.astimezone(ZoneInfo(zone))
    length = shift.after(local.date())
    start = (old.start.astimezone(UTC) if length % timedelta(days=1) else local) + length
    return changed(old, Said(zone, has_zone=True, moment=start.astimezone(UTC)), now)


def _pattern(schedule: Schedule) -> Repeat:
    return Repeat(schedule.period, schedule.every, schedule.weekdays, schedule.ordinals)


def _pattern_kept(schedule: Schedule, said: Said) -> Repeat | None:
    """Return the series' pattern, unless the words are about one date."""
    if not schedule.repeats or said.moment or said.day or said.is_this or said.is_one_off:
        return None
    if said.weekday is None:
        return _pattern(schedule)
    is_one_a_week = len(schedule.weekdays) == 1
    return replace(_pattern(schedule), weekdays=(said.weekday,)) if is_one_a_week else None


def _day_meant(old: Timing, said: Said, clock: TimeOfDay, now: datetime) -> date:
    day = old.schedule.day_of(old.start)
    if said.day or said.weekday is None:
        return said.day or day
    # A bare "Saturday" is the one in the tournament's own week, if that is still to come.
    coming = coming_day(said, clock, now)
    return coming if said.is_this else max(coming, in_week_of(day, said.weekday))


def _new_series(old: Timing, said: Said, repeat: Repeat, clock: TimeOfDay, now: datetime) -> Timing:
    was, day = old.schedule, old.moved_from or old.schedule.day_of(old.start)
    if repeat.period is not Period.DAY and not (repeat.weekdays or repeat.ordinals or said.day):
        # "Fortnightly" names no day, so the days stay.
        is_same_period = was.repeats and was.period is repeat.period
        weekdays = was.weekdays if is_same_period else (day.weekday(),) * bool(was.weekdays)
        repeat = replace(repeat, weekdays=weekdays, ordinals=was.ordinals * is_same_period)

    if said.repeat and (said.day or said.weekday is not None):
        schedule = series(repeat, clock, said.zone, said.day or coming_day(said, clock, now), now)
    elif was.repeats and repeat == _pattern(was):
        require(not clock.time_of_day.second)
        schedule = replace(
            was, zone=said.zone, time_of_day=clock.time_of_day, days_on=clock.days_on
        )
        # Naming its usual day brings back a date that was moved.
        names_day = said.weekday is not None or bool(said.repeat and said.repeat.weekdays)
        start = schedule.start_on(day if names_day else was.day_of(old.start))
        if start > now:
            return Timing(schedule, start, None if names_day else old.moved_from)
        return Timing(schedule, _first(schedule, max(now, schedule.start_on(day))))
    else:
        schedule = series(repeat, clock, said.zone, _earliest_day(old, repeat, day, now), now)
    return Timing(schedule, _first(schedule, now))


def _earliest_day(old: Timing, repeat: Repeat, day: date, now: datetime) -> date:
    """Return the day from which a new pattern runs, so that nothing skipped comes back."""
    was = old.schedule
    today = now.astimezone(ZoneInfo(was.zone)).date()
    is_month_unsaid = repeat.period is Period.MONTH and not repeat.ordinals
    if is_month_unsaid or not (repeat.weekdays or repeat.ordinals):
        return in_week_of(day, repeat.weekdays[0]) if repeat.weekdays else max(day, today)
    if was.period is Period.MONTH:
        return max(today, day.replace(day=1))
    if len(was.weekdays) <= 1:
        return max(today, in_week_of(day, 0))
    start = _first(was, now)
    while was.day_of(start) < day:
        today, start = was.day_of(start) + timedelta(days=1), _first(was, start)
    return today


def _first(schedule: Schedule, after: datetime) -> datetime:
    if start := schedule.next_after(after):
        return start
    raise WhenError(WhenFault.TOO_FAR)
