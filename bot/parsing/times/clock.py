"""A typed time of day."""

from dataclasses import dataclass
from datetime import time

import regex

from bot.model.schedule import WhenError, WhenFault
from bot.parsing.times.spelling import MONTHS
from bot.parsing.times.words import Found, Words, phrase, require

_HOUR = r"(?<hour>\d\d?)"
_MINUTE = r"(?<minute>\d\d)"
_OCLOCK = r"(?: (?<spoken>oclock))"
_NO_MONTH = rf"(?<!\b(?:{'|'.join(name[:3] for name in MONTHS)})[a-z]* (?:the )?)"
_MARKED = phrase(
    r"(?:12(?::00)?(?: oclock| ?[ap]m(?= (?:noon|midday))|am(?= midnight))? ?)?"
    r"(?<named>noon|midday|midnight)"
    rf"|{_HOUR}(?:[:.h]?{_MINUTE}(?::(?<second>\d\d))?)?{_OCLOCK}? ?(?<half>[ap])m"
    rf"|{_NO_MONTH}{_HOUR} (?<minute>00|1[3-9]|[2-5]\d) ?(?<half>[ap])m"
    rf"|{_HOUR}:{_MINUTE}(?::(?<second>\d\d)(?:\.\d+)?)?"
    rf"(?: ?(?<military>h|hrs?|hours|uhr)|{_OCLOCK})?"
    rf"|{_HOUR}(?<military>h){_MINUTE}?|{_HOUR}(?:\.?{_MINUTE})? ?(?<military>h|hrs|uhr)"
    rf"|{_HOUR}(?:{_MINUTE} ?(?<military>hours|hr)| (?<military>hundred)(?: hours)?)"
    rf"|{_HOUR}{_OCLOCK}"
)
# From the right, because in "04.04 19.00" the first is a date.
_DOTTED = phrase(rf"(?<hour>[01]?\d|2[0-3])\.{_MINUTE}", regex.REVERSE)
_BARE = phrase(rf"(?<!the )(?:(?<military>(?=\d{{4}}))?{_HOUR}{_MINUTE}|{_HOUR})")
_PART = phrase(r"(?:in the |this )?(morning|afternoon|evening|night)s?")
_PAST_OR_TO = phrase(
    r"(?:(?:an? )?(?<minutes>half|quarter)|(?<minutes>\d\d?)(?<unit> ?min(?:ute)?s?)?)"
    r"[ -](?:(?:past|after)[ -]|(?<to>to|till?|before)[ -]|(?<=half ))"
    r"(?:(?<hour>\d\d?)(?: oclock)? ?(?<half>[ap]m)?|(?<hour>noon|midday|midnight))"
)
_END = r"(?:\d\d?(?:[:.]\d\d)?(?: oclock)?(?: ?[ap]m|h(?:\d\d)?)?|noon|midnight)"
_RANGE = phrase(
    rf"(?:between (?<start>{_END}) and "
    rf"|(?:{_NO_MONTH}|(?=\d+(?::| ?[ap]m)))(?<start>{_END})(?: ?- ?| (?:to|till?|until) ))"
    rf"(?:(?<end>{_END})|(?<end>late))"
)
SMALL_HOURS = 5
_LONGEST_RANGE_IN_HOURS = 8


@dataclass(frozen=True, slots=True)
class TimeOfDay:
    time_of_day: time
    days_on: int = 0
    """1 for the end of the named day or the night after it: "Friday at midnight"."""
    or_evening: time | None = None
    """The other reading of an hour that has no am or pm."""
    is_likely: bool = False
    """Whether a 24-hour clock has no other way to write the first reading, as with 10:30."""


def take_clocks(words: Words) -> list[Found]:
    """Take the times that no part of a date looks like. Of a range, only its start is kept."""
    words.left = _RANGE.sub(_start_of, _PAST_OR_TO.sub(_in_digits, words.left))
    return words.take_all(_MARKED) or list(filter(None, [words.take(_DOTTED)]))


def take_bare_hour(words: Words) -> list[Found]:
    return list(filter(None, [words.take(_BARE)]))


def take_part_of_day(words: Words) -> str | None:
    parts = {found[1] for found in words.take_all(_PART)}
    require(len(parts) < 2 or parts == {"evening", "night"})
    return max(parts, default=None)


def read_clock(found: Found, part: str | None) -> TimeOfDay:
    said = found.groupdict()
    if named := said.get("named"):
        return TimeOfDay(time.min, 1) if named == "midnight" else TimeOfDay(time(12))
    digits = found["hour"]
    hour, minute, second = int(digits), int(said["minute"] or 0), int(said.get("second") or 0)
    require((hour < 24 or (hour, minute, second) == (24, 0, 0)) and minute < 60 and second < 60)
    if half := said.get("half"):
        require(hour <= 12 if half == "a" else hour > 0)
        hour = hour % 12 + (12 if half == "p" else 0) if hour < 24 else hour
    elif 1 <= hour <= 12 and not digits.startswith("0"):
        is_written = bool(said["minute"]) and not said.get("spoken")
        if part:
            hour = _hour_in(part, hour)
        elif said.get("military") is None and not (hour == 12 and is_written):
            morning, evening = (time(hour % 12 + later, minute, second) for later in (0, 12))
            return TimeOfDay(morning, 0, evening, hour >= 10 and is_written)
    is_after_midnight = part in ("evening", "night") and hour <= SMALL_HOURS
    require(not part or is_after_midnight or (hour < 12) == (part == "morning"))
    return TimeOfDay(time(hour % 24, minute, second), int(hour == 24 or is_after_midnight))


def morning_or_evening(clock: TimeOfDay) -> WhenError:
    hour, minute = clock.time_of_day.hour or 12, clock.time_of_day.minute
    digits = f"{hour}:{minute:02}" if minute else str(hour)
    choices = ("noon", "midnight") if digits == "12" else (f"{digits}am", f"{digits}pm")
    return WhenError(WhenFault.TWO_WAY_TIME, choices)


def _hour_in(part: str, hour: int) -> int:
    if part == "morning" or (part == "night" and hour % 12 <= SMALL_HOURS):
        return hour % 12
    return 0 if (part, hour) == ("evening", 12) else hour % 12 + 12


def _in_digits(found: Found) -> str:
    """Rewrite "quarter to 8" as "7:45 oclock"."""
    said, half = found["minutes"], found["half"] or ""
    minutes = {"half": 30, "quarter": 15}.get(said) or int(said)
    named = {"noon": 12, "midday": 12, "midnight": 24}.get(found["hour"])
    hour = named or int(found["hour"])
    is_range = said.isdigit() and not found["unit"] and (minutes not in (20, 25) or hour > 12)
    if minutes > 59 or hour > 24 or (found["to"] and is_range):
        return found[0]
    if half and hour <= 12:
        hour = hour % 12 + 12 * (half == "pm")
    hour, minute = divmod(hour * 60 + (-minutes if found["to"] else minutes), 60)
    if hour == 24:
        return f"00:{minute:02} night"
    if named or half or hour > 12:
        return f"{hour % 24:02}:{minute:02}h"
    return f"{hour or 12}:{minute:02} oclock"


def _start_of(found: Found) -> str:
    """Rewrite "8-11pm" as "20:00h". What may be a date or an offset is left alone."""
    if found["end"] == "late":
        return found["start"]
    start, end = (_MARKED.fullmatch(found[each].replace(".", ":")) for each in ("start", "end"))
    if not (start or end):
        return found[0] if "-" in found[0] else found["start"]
    start, end = start or _BARE.match(found["start"]), end or _BARE.match(found["end"])
    if not (start and end):
        return found[0]
    first, last = read_clock(start, None), read_clock(end, None)
    fitting = {
        begins
        for begins in filter(None, (first.time_of_day, first.or_evening))
        for ends in filter(None, (last.time_of_day, last.or_evening))
        if (ends.hour - begins.hour) % 24 <= _LONGEST_RANGE_IN_HOURS
    }
    if first.or_evening and len(fitting) == 1:
        return f"{fitting.pop():%H:%M}h"
    return found["start"] if fitting else found[0]
