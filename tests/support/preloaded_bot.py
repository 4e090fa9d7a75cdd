"""Importing this does what every `run` would do for itself before it logs in."""

import bot.cli.doctor
import bot.cli.run  # noqa: F401
import cogs.client
import cogs.login  # noqa: F401
from bot.games.strategy import SOLVER

SOLVER.solve()
