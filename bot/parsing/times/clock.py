"""A typed time of day."""

from dataclasses import dataclass
from datetime import time

import regex

from bot.model.schedule import WhenFault
from bot.parsing.times.words import Found, Words, phrase, require

_HOUR = r"(?<hour>\d\d?)"
_MINUTE = r"(?<minute>\d\d)"
_MARKED = phrase(
    r"(?:12(?::00)? ?)?(?<named>noon|midday|midnight)"
    rf"|{_HOUR}(?:[:.]?{_MINUTE}(?::(?<second>\d\d))?)? ?(?<half>[ap])m"
    rf"|{_HOUR}:{_MINUTE}(?::(?<second>\d\d)(?:\.\d+)?)?(?: ?(?:h|hrs))?"
    rf"|{_HOUR}(?<military>h){_MINUTE}?|{_HOUR}(?:\.?{_MINUTE})? ?(?<military>h|hrs)"
    rf"|{_HOUR} ?oclock"
)
# From the right, because in "04.04 19.00" the first is a date.
_DOTTED = phrase(rf"(?<hour>[01]?\d|2[0-3])\.{_MINUTE}", regex.REVERSE)
_BARE = phrase(rf"at {_HOUR}{_MINUTE}|{_HOUR}")
_PART = phrase(r"(?:in the |this )?(morning|afternoon|evening|night)s?")
_SMALL_HOURS = 5


@dataclass(frozen=True, slots=True)
class TimeOfDay:
    time_of_day: time
    days_on: int
    """1 for the end of the named day or the night after it: "Friday at midnight"."""


def take_clock(words: Words) -> Found | None:
    """Take a time that no part of a date looks like."""
    return words.take(_MARKED) or words.take(_DOTTED)


def take_bare_hour(words: Words) -> Found | None:
    return words.take(_BARE)


def take_part_of_day(words: Words) -> str | None:
    return found[1] if (found := words.take(_PART)) else None


def read_clock(found: Found, part: str | None) -> TimeOfDay:
    said = found.groupdict()
    if named := said.get("named"):
        return TimeOfDay(time.min, 1) if named == "midnight" else TimeOfDay(time(12), 0)
    digits = found["hour"]
    hour, minute, second = int(digits), int(said["minute"] or 0), int(said.get("second") or 0)
    require((hour < 24 or (hour, minute, second) == (24, 0, 0)) and minute < 60 and second < 60)
    if half := said.get("half"):
        require(hour <= 12 if half == "a" else hour > 0)
        hour = hour % 12 + (12 if half == "p" else 0) if hour < 24 else hour
    elif 1 <= hour <= 12 and not digits.startswith("0"):
        if part:
            hour = _hour_in(part, hour)
        else:
            # 10:30 is all that a 24-hour clock can write, whereas 7:30 could have been 07:30.
            is_plain = said.get("military") or (hour >= 10 and said["minute"])
            require(is_plain, WhenFault.TWO_WAY_TIME)
    is_after_midnight = part in ("evening", "night") and hour <= _SMALL_HOURS
    require(not part or is_after_midnight or (hour < 12) == (part == "morning"))
    return TimeOfDay(time(hour % 24, minute, second), int(hour == 24 or is_after_midnight))


def _hour_in(part: str, hour: int) -> int:
    if part == "morning" or (part == "night" and hour % 12 <= _SMALL_HOURS):
        return hour % 12
    return 0 if (part, hour) == ("evening", 12) else hour % 12 + 12
