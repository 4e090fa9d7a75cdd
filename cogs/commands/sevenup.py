"""`/sevenup`."""

import discord
from discord import app_commands

from bot.games.table import Terms
from bot.model.commands import Challenge
from bot.model.people import THE_HOUSE
from cogs.commands.base import BaseCog


class SevenUpCog(BaseCog):
    sevenup = app_commands.Group(name="sevenup", description="Roll two dice until they total 7")

    @sevenup.command(description="Challenge someone to Seven-Up, or leave the seat open")
    @app_commands.describe(user="Leave this out, and anyone may accept")
    async def challenge(
        self, interaction: discord.Interaction, user: discord.User | None = None
    ) -> None:
        await self.responder.challenge(interaction, Terms("sevenup"), user)

    @sevenup.command(description="Play Seven-Up with the bot")
    async def solo(self, interaction: discord.Interaction) -> None:
        await self.responder.open_match(interaction, Challenge(Terms("sevenup"), THE_HOUSE))
