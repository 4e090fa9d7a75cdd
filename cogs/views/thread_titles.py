"""A thread's title, which is plain text and short."""

from collections.abc import Sequence

from bot.model.people import Person
from bot.records.graphemes import GRAPHEME
from bot.text.discord.boards import versus
from bot.text.names import cleaned, isolated, legible

_LONGEST = 100


def thread_title(lead: str, people: Sequence[Person]) -> str:
    names = [legible(each) for each in people]
    if _length(lead + versus(*map(_shown, names))) > _LONGEST:
        room = (_LONGEST - _length(lead + versus(*("" for _ in people)))) // len(people)
        names = [_within(room, each) for each in people]
    return lead + versus(*map(_shown, names))


def _within(room: int, person: Person) -> str:
    """Return the name, else the username, else as many of the name's letters as fit."""
    letters = GRAPHEME.findall(name := legible(person))
    cuts = ("".join(letters[:kept]).rstrip() + "…" for kept in reversed(range(len(letters))))
    choices = filter(None, (name, cleaned(person.username), *cuts))
    return next(each for each in choices if _length(_shown(each)) <= room)


def _shown(name: str) -> str:
    # Discord repeats the title in a message of its own, which is out of `allowed_mentions`' reach.
    return isolated(name.replace("@", "＠"))


def _length(text: str) -> int:
    """Discord counts UTF-16 units, and an emoji is two."""
    return len(text.encode("utf-16-le")) // 2
