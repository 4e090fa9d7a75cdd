"""A player's own choices."""

import discord
from discord import app_commands

from bot.games.glazes import GLAZES
from bot.model.commands import AskLinkCode, ChooseGlaze, Forget, UnlinkAccount
from bot.model.saving import KeepWar, Save
from cogs.commands.base import BaseCog, PressHandler
from cogs.views.match_panels import MatchAction
from cogs.views.panel import Button, Panel, Press

_SAVES = {
    "matches": Save(),
    "WAR": Save(is_for_war=True),
    "keep web": KeepWar(keeps_web=True),
    "keep bot": KeepWar(keeps_web=False),
}
_FORGET = "forget"
_FORGET_WARNING = (
    "This erases your history, ends your matches in progress, and deletes my Bluesky posts and "
    "records of your matches. It can't be undone."
)


class ProfileCog(BaseCog):
    def presses(self) -> dict[str, PressHandler]:
        return {_FORGET: self._forget, MatchAction.SAVE: self._save}

    @app_commands.command(description="Choose the colour of your dice")
    @app_commands.describe(glaze="Leave this out to see your glaze")
    @app_commands.choices(glaze=[app_commands.Choice(name=each, value=each) for each in GLAZES])
    async def glaze(self, interaction: discord.Interaction, glaze: str | None = None) -> None:
        await self.responder.submit(interaction, ChooseGlaze(glaze))

    @app_commands.command(description="Have your results published under your Bluesky handle")
    async def link(self, interaction: discord.Interaction) -> None:
        await self.responder.submit(interaction, AskLinkCode())

    @app_commands.command(description="Keep your records in your own Bluesky repo")
    @app_commands.describe(what="Your matches, your WAR state, or which of two WAR states to keep")
    @app_commands.choices(what=[app_commands.Choice(name=each, value=each) for each in _SAVES])
    async def save(self, interaction: discord.Interaction, what: str = "matches") -> None:
        await self.responder.submit(interaction, _SAVES[what])

    @app_commands.command(description="Go back to being anonymous on Bluesky")
    async def unlink(self, interaction: discord.Interaction) -> None:
        await self.responder.submit(interaction, UnlinkAccount())

    @app_commands.command(description="Erase everything that the bot keeps about you")
    async def forget(self, interaction: discord.Interaction) -> None:
        sure = Button("Forget me", Press(_FORGET, "me"), discord.ButtonStyle.danger)
        panel = Panel(_FORGET_WARNING, [[sure]])
        await interaction.response.send_message(**panel.to_send(), ephemeral=True)

    async def _save(self, interaction: discord.Interaction, press: Press) -> None:
        await self.responder.submit(interaction, Save())

    async def _forget(self, interaction: discord.Interaction, press: Press) -> None:
        await self.responder.submit(interaction, Forget())
