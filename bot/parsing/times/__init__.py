"""Read when a tournament starts, as people type it. What reads two ways is asked about."""

from dataclasses import replace
from datetime import UTC, datetime

import regex

from bot.model.schedule import Schedule, WhenError, WhenFault
from bot.parsing.times.changes import Timing, changed, shifted
from bot.parsing.times.said import hear
from bot.parsing.times.schedules import schedule_of
from bot.parsing.times.spans import read_length, read_shift
from bot.parsing.times.words import MAX_LENGTH, plain, require
from bot.parsing.times.zones import read_zone, suggest_zones

__all__ = [
    "Timing",
    "WhenError",
    "is_a_time",
    "is_for_one_date",
    "read_change",
    "read_length",
    "read_shift",
    "read_when",
    "read_zone",
    "suggest_zones",
]

_ONE_DATE = regex.compile(
    r"\b(?:(?:just|only) (?:for )?this (?:week|time|once)"
    r"|(?:for )?this (?:week only|time(?: only)?))\b",
    regex.IGNORECASE,
)


def read_when(text: str, zone: str | None, now: datetime, *, needs_zone: bool = False) -> Schedule:
    """A zone in the text wins over `zone`. With neither it is UTC, unless one is needed."""
    now = now.astimezone(UTC)
    said = hear(text, zone, now)
    require(said.has_zone or not (needs_zone and said.clock), WhenFault.NO_ZONE)
    return schedule_of(said, now)


def read_change(text: str, zone: str | None, now: datetime, old: Timing) -> Timing:
    now = now.astimezone(UTC)
    require(len(text) <= MAX_LENGTH)
    if shift := read_shift(text):
        return shifted(old, shift, now)
    text, is_one_date = _ONE_DATE.subn(" ", text)
    said = hear(text, zone or old.schedule.zone, now)
    if said.moment and read_length(text):
        raise WhenError(WhenFault.TWO_WAY_TIME, (f"in {plain(text)}", f"{plain(text)} later"))
    return changed(old, replace(said, is_this=True) if is_one_date else said, now)


def is_for_one_date(text: str) -> bool:
    return _ONE_DATE.search(text) is not None


def is_a_time(text: str) -> bool:
    """Say whether the words are about when, though they may be past or need a question."""
    try:
        read_when(text, None, datetime(2000, 1, 1, tzinfo=UTC))
    except WhenError as error:
        return error.fault not in (WhenFault.UNREADABLE, WhenFault.UNKNOWN_ZONE)
    return True
