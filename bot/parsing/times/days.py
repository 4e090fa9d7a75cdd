"""Typed dates, and days of the week."""

from calendar import monthrange
from contextlib import suppress
from datetime import date, timedelta

from bot.model.schedule import LAST, WORKING_DAYS, WhenError, WhenFault
from bot.parsing.times.spelling import MONTHS, WEEKDAYS
from bot.parsing.times.words import Found, Words, phrase, require

_MONTH = rf"(?<name>{'|'.join(f'{name}|{name[:3]}' for name in MONTHS)}|sept)"
_THIS_MONTH = r"(?<ahead>this|next) month"
_TH = r"(?:st|nd|rd|th)"
ORDINAL = rf"\d\d?{_TH}"
WEEKDAY = rf"(?:{'|'.join(f'{name}|{name[:3]}' for name in WEEKDAYS)}|tues|weds|thurs?)"
_DAY = rf"(?<day>\d\d?){_TH}?"
# Any other four digits after a month are a time: "8 Jan 1930".
_YEAR = r"(?<year>20[2-9]\d)"
_PAIR = r"(?<one>\d\d?)[/.-](?<another>\d\d?)"
_DATE = phrase(
    rf"(?<year>\d{{4}})[/.-](?<month>\d\d?)[/.-]{_DAY}"
    rf"|{_PAIR}(?:[/.-](?<year>\d\d|\d{{4}}))?"
    rf"|(?<!at ){_DAY}(?: of |[ /-]?){_MONTH}(?:[ /-]?{_YEAR})?"
    rf"|{_MONTH}(?: the |[ /-]?){_DAY}(?:[ /-]{_YEAR})?"
    rf"|{_DAY} (?:of )?{_THIS_MONTH}|{_THIS_MONTH} (?:on )?the {_DAY}"
    rf"|(?<day>\d\d?){_TH}(?! of)|the (?<day>\d\d?)"
)
_IN_A_MONTH = phrase(
    rf"(?<nth>[1-5]{_TH}|last|final) (?:(?<weekday>{WEEKDAY})|day) (?:of |in |(?=next|this))"
    rf"(?:{_MONTH}(?: {_YEAR})?|{_THIS_MONTH})"
)
_WEEKDAYS = phrase(
    rf"(?<first>{WEEKDAY})s?(?: ?- ?| to | through | thru )(?<last>{WEEKDAY})s?"
    rf"|(?:(?<day>{WEEKDAY})(?<plural>(?<!tue|wed|thur?)s)?(?:[/+](?=[a-z]))?)+"
    r"(?<plural>(?= (?:morning|afternoon|evening|night)s))?"
    r"|(?<group>weekday|weekend)(?<plural>s|(?= (?:morning|afternoon|evening|night)s))?"
)
_GROUPS = {"weekday": WORKING_DAYS, "weekend": (5, 6)}
_LONGEST_WAIT_FOR_A_LEAP_DAY = 8


def take_weekdays(words: Words) -> tuple[tuple[int, ...], bool]:
    """Return the days of the week that are named, and whether they are to repeat."""
    days: set[int] = set()
    group: set[int] = set()
    repeats = False
    for found in words.take_all(_WEEKDAYS):
        if found["first"]:
            first, last = _weekday(found["first"]), _weekday(found["last"])
            days |= {(first + step) % 7 for step in range((last - first) % 7 + 1)}
        days |= set(map(_weekday, found.captures("day")))
        group |= set(_GROUPS.get(found["group"], ()))
        repeats |= found["plural"] is not None or bool(found["first"])
    # "This weekend, on Saturday" is one day.
    return tuple(sorted(days if days and days <= group else days | group)), repeats


def take_day_in_a_month(words: Words, today: date) -> date | None:
    """Take a day such as "the first Friday in March"."""
    if not (found := words.take(_IN_A_MONTH)):
        return None
    nth = int(found["nth"][0]) if found["nth"][0].isdigit() else LAST
    for year, month in _months(found, today):
        days = [date(year, month, day + 1) for day in range(monthrange(year, month)[1])]
        if found["weekday"]:
            days = [day for day in days if day.weekday() == _weekday(found["weekday"])]
        require(nth <= len(days))
        if (day := days[nth if nth == LAST else nth - 1]) >= today:
            return day
    raise WhenError(WhenFault.PAST)


def take_date(words: Words) -> Found | None:
    return words.take(_DATE)


def read_date(found: Found, today: date, weekdays: tuple[int, ...]) -> date:
    """A date that leaves out its year, or its month too, is the next such date."""
    if not found["one"]:
        return _next_such(int(found["day"]), _months(found, today), today)
    pair = int(found["one"]), int(found["another"])
    readings = {
        _next_such(day, [(year, month) for year in _years(found, today)], today)
        for day, month in (pair, pair[::-1])
        if 1 <= month <= 12
    }
    require(readings)
    # Of two readings, a weekday may leave one.
    fitting = sorted(day for day in readings if not weekdays or day.weekday() in weekdays)
    if len(fitting) > 1:
        choices = tuple(f"{day.day} {MONTHS[day.month - 1].title()}" for day in fitting)
        raise WhenError(WhenFault.TWO_WAY_DATE, choices)
    return min(fitting or readings)


def in_week_of(day: date, weekday: int) -> date:
    return day + timedelta(days=weekday - day.weekday())


def _next_such(day: int, months: list[tuple[int, int]], today: date) -> date:
    possible = []
    for year, month in months:
        with suppress(ValueError):
            possible.append(date(year, month, day))
    require(possible)
    return next((each for each in possible if each >= today), possible[-1])


def _months(found: Found, today: date) -> list[tuple[int, int]]:
    """Return each year and month that the words allow, in order."""
    said = found.groupdict()
    if said["ahead"]:
        year, month = divmod(today.year * 12 + today.month - (said["ahead"] == "this"), 12)
        return [(year, month + 1)]
    months = [int(said["month"] or 0)] if said.get("month") else list(range(1, 13))
    if name := said["name"]:
        months = [[each[:3] for each in MONTHS].index(name[:3]) + 1]
    return [(year, month) for year in _years(found, today) for month in months]


def _years(found: Found, today: date) -> list[int]:
    if written := found["year"]:
        return [int(written) + (2000 if len(written) == 2 else 0)]
    return list(range(today.year, today.year + _LONGEST_WAIT_FOR_A_LEAP_DAY + 1))


def _weekday(word: str) -> int:
    return [name[:3] for name in WEEKDAYS].index(word[:3])
