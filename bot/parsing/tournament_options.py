"""A tournament's options, as they are typed in a post."""

from dataclasses import replace
from typing import Any

import regex

from bot.games.brackets import Format
from bot.model.tournaments import Options
from bot.parsing.challenges import GAME_WORDS, game_named
from bot.parsing.time_controls import take_clock

_COUNT = "[0-9]{1,9}"
_PEOPLE = "(?:players?|people|entrants|spots|slots|places)"
_OPTION = regex.compile(
    rf"""(?<!\S)(?:
        (?:(?:with|for)\ )?(?:(?:up\ to|at\ most|max|cap)\ )?(?P<cap>{_COUNT})[\ -]{_PEOPLE}
        (?:\ max(?!\ ?[0-9]))?
      | (?:cap|max)\ ?(?P<cap>{_COUNT})
      | (?:of\ )?(?P<game>{GAME_WORDS})(?!\ to\ {_COUNT}\ {_PEOPLE})
      | (?P<format>single|double)(?:[\ -]elim(?:ination)?)? | (?P<format>round[\ -]?robin)
      | (?P<format>knock-?out)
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
_SPELLINGS = {"knockout": "single", "one": "1", "three": "3", "five": "5"}


def read_options(text: str) -> Options | None:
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
        text = pattern.sub(" ", text)
    return replace(Options(" ".join(text.split()) or None), **given)
