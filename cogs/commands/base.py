"""What every cog is given."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeAlias

import discord
from discord.ext import commands

from bot.house import House
from bot.model.ports import Workers
from cogs.responder import Responder
from cogs.views.panel import Press

PressHandler: TypeAlias = Callable[[discord.Interaction, Press], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Services:
    house: House
    responder: Responder
    workers: Workers


class BaseCog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.house = services.house
        self.responder = services.responder
        self.workers = services.workers

    def presses(self) -> dict[str, PressHandler]:
        """Map the actions of this cog's buttons and modals to their handlers."""
        return {}
