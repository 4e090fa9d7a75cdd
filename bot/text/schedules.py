"""Schedules and time zones in words."""

from bot.model.schedule import DAY_NAMES, EVERY_DAY, LAST, WORKING_DAYS, Period, Schedule
from bot.text.phrases import listed

_GROUPS: dict[tuple[int, ...], str] = {EVERY_DAY: "day", WORKING_DAYS: "weekday"}
_WEEKS = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth", LAST: "last"}
_ZONES = {"Asia/Kolkata": "India time", "America/Sao_Paulo": "São Paulo time"}


def describe(schedule: Schedule) -> str:
    if not schedule.repeats:
        return "once"
    is_night = schedule.days_on and schedule.weekdays != EVERY_DAY
    night = " that night" if is_night else ""
    at = f"{schedule.time_of_day:%H:%M}{night}"
    return f"{_days(schedule)} at {at}, {zone_name(schedule.zone)}"


def zone_name(zone: str) -> str:
    if zone == "UTC" or zone.startswith("Etc/"):
        # IANA's fixed offsets have their signs backwards: Etc/GMT-2 is UTC+2.
        return zone.replace("Etc/GMT-", "UTC+").replace("Etc/GMT+", "UTC-").removeprefix("Etc/")
    return _ZONES.get(zone) or f"{zone.rpartition('/')[2].replace('_', ' ')} time"


def _days(schedule: Schedule) -> str:
    every, period = schedule.every, schedule.period
    often = {1: f"every {period}", 2: f"every other {period}"}.get(
        every, f"every {every} {period}s"
    )
    if period is Period.DAY:
        return often
    named = (
        listed([DAY_NAMES[day] for day in schedule.weekdays], "and") if schedule.weekdays else ""
    )
    if period is Period.MONTH:
        nths = [_WEEKS[each] if named else _day_of_month(each) for each in schedule.ordinals]
        return f"on the {listed(nths, 'and')} {named}".rstrip() + f" of {often}"
    if every == 1:
        return f"every {_GROUPS.get(schedule.weekdays, named)}"
    is_short = every == 2 and len(schedule.weekdays) == 1
    return f"every other {named}" if is_short else f"{often} on {named}"


def _day_of_month(day: int) -> str:
    if day == LAST:
        return "last day"
    return f"{day}{'th' if 11 <= day <= 13 else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th')}"
