"""Read when a tournament starts, as people type it. What reads two ways is refused."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import regex

from bot.model.schedule import EVERY_DAY, Schedule, WhenError, WhenFault, moment_of
from bot.parsing.times.clock import (
    TimeOfDay,
    read_clock,
    take_bare_hour,
    take_clock,
    take_part_of_day,
)
from bot.parsing.times.days import read_date, take_date, take_span, take_weekdays
from bot.parsing.times.words import MAX_LENGTH, Words, phrase, plain, require
from bot.parsing.times.zones import find_zone, read_zone, suggest_zones

__all__ = ["WhenError", "is_a_time", "read_when", "read_zone", "suggest_zones"]

_FURTHEST = timedelta(days=366)
_DAY = timedelta(days=1)
_ISO_WITH_OFFSET = phrase(r"\d{4}-\d\d-\d\d[t ]\d\d:\d\d(?::\d\d(?:\.\d+)?)? ?(?:z|[+-]\d[\d:]+)")
_ISO_T = regex.compile(r"(?<=\d-\d\d)t(?=\d)")
_TONIGHT = phrase("tonight|tonite")
_NAMED_DAYS = {
    "day after tomorrow": 2,
    "yesterday": -1,
    "today": 0,
    "this(?= morning| afternoon| evening)": 0,
    "tomm?orr?ow|tmrw?": 1,
}
_NAMED_DAY = phrase("|".join(f"({names})" for names in _NAMED_DAYS))
_NEXT = phrase("next")
_FILLER = phrase("at|on|the|and|this|coming|in|from|starts?|starting|sharp|please|-")
_NO_ZONE = regex.compile(
    r"\b(?:\d|(?:day|week|month|year|hour|minute|every|other|last|until|except|or|to|not)s?\b"
    r"|(?:bi)?(?:week|month)ly|night|tomorrow|today|[ap]m\b)"
)


def read_when(text: str, zone: str | None, now: datetime) -> Schedule:
    """A zone at the end of the text wins over `zone`, and with neither it is UTC."""
    require(len(text) <= MAX_LENGTH)
    said, named_zone = _split_zone(plain(text))
    zone = named_zone or (read_zone(zone) if zone and zone.strip() else "UTC")
    now = now.astimezone(UTC)
    schedule = _read(Words(said), zone, now)
    if schedule.once_at is not None:
        require(schedule.once_at > now, WhenFault.PAST)
        require(schedule.once_at - now <= _FURTHEST, WhenFault.TOO_FAR)
    return schedule


def is_a_time(text: str) -> bool:
    """Say whether the words are about when, though they may be past or need a question."""
    try:
        read_when(text, None, datetime(2000, 1, 1, tzinfo=UTC))
    except WhenError as error:
        return error.fault not in (WhenFault.UNREADABLE, WhenFault.UNKNOWN_ZONE)
    return True


def _split_zone(text: str) -> tuple[str, str | None]:
    words = text.split()
    for cut in range(1, len(words)):
        if zone := find_zone(" ".join(words[cut:])):
            return " ".join(words[:cut]), zone
    return text, None


def _read(words: Words, zone: str, now: datetime) -> Schedule:
    said = words.left
    if stamp := words.take(_ISO_WITH_OFFSET):
        _finish(words, said, is_timed=True)
        return Schedule(zone, _read_stamp(stamp[0]))
    said = _TONIGHT.sub("today night", said).replace("nightly", "daily night")
    words.left = said = _ISO_T.sub(" ", said)
    span, named_day = take_span(words), words.take(_NAMED_DAY)
    weekdays, repeats = take_weekdays(words)
    is_next = bool(weekdays and not repeats and words.take(_NEXT))
    part, clock = take_part_of_day(words), take_clock(words)
    dated = take_date(words)
    clock = clock or take_bare_hour(words)
    _finish(words, said, is_timed=clock is not None or span is not None)

    require(sum(each is not None for each in (span, named_day, dated)) <= (0 if repeats else 1))
    if span is not None and not (clock or weekdays or part):
        return Schedule(zone, now + span)
    today, day = now.astimezone(ZoneInfo(zone)).date(), None
    if span is not None:
        require(not span % _DAY)
        day = today + span
    elif named_day:
        day = today + _DAY * list(_NAMED_DAYS.values())[(named_day.lastindex or 1) - 1]
    elif dated:
        day = read_date(dated, today)
    if clock is None:
        raise WhenError(WhenFault.NO_TIME if day or weekdays or part else WhenFault.UNREADABLE)
    # Alone, "2h" is as likely a wait as an hour of the night.
    require(not regex.fullmatch(r"\dh\d*", said), WhenFault.TWO_WAY_TIME)
    read = read_clock(clock, part)
    if repeats:
        require(weekdays and not read.time_of_day.second)
        return _weekly(weekdays, read, zone)
    require(len(weekdays) <= 1)
    if day:
        require(not weekdays or day.weekday() in weekdays)
        return Schedule(zone, _on(day, read, zone, today))
    # On a Friday, "next Friday" is not today.
    after = max(now, _on(today, read, zone, today)) if is_next else now
    return Schedule(zone, _weekly(weekdays or EVERY_DAY, read, zone).next_after(after))


def _finish(words: Words, said: str, *, is_timed: bool) -> None:
    """Refuse whatever was not understood. Last words after a time were meant as its zone."""
    words.take_all(_FILLER)
    if left := words.left:
        is_last = is_timed and said.endswith(f" {left}")
        is_offset = left.startswith(("utc", "gmt", "etc/", "+"))
        is_zone = is_last and (is_offset or (left[0].isalpha() and not _NO_ZONE.search(left)))
        raise WhenError(WhenFault.UNKNOWN_ZONE if is_zone else WhenFault.UNREADABLE)


def _read_stamp(stamp: str) -> datetime:
    try:
        written = f"{stamp[:10]}T{stamp[11:].replace(' ', '').upper()}"
        return datetime.fromisoformat(written).astimezone(UTC)
    except (ValueError, OverflowError):
        raise WhenError(WhenFault.UNREADABLE) from None


def _weekly(weekdays: tuple[int, ...], clock: TimeOfDay, zone: str) -> Schedule:
    days = sorted((day + clock.days_on) % 7 for day in weekdays)
    return Schedule(zone, weekdays=tuple(days), time_of_day=clock.time_of_day)


def _on(day: date, clock: TimeOfDay, zone: str, today: date) -> datetime:
    # Refused before any arithmetic, which overflows at the ends of the calendar.
    require(day >= today - _DAY, WhenFault.PAST)
    require(day <= today + _FURTHEST, WhenFault.TOO_FAR)
    return moment_of(day + _DAY * clock.days_on, clock.time_of_day, zone)
