"""A player's own choices."""

import discord
from discord import app_commands

from bot.games.glazes import GLAZES
from bot.model.commands import AskLinkCode, ChooseGlaze, Forget, Unlink
from cogs.base import Feature, PressHandler
from cogs.panel import Button, Panel, Press

_FORGET = "forget"
_FORGET_WARNING = (
    "This erases your history, ends your matches in progress, and deletes my Bluesky posts and "
    "records of your matches. It can't be undone."
)


class Profile(Feature):
    def presses(self) -> dict[str, PressHandler]:
        return {_FORGET: self._forget}

    @app_commands.command(description="Choose the colour of your dice")
    @app_commands.describe(glaze="Leave this out to see your glaze")
    @app_commands.choices(glaze=[app_commands.Choice(name=each, value=each) for each in GLAZES])
    async def glaze(self, interaction: discord.Interaction, glaze: str | None = None) -> None:
        await self.desk.submit(interaction, ChooseGlaze(glaze))

    @app_commands.command(description="Have your results published under your Bluesky handle")
    async def link(self, interaction: discord.Interaction) -> None:
        await self.desk.submit(interaction, AskLinkCode())

    @app_commands.command(description="Go back to being anonymous on Bluesky")
    async def unlink(self, interaction: discord.Interaction) -> None:
        await self.desk.submit(interaction, Unlink())

    @app_commands.command(description="Erase everything that the bot keeps about you")
    async def forget(self, interaction: discord.Interaction) -> None:
        sure = Button("Forget me", Press(_FORGET, "me"), discord.ButtonStyle.danger)
        panel = Panel(_FORGET_WARNING, [[sure]])
        await interaction.response.send_message(**panel.to_send(), ephemeral=True)

    async def _forget(self, interaction: discord.Interaction, press: Press) -> None:
        await self.desk.submit(interaction, Forget())
