"""How often a tournament comes round, as it is typed."""

from dataclasses import dataclass

import regex

from bot.model.schedule import EVERY_DAY, LAST, Period, WhenError, WhenFault
from bot.parsing.times.days import ORDINAL, WEEKDAY, take_weekdays
from bot.parsing.times.words import Words, phrase, require

_OTHER = r"(?:(?:every (?:other|2(?:nd|th))|alternat(?:e|ing))(?<other>)|every(?: single)?)"
_EVERY_N = r"(?:(?:once )?every (?<n>\d\d?)(?:rd|th)?)"
_ONCE = r"(?:once|1x|twice) (?:a|per|every)"
_PERIODS = {
    Period.MONTH: phrase(
        rf"(?:of )?(?:{_OTHER}|{_ONCE}) month|{_EVERY_N} months?|monthly|(?<quarter>quarterly)"
        r"|of (?:the|a) month|in the month"
    ),
    Period.WEEK: phrase(
        rf"(?:{_OTHER}|{_ONCE}) (?:week|wk)s?|{_EVERY_N} (?:week|wk)s?|weekly"
        rf"|(?<other>(?:every|{_ONCE}) fortnight|fortnightly|biweekly)"
    ),
    Period.DAY: phrase(
        rf"(?:{_OTHER}|once a) days?(?: of the week)?|{_EVERY_N} days?|daily|everyday|7 days a week"
        rf"|{_OTHER}(?= (?:morning|afternoon|evening|night))"
    ),
}
_EVERY = phrase(rf"{_OTHER}|repeat(?:s|ing|ed)?|recurring")
_NTH = rf"(?:the )?(?<nth>{ORDINAL}|last|final)"
_NTHS = rf"{_NTH}(?:(?: and | ?/ ?| ){_NTH})*"
_NTH_WEEKDAY = phrase(rf"{_NTHS}(?= {WEEKDAY}s?\b)")
_NTH_DAY = phrase(rf"{_NTHS}(?: day)?|day (?<nth>\d\d?)|(?<nth>end)")
_IS_MONTHLY = phrase(
    rf"every (?:1st|1th|last|final|{ORDINAL}(?: and)? (?:{ORDINAL}|last)) {WEEKDAY}s?"
    rf"|(?<!{WEEKDAY} .*)every {ORDINAL}(?! (?:{WEEKDAY}|day|week))(?!.* {WEEKDAY})"
    rf"|(?<!every ){_NTHS} {WEEKDAY}(?<=day)s"
)
_EVERY_NTH = phrase(rf"every (?<n>[345])(?:rd|th) (?<day>{WEEKDAY})s?")
_STARTING = r"(?:start(?:s|ing)?|begin(?:s|ning)?|from|commencing|as of|(?:1st|1th) 1(?: is)?)"
_FROM_A_DAY = regex.compile(rf"(.+?) {_STARTING} (?!at |\d+(?::|[ap]m| [ap]m))(.+)")
_EXCEPT = phrase(
    rf"(?:except|but not|but|excluding|apart from|other than|not)(?: on| for)?"
    rf"(?<days>(?: (?:and |or )?(?:{WEEKDAY}|weekend)s?)+)"
)
_MOST = {Period.DAY: 90, Period.WEEK: 52, Period.MONTH: 12}


@dataclass(frozen=True, slots=True)
class Repeat:
    period: Period
    every: int = 1
    weekdays: tuple[int, ...] = ()
    ordinals: tuple[int, ...] = ()


def take_repeat(words: Words) -> Repeat | None:
    """Take the pattern, and leave the time of day and any day on which it is to begin."""
    parts = _FROM_A_DAY.fullmatch(words.left)
    for head, tail in [*([parts.groups()] if parts else []), (words.left, "")]:
        pattern = Words(head)
        if repeat := _take_pattern(pattern):
            days = max(len(repeat.weekdays), 1) * max(len(repeat.ordinals), 1)
            require(days == 2 or "twice" not in head.split(), WhenFault.NO_DAY)
            words.left = f"{pattern.left} {tail}".strip()
            return repeat
    return None


def _take_pattern(words: Words) -> Repeat | None:
    left_out = take_weekdays(Words(found["days"]))[0] if (found := words.take(_EXCEPT)) else ()
    period, every = _take_period(words)
    if period is None and _IS_MONTHLY.search(words.left):
        period = Period.MONTH
    if period is Period.MONTH:
        require(not left_out)
        return _take_monthly(words, every)
    if found := words.take(_EVERY_NTH):
        day, nth = found["day"].title(), {"3": "3rd"}.get(found["n"], f"{found['n']}th")
        choices = f"every {found['n']} weeks on {day}", f"{nth} {day} of the month"
        raise WhenError(WhenFault.TWO_WAY_REPEAT, choices)
    marks = words.take_all(_EVERY)
    every = max(every, *(1 + (each["other"] is not None) for each in marks), 1)
    weekdays, is_plural = take_weekdays(words)
    if not (period or marks or is_plural):
        return None
    require(period or weekdays)
    if period is Period.DAY and every > 1:
        require(not weekdays and not left_out)
        return Repeat(period, every)
    weekdays = weekdays or (EVERY_DAY if period is Period.DAY else ())
    kept = tuple(day for day in weekdays if day not in left_out)
    require(kept or not left_out)
    return Repeat(Period.WEEK, every, kept)


def _take_period(words: Words) -> tuple[Period | None, int]:
    for period, pattern in _PERIODS.items():
        if all_found := words.take_all(pattern):
            said = {
                k: v for each in all_found for k, v in each.groupdict().items() if v is not None
            }
            every = 3 if "quarter" in said else 2 if "other" in said else int(said.get("n", 1))
            require(1 <= every <= _MOST[period])
            return period, every
    return None, 1


def _take_monthly(words: Words, every: int) -> Repeat:
    found = words.take(_NTH_WEEKDAY)
    weekdays = take_weekdays(words)[0]
    found = found or (None if weekdays else words.take(_NTH_DAY))
    nths = found.captures("nth") if found else []
    ordinals = {int(n.rstrip("stndrh")) if n[0].isdigit() else LAST for n in nths}
    require(all(n == LAST or 1 <= n <= (5 if weekdays else 31) for n in ordinals))
    require(all(each["other"] is None for each in words.take_all(_EVERY)))
    return Repeat(Period.MONTH, every, weekdays, tuple(sorted(ordinals, key=lambda n: n % 99)))
