"""A tournament's options, as they are typed in a post."""

from dataclasses import replace
from typing import Any

import regex

from bot.games.brackets import Format
from bot.model.tournaments import Options
from bot.parsing.arena_length import take_minutes
from bot.parsing.challenges import GAME_WORDS, game_named
from bot.parsing.time_controls import take_clock
from bot.parsing.times import is_a_time

_COUNT = "[0-9]{1,9}"
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PEOPLE = "(?:players?|people|entrants|spots|slots|places)"
_OPTION = regex.compile(
    rf"""(?<!\S)(?:
        (?:(?:with|for)\ )?(?:(?:up\ to|at\ most|max|cap)\ )?(?P<cap>{_COUNT})[\ -]{_PEOPLE}
        (?:\ max(?!\ ?[0-9]))?
      | (?:cap|max)\ ?(?P<cap>{_COUNT})
      | (?:of\ )?(?P<game>{GAME_WORDS})(?!\ to\ {_COUNT}\ {_PEOPLE})
      | (?P<format>single|double)(?:[\ -]elim(?:ination)?)? | (?P<format>round[\ -]?robin)
      | (?P<format>knock-?out)
      | (?:an?\ )?(?P<format>swiss|arena)(?:[\ -](?:system|style|format))?(?!\ time\b)
      | (?:(?:with|for|of|over)\ )?(?P<rounds>{_COUNT}|{"|".join(_NUMBERS)})[\ -]?rounds?
        (?![\ -]robin)
      | rounds\ ?(?P<rounds>{_COUNT})
      | (?:first\ to|target)\ ?(?P<target>{_COUNT})(?:\ points)?
      | (?:best[\ _-]of[\ -]?|bo)(?P<best_of>{_COUNT}|one|three|five)
    )(?!\S)""",
    regex.IGNORECASE | regex.VERBOSE,
)
# "to 11" is part of the time in "8 to 11 pm", "quarter to 11" and "move it to 11 March".
_BARE_TARGET = regex.compile(
    rf"""(?<!\S)
    (?!(?<=(?:^|\ )(?:[0-9][0-9]?|quarter|five|ten|twenty|min(?:ute)?s?)\ )to\ (?:1?[0-9]|2[0-4])\b)
    to\ ?(?P<target>{_COUNT})(?:\ points)?(?!\S)
    (?!\ (?:[ap]\.?m|o'?clock|h|hrs|noon|in\ the|at\ night|jan|feb|mar|apr|may|jun|jul|aug|sept?
        |oct|nov|dec|(?:janu|febru)ary|march|april|june|july|august|[a-z]+ber)\b)""",
    regex.IGNORECASE | regex.VERBOSE,
)
_WAR = regex.compile(r"(?<!\S)(?:of )?war(?!\S)", regex.IGNORECASE)
_SPELLINGS = {"knockout": "single"} | {word: str(n) for n, word in enumerate(_NUMBERS, 1)}


def read_options(text: str, is_edit: bool = False) -> Options | None:
    """Take out the options, in any order. What is left says when."""
    clock, text = take_clock(text)
    given: dict[str, Any] = {"clock": clock}
    for pattern in (_OPTION, _BARE_TARGET):
        for found in pattern.finditer(text):
            name = str(found.lastgroup)
            if name in given:
                return None
            word = regex.sub(r"\W", "", found[name].lower())
            word = _SPELLINGS.get(word, word)
            if name == "game":
                given[name] = game_named(found)
            else:
                given[name] = Format(word) if name == "format" else int(word)
        text = pattern.sub(lambda found: " arena " if _is_arena(found) else " ", text)
    minutes, text = take_minutes(text, is_edit)
    text = regex.sub(r"(?:^an? |(?<!\S))arena(?!\S)", " ", text.strip())
    if minutes is not None:
        given["minutes"] = minutes
    if "game" not in given and (rest := _without_war(text)) is not None:
        given["game"], text = "war", rest
    return replace(Options(" ".join(text.split()) or None), **given)


def _without_war(text: str) -> str | None:
    """Beside anything but a time, the word is more likely part of a name."""
    rest, count = _WAR.subn(" ", text)
    rest = " ".join(rest.split())
    return rest if count and (not rest or is_a_time(rest)) else None


def _is_arena(found: regex.Match[str]) -> bool:
    """The word is left in for now, since a length may stand beside it."""
    return found.lastgroup == "format" and found["format"].lower() == Format.ARENA
