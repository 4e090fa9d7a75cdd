"""Every dice game that the house can seat."""

from typing import TypeAlias

from bot.games.daisy import Daisy
from bot.games.sevenup import SevenUp

Game: TypeAlias = Daisy | SevenUp

GAMES: dict[str, type[Game]] = {"daisy": Daisy, "sevenup": SevenUp}
