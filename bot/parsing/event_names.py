"""An event's name. It is taken out first, so that none of its words is read as an option."""

from collections.abc import Iterator
from dataclasses import replace

import regex

from bot.model.commands import Command
from bot.model.tournaments import CreateTournament, EditTournament
from bot.parsing.patterns import tidy
from bot.parsing.times import is_a_time
from bot.parsing.tournament_options import read_options

_QUOTED = (
    r"[\"“”„«](?P<name>[^\"“”«»\n]*)[\"“”»]"
    r"|['‘](?P<name>[^\n]*?)['’](?=[,.!?]?(?:\s[^'’]*)?$|,)"
)
_NAME = regex.compile(
    rf"(?<!\S)(?:(?:named|called|titled|name)(?:\s*+:\s*+|\s++)(?:{_QUOTED})"
    r"|(?P<none>no name|unnamed)(?!\w)"
    r"|(?:named|called|titled|name:|(?<=\bedit (?:#[0-9]{1,9} )?)name)\s++(?P<bare>[^,\n]+))",
    regex.IGNORECASE,
)
_MOST_WORDS_SPLIT = 24


def without_name(text: str) -> tuple[str, str] | None:
    """Return the rest of a text, and the name. One in no quotes runs to a comma, or to the time."""
    if (found := _NAME.search(text)) is None:
        return None
    before, after = text[: found.start()], text[found.end() :]
    if found["bare"] is None:
        return f"{before} {after}", found["name"] or ""
    words = found["bare"].split()
    is_timed = "edit" in tidy(before).lower().split() or any(map(_has_a_time, _ends(before, after)))
    for length in () if is_timed or len(words) > _MOST_WORDS_SPLIT else range(1, len(words)):
        if _has_a_time(rest := " ".join(words[length:])):
            return f"{before} {rest} {after}", " ".join(words[:length])
    return f"{before} {after}", " ".join(words)


def named(command: Command | None, name: str) -> Command | None:
    if isinstance(command, CreateTournament | EditTournament):
        return replace(command, options=replace(command.options, name=name))
    return None


def _ends(before: str, after: str) -> Iterator[str]:
    words = before.split()[-_MOST_WORDS_SPLIT:]
    yield from (" ".join(words[first:]) for first in range(len(words)))
    yield after


def _has_a_time(text: str) -> bool:
    options = read_options(tidy(text))
    return bool(options and options.when and is_a_time(options.when))
