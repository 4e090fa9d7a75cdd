"""Typed dates, days of the week, and waits such as "in 1h30m"."""

from contextlib import suppress
from datetime import date, timedelta

import regex

from bot.model.schedule import DAY_NAMES, EVERY_DAY, WORKING_DAYS, WhenError, WhenFault
from bot.parsing.times.words import Found, Words, phrase, require

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
)
_MONTH = rf"(?<name>{'|'.join(f'{name}|{name[:3]}' for name in _MONTHS)}|sept)"
_DAY = r"(?<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r"(?<year>\d{4})"
_PAIR = r"(?<one>\d\d?)[/.-](?<another>\d\d?)"
_DATE = phrase(
    rf"{_YEAR}[/.-](?<month>\d\d?)[/.-]{_DAY}"
    rf"|{_PAIR}(?:[/.-](?<year>\d\d|\d{{4}}))?"
    rf"|(?<!at ){_DAY}(?: of |[ /-]?){_MONTH}(?:[ /-]?{_YEAR})?"
    rf"|{_MONTH}(?: the |[ /-]?){_DAY}(?:[ /-]{_YEAR})?"
    r"|(?<day>\d\d?)(?:st|nd|rd|th)(?! of)"
)
_WEEKDAY = rf"(?:{'|'.join(f'{name}|{name[:3]}' for name in DAY_NAMES).lower()}|tues|weds|thurs?)"
_WEEKDAYS = phrase(
    rf"(?<first>{_WEEKDAY})(?: ?- ?| to | through | thru )(?<last>{_WEEKDAY})"
    rf"|(?:(?<day>{_WEEKDAY})(?<plural>s)?(?:[/+](?=[a-z]))?)+"
    r"|(?<group>weekday|weekend)(?<plural>s)?"
)
_EVERY_DAY = phrase(r"daily|everyday|(?:every|each) day")
_EVERY_NIGHT = phrase(r"(?:every|each)(?= (?:morning|afternoon|evening|night))")
_EVERY = phrase(r"weekly|(?:every|each)(?: week)?")
_GROUPS = {"weekday": WORKING_DAYS, "weekend": (5, 6)}
_LONGEST_WAIT_FOR_A_LEAP_DAY = 8
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_AMOUNTS = {word: float(number) for number, word in enumerate(_NUMBERS, 1)} | {
    "a": 1,
    "an": 1,
    "half a": 0.5,
    "half an": 0.5,
    "a half": 0.5,
    "a quarter of an": 0.25,
    "a couple of": 2,
}
_UNITS = {
    "s|secs?|seconds?": 1,
    "m|mins?|minutes?": 60,
    "h|hrs?|hours?": 3600,
    "d|days?": 86_400,
    "w|wks?|weeks?": 7 * 86_400,
    "months?": 30 * 86_400,
    "y|yrs?|years?": 365 * 86_400,
}
_AMOUNT = rf"(?<amount>\d+(?:\.\d+)?|(?:{'|'.join(_AMOUNTS)})(?= ))"
_HALF = "(?<half>(?: and a half)?)"
_TERM = rf"{_AMOUNT}{_HALF} ?(?<unit>{'|'.join(_UNITS)})(?![a-z]){_HALF}"
_TERMS = rf"{_TERM}(?:(?: and)? ?{_TERM})*(?:(?<=h)(?<minutes>[0-5]\d))?"
_SPAN = phrase(rf"in (?:about )?{_TERMS}(?: time| from now)?|{_TERMS} (?:from now|(?<ago>ago))")
_LONGEST_SECONDS = 1e9
"""Far past a year, and far short of the end of the calendar."""


def take_weekdays(words: Words) -> tuple[tuple[int, ...], bool]:
    """Return the days of the week that are named, and whether they are to repeat."""
    if words.take(_EVERY_DAY) or words.take(_EVERY_NIGHT):
        return EVERY_DAY, True
    repeats = bool(words.take_all(_EVERY))
    days: set[int] = set()
    for found in words.take_all(_WEEKDAYS):
        if found["first"]:
            first, last = _weekday(found["first"]), _weekday(found["last"])
            days |= {(first + step) % 7 for step in range((last - first) % 7 + 1)}
        days |= {*map(_weekday, found.captures("day")), *_GROUPS.get(found["group"], ())}
        repeats |= bool(found["plural"] or found["first"])
    return tuple(sorted(days)), repeats


def take_date(words: Words) -> Found | None:
    return words.take(_DATE)


def read_date(found: Found, today: date) -> date:
    """A date that leaves out its year, or its month too, is the next such date."""
    if found["one"]:
        month, day = sorted((int(found["one"]), int(found["another"])))
        require(month == 0 or month == day or day > 12, WhenFault.TWO_WAY_DATE)
        months = [month]
    else:
        day, months = int(found["day"]), list(range(1, 13))
        if found["name"]:
            months = [[name[:3] for name in _MONTHS].index(found["name"][:3]) + 1]
        elif found["month"]:
            months = [int(found["month"])]
    written = found["year"]
    years = range(today.year, today.year + _LONGEST_WAIT_FOR_A_LEAP_DAY + 1)
    for year in [int(written) + (2000 if len(written) == 2 else 0)] if written else years:
        for month in months:
            with suppress(ValueError):
                if (possible := date(year, month, day)) >= today or written:
                    return possible
    raise WhenError(WhenFault.UNREADABLE)


def _weekday(word: str) -> int:
    return [name[:3].lower() for name in DAY_NAMES].index(word[:3])


def take_span(words: Words) -> timedelta | None:
    if not (found := words.take(_SPAN)):
        return None
    seconds = 60.0 * int(found["minutes"] or 0)
    halves = found.captures("half")
    terms = found.captures("amount"), found.captures("unit"), halves[::2], halves[1::2]
    for amount, unit, *half in zip(*terms, strict=True):
        length = next(length for names, length in _UNITS.items() if regex.fullmatch(names, unit))
        seconds += ((_AMOUNTS.get(amount) or float(amount)) + 0.5 * any(half)) * length
    return timedelta(seconds=round(min(seconds, _LONGEST_SECONDS))) * (-1 if found["ago"] else 1)
