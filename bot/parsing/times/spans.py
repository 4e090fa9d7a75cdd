"""A typed wait: "in 1h30m", "two days from now"."""

from datetime import timedelta

import regex

from bot.parsing.times.words import Words, phrase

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
