"""Every dice game that the house can seat."""

from typing import TypeAlias

from bot.games.daisy import Daisy

Game: TypeAlias = Daisy

GAMES: dict[str, type[Game]] = {"daisy": Daisy}
