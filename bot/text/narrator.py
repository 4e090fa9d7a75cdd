"""How a dice game is put into words."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from bot.games.registry import GAMES
from bot.games.table import Terms
from bot.model.match import Match
from bot.text.daisy import DaisyNarrator
from bot.text.phrases import Namer
from bot.text.sevenup import SevenUpNarrator


class Narrator(Protocol):
    """One match's words, which each dice game supplies."""

    def title(self) -> str: ...

    def rules(self) -> tuple[str, str]: ...

    def manual(self) -> list[str]:
        """Give the whole rules to someone who has asked, in no more than a post holds."""

    def teaser(self) -> str:
        """Say in a line what a match against the bot is about."""

    def ask(self, *, is_explained: bool) -> str:
        """Tell the awaited player what to reply, where every move costs a post."""

    def story(self, since: int, *, is_brief: bool = False) -> list[str]:
        """Tell each finished turn from that one on."""

    def standing(self) -> str: ...

    def choices(self) -> list[str]:
        """List what the awaited player can say."""

    def result(self) -> str:
        """The first line must be able to stand alone."""


_NARRATORS: dict[str, Callable[[Any, Sequence[str]], Narrator]] = {
    "daisy": DaisyNarrator,
    "sevenup": SevenUpNarrator,
}


def narrate(match: Match, name: Namer) -> Narrator:
    return _NARRATORS[match.game.name](match.game, [name(each.person) for each in match.players])


def narrate_terms(terms: Terms) -> Narrator:
    """Speak of a game that has no players yet."""
    return _NARRATORS[terms.game](GAMES[terms.game].offer(terms, against_bot=False), ())


def manual(terms: Terms, *, is_playing: bool) -> list[str]:
    """Asking for a game in the middle of one would be refused, or would replace it."""
    next_step = "Reply with your move." if is_playing else f"Say “{terms.game}” to play me."
    return [*narrate_terms(terms).manual(), next_step]
