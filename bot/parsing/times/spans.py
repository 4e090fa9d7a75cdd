"""Typed waits, such as "in 1h30m"."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta

import regex

from bot.parsing.times.spelling import respell
from bot.parsing.times.words import Found, Words, phrase, plain

_AMOUNTS = {
    "(?:a )?half(?: of)?(?: an?)?|1[/⁄]2(?: an?)?": 0.5,
    "(?:a )?quarter(?: of)?(?: an)?": 0.25,
    "3 quarters of an": 0.75,
    "(?:a )?couple(?: of)?": 2,
    "an?": 1,
}
_MONTH = 30 * 86_400
_UNITS: dict[str, float] = {
    "s|secs?|seconds?": 1,
    "m|mins?|minutes?": 60,
    "h|hrs?|hours?": 3600,
    "d|days?": 86_400,
    "w|wks?|weeks?": 7 * 86_400,
    "fortnights?": 14 * 86_400,
    "mos?|months?": _MONTH,
    "y|yrs?|years?": 365 * 86_400,
}
_AMOUNT = rf"(?<amount>\d+(?:\.\d+)?|(?:{'|'.join(_AMOUNTS)})(?=[ -]))"
_HALF = "(?<half>(?: and a half)?)"
_TERM = rf"{_AMOUNT}{_HALF}[ -]?(?<unit>{'|'.join(_UNITS)})(?![a-z]){_HALF}"
_MINUTES = r"(?<=h)(?<minutes>[0-5]\d)|(?<=h|hrs?|hours?) (?<minutes>[0-5]\d)$"
_TERMS = rf"{_TERM}(?:(?: and)? ?{_TERM})*(?:{_MINUTES})?"
_ROUGHLY = r"(?:(?:about|around|like|roughly|approx|exactly|just) )?"
_SPAN = phrase(
    rf"(?:(?:in|after) {_ROUGHLY}|(?:now ?)?\+ ?){_TERMS}(?: time| from now| or so)?"
    rf"|{_TERMS} (?:from now|later|time|(?<ago>ago))"
    # "A week on Friday" counts from the day that follows.
    rf"|(?:in )?{_TERMS}(?<=days?|weeks?|fortnights?|months?)"
    r"(?<from> from| after|(?= [a-z]+day| tomorrow))"
    rf"|(?<!in )(?=\S+ (?:week|fortnight)s? on [a-z]+day){_TERMS}(?<from> on)"
    r"|in (?<minutes>[5-9]|[1-9]\d)$"
    # With no "in", "19h" and "1900 hours" are times of day.
    rf"|^{_ROUGHLY}(?!\d+(?:\.\d\d)? ?h(?:\d\d)?$|(?:1[3-9]|2\d|0\d|\d{{4}}) ?h){_TERMS}$"
    rf"|^{_TERMS}(?<=days?|weeks?|months?)(?= at )"
)
_DURATION = phrase(rf"(?:for|lasting) {_ROUGHLY}{_TERMS}(?<=hours?|hrs?|h|minutes|mins)$")
_LENGTH = phrase(rf"^{_ROUGHLY}{_TERMS}$")
_SHIFT = phrase(
    rf"^(?:by )?{_TERMS} (?:later|(?<earlier>earlier|sooner))$|^(?:\+|(?<earlier>-)) ?{_TERMS}$"
    rf"|^(?:postponed?|delay(?:ed)?|later|(?<earlier>earlier))(?: by| for)? {_TERMS}$"
)
_LONGEST_SECONDS = 1e9
"""Far past a year, and far short of the end of the calendar."""


@dataclass(frozen=True, slots=True)
class Span:
    months: int
    rest: timedelta
    is_from_a_day: bool

    def after(self, day: date) -> timedelta:
        """Return its length, which for months depends on the day that it is counted from."""
        year, month = divmod(day.year * 12 + day.month - 1 + self.months, 12)
        later = date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
        return later - day + self.rest


def take_span(words: Words) -> Span | None:
    if regex.search(r"\d.* (?:for|lasting) ", words.left):
        words.take(_DURATION)
    if not (found := words.take(_SPAN)):
        return None
    months, rest = _measure(found)
    sign = -1 if found["ago"] else 1
    return Span(months * sign, rest * sign, found["from"] is not None)


def read_shift(text: str) -> Span | None:
    """Read words that move a start and do not name one, such as "an hour later"."""
    if not (found := _SHIFT.search(respell(plain(text)))):
        return None
    months, rest = _measure(found)
    sign = -1 if found["earlier"] else 1
    return Span(months * sign, rest * sign, is_from_a_day=True)


def read_length(text: str) -> timedelta | None:
    """Read words that are a length of time and no more, such as "an hour and a half"."""
    if not (found := _LENGTH.search(respell(plain(text)))):
        return None
    months, rest = _measure(found)
    return rest + timedelta(seconds=months * _MONTH)


def _measure(found: Found) -> tuple[int, timedelta]:
    months, seconds = 0, 60.0 * int(found["minutes"] or 0)
    halves = found.captures("half")
    terms = found.captures("amount"), found.captures("unit"), halves[::2], halves[1::2]
    for amount, unit, *half in zip(*terms, strict=True):
        length = _look_up(_UNITS, unit)
        number = (_look_up(_AMOUNTS, amount) or float(amount)) + 0.5 * any(half)
        if length == _MONTH and number <= 12:
            months, number = months + int(number), number % 1
        seconds += number * length
    return months, timedelta(seconds=round(min(seconds, _LONGEST_SECONDS)))


def _look_up(table: dict[str, float], word: str) -> float:
    return next((value for names, value in table.items() if regex.fullmatch(names, word)), 0)
