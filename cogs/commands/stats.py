"""`/stats` and `/leaderboard`."""

import discord
from discord import app_commands

from bot.model.stats import ShowLeaderboard, ShowStats
from cogs.commands.base import BaseCog
from cogs.convert import person_of


class StatsCog(BaseCog):
    @app_commands.command(description="Show a rating, record and bests on this server")
    @app_commands.describe(user="Leave this out to see your own")
    async def stats(
        self, interaction: discord.Interaction, user: discord.User | None = None
    ) -> None:
        player = person_of(user, interaction.client) if user else None
        await self.responder.submit_slowly(interaction, ShowStats(player))

    @app_commands.command(description="Show this server's best Daisy players")
    async def leaderboard(self, interaction: discord.Interaction) -> None:
        await self.responder.submit_slowly(interaction, ShowLeaderboard())
