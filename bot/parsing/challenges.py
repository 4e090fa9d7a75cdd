"""Reading a challenge, whose parts may come in any order."""

from collections.abc import Callable
from typing import TypeAlias

import regex

from bot.games.strategy import Level
from bot.games.table import Terms
from bot.model.commands import Challenge
from bot.model.people import THE_HOUSE, Person
from bot.parsing.patterns import HEX

Directory: TypeAlias = Callable[[str], Person | None]
"""Finds the person behind a name, given without its @."""

GAME_WORDS = r"(?P<daisy>daisy)|(?P<sevenup>(?:seven|7)(?:\ ?-\ ?|\ )?up)"
LEVEL_WORDS = {
    Level.EASY: r"eas(?:y|iest)|ez|gentle|beginner",
    Level.STEADY: r"steady|medium|normal",
    Level.PERFECT: r"perfect(?:ly)?|hard(?:est)?|toughest|strongest|optimal|expert|no mercy"
    r"|(?<![0-9] |points )max(?! [0-9])",
}
"""How a sentence may name each level. A plain command takes only its own name."""
_NAME = r"[\w.-]+"
_NOT_NAMES = r"to|open|commit|daisy|(?:seven|7)[\ -]?up|me|you|us|(?:any|some|every)(?:one|body)"
_PART = regex.compile(
    rf"""(?:
        (?P<game>{GAME_WORDS})
      | (?P<level>{"|".join(Level)})
      | (?:(?:first\ )?to\ ?|target\ )?(?P<target>[0-9]{{1,18}})
      | (?P<open>open(?:\ seat)?)
      | (?P<anyone>(?:(?:challenge|vs|versus|against|with)\ )?(?:any|some)(?:one|body))
      | (?P<solo>solo)
      | (?P<commit>commit(?:ment)?\ {HEX})
      | (?:challenge|vs|versus|against|with)
        \ (?!(?:{_NOT_NAMES})(?:\ |$))@?(?P<name>{_NAME})
      | @(?P<name>{_NAME})
      | (?P<challenge>challenge)
      | let'?s\ play | play | new | start | to | -
    )(?:\ |$)""",
    regex.IGNORECASE | regex.VERBOSE,
)


def game_named(found: regex.Match[str]) -> str | None:
    """Return the game that a pattern holding `GAME_WORDS` found."""
    return next((name for name in regex.compile(GAME_WORDS).groupindex if found[name]), None)


def read_challenge(words: str, directory: Directory) -> Challenge | None:
    parts: dict[str, str] = {}
    position = 0
    while position < len(words):
        found = _PART.match(words, position)
        if found is None:
            return None
        position = found.end()
        if part := found.lastgroup:
            if part in parts:
                return None
            parts[part] = game_named(found) or found["hex"] or found[part]
    if words.lower().startswith("challenge @"):
        parts.setdefault("game", "daisy")
    if "game" not in parts or len(parts.keys() & {"name", "open", "anyone", "solo"}) > 1:
        return None

    opponent: Person | None = THE_HOUSE
    if "name" in parts:
        if (opponent := directory(parts["name"])) is None:
            return None
    elif parts.keys() & {"open", "anyone"} or ("challenge" in parts and "solo" not in parts):
        opponent = None
    target = int(parts["target"]) if "target" in parts else None
    commitment = parts["commit"].lower() if "commit" in parts else None
    level = Level(parts["level"].lower()) if "level" in parts else None
    return Challenge(
        Terms(parts["game"], target, level), opponent, commitment, takes_any_seat="anyone" in parts
    )
