"""`/settings`: a server's own choices."""

import discord
from discord import app_commands

from bot.model.commands import ChoosePublishing
from bot.model.people import Publishing
from cogs.commands.base import BaseCog

_CHOICES = {
    Publishing.ALL: "All results (unlinked players stay anonymous)",
    Publishing.LINKED: "Only results in which every player has linked",
    Publishing.NONE: "None",
}


class SettingsCog(BaseCog):
    @app_commands.command(description="Choose which of this server's results go to Bluesky")
    @app_commands.describe(publish="Leave this out to see the current choice")
    @app_commands.choices(
        publish=[app_commands.Choice(name=name, value=key.value) for key, name in _CHOICES.items()]
    )
    async def settings(self, interaction: discord.Interaction, publish: str | None = None) -> None:
        choice = Publishing(publish) if publish else None
        await self.responder.submit(interaction, ChoosePublishing(choice))
