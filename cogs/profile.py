"""A player's own choices."""

import discord
from discord import app_commands

from bot.games.glazes import GLAZES
from bot.model.commands import ChooseGlaze
from cogs.base import Feature


class Profile(Feature):
    @app_commands.command(description="Choose the colour of your dice")
    @app_commands.describe(glaze="Leave this out to see your glaze")
    @app_commands.choices(glaze=[app_commands.Choice(name=each, value=each) for each in GLAZES])
    async def glaze(self, interaction: discord.Interaction, glaze: str | None = None) -> None:
        await self.desk.submit(interaction, ChooseGlaze(glaze))
