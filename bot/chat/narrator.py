"""How a dice game is put into words."""

from typing import Protocol

from bot.chat.daisy import DaisyNarrator
from bot.chat.phrases import Namer
from bot.model.match import Match


class Narrator(Protocol):
    def title(self) -> str: ...

    def rules(self) -> tuple[str, str]: ...

    def story(self, since: int, *, is_brief: bool = False) -> list[str]:
        """Tell each finished turn from that one on."""

    def standing(self) -> str: ...

    def choices(self) -> list[str]:
        """List what the awaited player can say."""

    def result(self) -> str: ...


_NARRATORS = {"daisy": DaisyNarrator}


def narrate(match: Match, name: Namer) -> Narrator:
    return _NARRATORS[match.game.name](match.game, [name(each.person) for each in match.players])
