"""What a typed time names, part by part. What it leaves out is for the caller to fill in."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import regex

from bot.model.schedule import WhenError, WhenFault, moment_of
from bot.model.tournaments import SHORTEST_CHECK_IN
from bot.parsing.times import clock as clocks
from bot.parsing.times import days
from bot.parsing.times.clock import SMALL_HOURS, TimeOfDay
from bot.parsing.times.repeats import Repeat, take_repeat
from bot.parsing.times.spans import Span, take_span
from bot.parsing.times.spelling import respell
from bot.parsing.times.words import MAX_LENGTH, Found, Words, phrase, plain, require
from bot.parsing.times.zones import has_twelve_hour_clocks, is_fixed, read_zone, take_zones

FURTHEST = timedelta(days=366)
_DAY, _WEEK = timedelta(days=1), timedelta(days=7)
_DISCORD_STAMP = regex.compile(r"<t:(\d{1,11})(?::[a-zA-Z])?>")
_STAMP = phrase(
    r"\d{4}-\d\d-\d\d[t ]\d\d:\d\d(?::\d\d(?:\.\d+)?)? ?(?:z|[+-]\d[\d:]+)|(?<unix>[12]\d{9})"
)
_ISO_T = regex.compile(r"(?<=\d-\d\d)t(?=\d)")
_NOW = phrase(
    r"(?<!from )(?:right |just )?now(?! ?\+)|asap|immediately|(?:right|straight) ?away|at once"
    r"|as soon as (?:possible|you can)|rn"
)
_NEXT_HOUR = phrase(r"(?:the )?top of the (?:next )?hour|^on the hour$")
_ONE_OFF = phrase(r"(?:just |only )?(?:once(?! (?:a|per|every))|1[ -](?:off|time)(?: only)?)")
_OWN_ZONE = phrase(r"(?:my|our|local|server)(?: local)? time(?: ?zone)?|local")
_NAMED_DAYS = {
    "day after tomorrow|overmorrow": 2,
    "yesterday|last(?= night)": -1,
    "today|(?:later )?this(?= morning| afternoon| evening)": 0,
    "tomorrow": 1,
}
_NAMED_DAY = phrase("|".join(f"({names})" for names in _NAMED_DAYS))
_WEEKS = {
    "(?:of )?this week": 0,
    "(?:of )?next week|next(?= weekend)": 1,
    "week after next": 2,
}
_NAMED_WEEK = phrase("|".join(f"({names})" for names in _WEEKS))
_WEEK_LATER = phrase(rf"(?<=(?:{days.WEEKDAY}|tomorrow|today) )(?:week|after next)")
_WHICH = phrase(r"next|this|(?:up)?coming|last")
_FILLER = phrase(
    r"at|on|the|and|this|in|from|for|with|then|start(?:s|ing)?|begin(?:s|ning)?|kick(?:s|ing)? ?off"
    r"|sharp|exactly|promptly|dot|please|pls|thanks|around|about|approx(?:imately)?|roughly|ish"
    r"|lets|say|do|go|make|it|is|how|what|maybe|ok(?:ay)?|works|time|later|early|late|instead|only"
    r"|just|[-/+=]|^to"
)
_NO_ZONE = regex.compile(
    r"\b(?:\d|(?:day|week|month|year|hour|minute|every|other|last|until|except|or|to|not)s?\b"
    r"|(?:bi)?(?:week|month)ly|night|tomorrow|today|[ap]m\b|players?\b|people\b)"
)
_AN_END = phrase(
    r"(?:until|till|ending)(?! \d\d?(?::\d\d)? ?(?:[ap]m)?$| midnight| noon| late)"
    r"|for (?:the next )?(?:an?|\d+) (?:week|month|year)s?|\d+ times$"
)


@dataclass(frozen=True, slots=True)
class Said:
    zone: str
    has_zone: bool
    """Whether anyone named the zone."""
    moment: datetime | None = None
    """Set for a wait or a timestamp, which needs no other part."""
    day: date | None = None
    """With a repeat, the day from which it runs."""
    weekday: int | None = None
    """A day of the week, named with nothing to say which week."""
    is_next: bool = False
    is_this: bool = False
    clock: TimeOfDay | None = None
    has_part_of_day: bool = False
    repeat: Repeat | None = None
    is_one_off: bool = False


def hear(text: str, zone: str | None, now: datetime) -> Said:
    """A zone in the text wins over `zone`, and with neither it is UTC."""
    require(len(text) <= MAX_LENGTH)
    words = Words(plain(_DISCORD_STAMP.sub(r" \1 ", text)))
    stamp = words.take(_STAMP)
    words.left = _ISO_T.sub(" ", words.left)
    is_own = words.take(_OWN_ZONE)
    words.left = respell(words.left)
    zones = _take_zones(words, zone)
    require(zones or not is_own, WhenFault.NO_ZONE)
    said = Said(zones[0] if zones else "UTC", bool(zones), is_one_off=bool(words.take(_ONE_OFF)))
    typed = words.left
    if moment := _read_stamp(stamp) if stamp else _take_soon(words, said.zone, now):
        words.take(phrase("today"))
        _finish(words, typed, is_timed=True)
        return replace(said, moment=moment)
    # Alone, "2h" is as likely a wait as an hour of the night.
    if short := regex.fullmatch(r"(\d)h(\d\d)?", typed):
        raise WhenError(WhenFault.TWO_WAY_TIME, (f"in {typed}", f"0{short[1]}:{short[2] or '00'}"))
    return _hear_parts(words, said, zones, now)


def start_on(day: date, clock: TimeOfDay, zone: str, now: datetime) -> datetime:
    # Refused before any arithmetic, which overflows at the ends of the calendar.
    require(day >= now.date() - 2 * _DAY, WhenFault.PAST)
    require(day <= now.date() + FURTHEST + _DAY, WhenFault.TOO_FAR)
    return moment_of(day + _DAY * clock.days_on, clock.time_of_day, zone)


def _take_zones(words: Words, given: str | None) -> list[str]:
    own = fault = None
    try:
        own = read_zone(given) if given and given.strip() else None
    except WhenError as error:
        fault = error
    named = take_zones(words, own)
    if fault and not named:
        raise fault
    return named or ([own] if own else [])


def _take_soon(words: Words, zone: str, now: datetime) -> datetime | None:
    if words.take(_NEXT_HOUR):
        local = now.astimezone(ZoneInfo(zone)).replace(minute=0, second=0, microsecond=0)
        return local.astimezone(UTC) + timedelta(hours=1)
    return now + SHORTEST_CHECK_IN if words.take(_NOW) else None


def _hear_parts(words: Words, said: Said, zones: list[str], now: datetime) -> Said:
    typed, local = words.left, now.astimezone(ZoneInfo(said.zone))
    in_a_month = days.take_day_in_a_month(words, local.date())
    repeat = take_repeat(words)
    require(not (repeat and _AN_END.search(words.left)), WhenFault.HAS_AN_END)
    span, named_day = take_span(words), words.take(_NAMED_DAY)
    week = words.take(_NAMED_WEEK)
    if not span and words.take(_WEEK_LATER if not named_day else phrase("week")):
        span = Span(0, _WEEK, is_from_a_day=True)
    weekdays = days.take_weekdays(words)[0]
    part, times = clocks.take_part_of_day(words), clocks.take_clocks(words)
    dated = days.take_date(words)
    if times and weekdays and not dated and (number := words.take(phrase(r"\d\d?"))):
        dated = days.take_date(Words(f"the {number[0]}"))
    times = times or clocks.take_bare_hour(words)
    which = {each[0] for each in words.take_all(_WHICH)}
    _finish(words, typed, is_timed=bool(times or span))

    require(weekdays or not which - {"this"})
    require("last" not in which, WhenFault.PAST)
    require(len(weekdays) <= 1, WhenFault.NO_DAY)
    require(not (repeat and said.is_one_off))
    weekday = weekdays[0] if weekdays else None
    named = [in_a_month, dated and days.read_date(dated, local.date(), weekdays)]
    if named_day:
        named.append(local.date() + _DAY * _value(_NAMED_DAYS, named_day))
    if week:
        weekday_in_it = weekday if weekday is not None else min((repeat and repeat.weekdays) or [0])
        require(weekday is not None or repeat or any(named), WhenFault.NO_DAY)
        if not any(named):
            named.append(
                days.in_week_of(local.date() + _WEEK * _value(_WEEKS, week), weekday_in_it)
            )
    require(len(found := {each for each in named if each}) <= 1)
    day = found.pop() if found else None
    require(not day or weekday in (None, day.weekday()), WhenFault.WRONG_WEEKDAY)

    if span and not (times or part or day or weekdays or repeat):
        return replace(said, moment=now + span.after(local.date()))
    if span:
        day = _after(span, day, weekday, local.date())
    said = replace(said, day=day, weekday=None if day else weekday, repeat=repeat)
    said = replace(said, is_next="next" in which, is_this=bool(which), has_part_of_day=bool(part))
    if not times:
        return said
    is_iso = bool(dated and dated["month"])
    clock = _settle(clocks.read_clock(times[0], part), said, local, is_iso)
    if named_day and day == local.date() and clock.days_on and local.hour <= SMALL_HOURS:
        # Just after midnight, "tonight" is still the night that has begun.
        clock = replace(clock, days_on=int(clock.time_of_day <= local.time()))
    said = replace(said, clock=clock)
    return _with_one_zone(said, times, zones, now)


def _after(span: Span, day: date | None, weekday: int | None, today: date) -> date:
    require(not span.rest % _DAY and (span.is_from_a_day or not day))
    if span.is_from_a_day and weekday is not None:
        day = day or today + _DAY * ((weekday - today.weekday()) % 7)
    require(not day or day <= today + FURTHEST, WhenFault.TOO_FAR)
    later = (day or today) + span.after(day or today)
    if weekday is None or span.is_from_a_day:
        return later
    require(not span.rest % _WEEK or later.weekday() == weekday, WhenFault.WRONG_WEEKDAY)
    return days.in_week_of(later, weekday)


def _settle(clock: TimeOfDay, said: Said, local: datetime, is_iso: bool) -> TimeOfDay:
    """Choose between the morning and the evening, or ask."""
    if clock.or_evening is None:
        return clock
    is_evening_next = clock.time_of_day <= local.time() < clock.or_evening
    if said.day == local.date() and is_evening_next and not said.repeat:
        return TimeOfDay(clock.or_evening)
    has_day = said.day or said.weekday is not None or said.repeat
    is_plain = (has_day or not is_evening_next) and not has_twelve_hour_clocks(said.zone)
    if clock.is_likely and (is_plain or is_iso):
        return TimeOfDay(clock.time_of_day)
    raise clocks.morning_or_evening(clock)


def _with_one_zone(said: Said, times: list[Found], zones: list[str], now: datetime) -> Said:
    """Take "7pm ET / 4pm PT" and "7pm CET (UTC+1)" only if both halves name one moment."""
    if len(times) == 1 and len(zones) <= 1:
        return said
    assert said.clock is not None
    day = said.day or now.date()
    start = start_on(day, said.clock, said.zone, now)
    size = max(len(times), len(zones))
    require(len(times) in (1, size) and len(zones) in (0, 1, size))
    for index in range(1, size):
        there = start.astimezone(ZoneInfo(zones[index] if len(zones) > 1 else said.zone)).time()
        other = clocks.read_clock(times[index], None) if len(times) > 1 else said.clock
        require(there in (other.time_of_day, other.or_evening))
    return replace(said, zone=min(zones, key=is_fixed)) if len(times) == 1 else said


def _value(table: dict[str, int], found: Found) -> int:
    return list(table.values())[(found.lastindex or 1) - 1]


def _finish(words: Words, typed: str, *, is_timed: bool) -> None:
    """Refuse whatever was not understood. Last words after a time were meant as its zone."""
    words.take_all(_FILLER)
    if left := words.left:
        is_last = is_timed and typed.removesuffix(" time").endswith(f" {left}")
        is_offset = left.startswith(("utc", "gmt", "etc/", "+"))
        is_zone = is_last and (is_offset or (left[0].isalpha() and not _NO_ZONE.search(left)))
        raise WhenError(WhenFault.UNKNOWN_ZONE if is_zone else WhenFault.UNREADABLE)


def _read_stamp(stamp: Found) -> datetime:
    try:
        if stamp["unix"]:
            return datetime.fromtimestamp(int(stamp["unix"]), UTC)
        written = f"{stamp[0][:10]}T{stamp[0][11:].replace(' ', '').upper()}"
        return datetime.fromisoformat(written).astimezone(UTC)
    except (ValueError, OverflowError):
        raise WhenError(WhenFault.UNREADABLE) from None
