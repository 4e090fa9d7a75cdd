"""`/daisy`."""

import discord
from discord import app_commands

from bot.games.strategy import Level
from bot.games.table import Terms
from bot.model.commands import Challenge
from bot.model.people import THE_HOUSE
from cogs.base import Feature

_TARGET = "The score that wins, from 10 to 100"


class Daisy(Feature):
    daisy = app_commands.Group(name="daisy", description="A race with one die: roll, or bank")

    @daisy.command(description="Challenge someone to Daisy, or leave the seat open")
    @app_commands.describe(user="Leave this out, and anyone may accept", target=_TARGET)
    async def challenge(
        self,
        interaction: discord.Interaction,
        user: discord.User | None = None,
        target: app_commands.Range[int, 10, 100] | None = None,
    ) -> None:
        await self.desk.challenge(interaction, Terms("daisy", target), user)

    @daisy.command(description="Play Daisy against the bot")
    @app_commands.describe(level="How well the bot plays (default: perfect)", target=_TARGET)
    @app_commands.choices(
        level=[app_commands.Choice(name=each, value=each.value) for each in Level]
    )
    async def solo(
        self,
        interaction: discord.Interaction,
        level: str | None = None,
        target: app_commands.Range[int, 10, 100] | None = None,
    ) -> None:
        terms = Terms("daisy", target, Level(level) if level else None)
        await self.desk.open_match(interaction, Challenge(terms, THE_HOUSE))
