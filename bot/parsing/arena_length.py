"""How long an arena lasts, told apart from when it starts."""

from collections.abc import Iterator

import regex

from bot.parsing.times import is_a_time, read_length

_MOST_WORDS = 6
_BEFORE_A_LENGTH = ("for", "lasting", "lasts", "length", "duration", "of")
_BEFORE_A_START = ("in", "after", "at", "+")
_AFTER_A_START = ("from", "later", "time")
_SAYS_WHEN = regex.compile(r"in|at|now|noon|.*[0-9](?:[ap]m|:[0-9]{2})|[ap]m")


def take_minutes(text: str, is_arena: bool) -> tuple[int | None, str]:
    """Return the minutes, if a length is given, and the other words.

    Unless an arena is meant, "7pm for 2 hours" is only a start.
    """
    typed, said = text.split(), text.lower().split()
    for first, last in _runs(said):
        words = regex.sub(r"[ -]long$", "", " ".join(said[first:last]))
        length = read_length(regex.sub(r"^(?=hour)", "1 ", words))
        if length is None:
            continue
        if "".join(said[last : last + 1]) in _AFTER_A_START:
            break
        if is_arena or "arena" in said or not is_a_time(text):
            first -= first > 0 and said[first - 1] in _BEFORE_A_LENGTH
            return round(length.total_seconds() / 60), " ".join(typed[:first] + typed[last:])
    return None, text


def minutes_beside_start(when: str) -> int | None:
    """Return the length in "7pm for 2 hours", which a start alone would pass over."""
    minutes, rest = take_minutes(when, is_arena=True)
    return minutes if any(map(_SAYS_WHEN.fullmatch, rest.lower().split())) else None


def _runs(said: list[str]) -> Iterator[tuple[int, int]]:
    """Yield the runs of words that stand where a length would, the likeliest first."""
    for first, word in enumerate(said, 1):
        if word in _BEFORE_A_LENGTH:
            yield from _from(said, first)
    if "arena" not in said:
        return
    arena = said.index("arena")
    for first in range(max(0, arena - _MOST_WORDS), arena):
        # "In 10 minutes arena" has no length, and "in 1h 45m arena" has a start too.
        is_start = first > 0 and said[first - 1] in _BEFORE_A_START
        is_cut = first > 1 and said[first - 2] in _BEFORE_A_START and said[first].isalpha()
        if not (is_start or is_cut):
            yield first, arena
    # "Arena 45m" alone says when, but not if the other words do.
    for first, last in _from(said, arena + 1):
        is_hour = regex.fullmatch(r"(?:0[0-9]|[5-9]|[12][0-9]) ?h.*", " ".join(said[first:last]))
        if not is_hour and any(map(_SAYS_WHEN.fullmatch, said[:arena] + said[last:])):
            yield first, last


def _from(said: list[str], first: int) -> Iterator[tuple[int, int]]:
    return ((first, last) for last in range(min(len(said), first + _MOST_WORDS), first, -1))
