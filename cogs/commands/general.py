"""`/help`, and the choices of a player."""

import discord
from discord import Interaction, app_commands

from bot.games.glazes import GLAZES
from bot.model.commands import (
    FIRST_GAME,
    AskLinkCode,
    Challenge,
    ChooseGlaze,
    Forget,
    UnlinkAccount,
)
from bot.model.people import THE_HOUSE
from bot.model.saving import KeepWar, Save
from bot.text.discord import help as help_text
from bot.text.discord import replies as say
from cogs.commands.base import BaseCog, PressHandler, choices
from cogs.responder import show_privately
from cogs.views.match_panels import MatchAction
from cogs.views.panel import Button, Panel, Press

_SAVES = {
    "matches": Save(),
    "WAR": Save(is_for_war=True),
    "keep web": KeepWar(keeps_web=True),
    "keep bot": KeepWar(keeps_web=False),
}
_FORGET, _PLAY = "forget", "play"


class GeneralCog(BaseCog):
    def presses(self) -> dict[str, PressHandler]:
        return {_FORGET: self._forget, _PLAY: self._play, MatchAction.SAVE: self._save}

    @app_commands.command()
    @app_commands.choices(glaze=choices(GLAZES))
    async def glaze(self, interaction: Interaction, glaze: str | None = None) -> None:
        await self.responder.submit(interaction, ChooseGlaze(glaze))

    @app_commands.command()
    async def link(self, interaction: Interaction) -> None:
        await self.responder.submit(interaction, AskLinkCode())

    @app_commands.command()
    @app_commands.choices(what=choices(_SAVES))
    async def save(self, interaction: Interaction, what: str = "matches") -> None:
        await self.responder.submit(interaction, _SAVES[what])

    @app_commands.command()
    async def unlink(self, interaction: Interaction) -> None:
        await self.responder.submit(interaction, UnlinkAccount())

    @app_commands.command()
    async def forget(self, interaction: Interaction) -> None:
        sure = Button(say.FORGET_ME, Press(_FORGET, "me"), discord.ButtonStyle.danger)
        settings = self.house.settings
        warning = say.forget_warning(settings.bluesky.is_on or settings.web.can_sign_in)
        await show_privately(interaction, Panel(warning, [[sure]]))

    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        play = Button(help_text.PLAY, Press(_PLAY, "first"), discord.ButtonStyle.primary)
        rest = help_text.the_rest(self.house.settings)
        await show_privately(interaction, Panel(help_text.introduction(), [[play]], rest))

    async def _play(self, interaction: Interaction, press: Press) -> None:
        await self.responder.open_match(interaction, Challenge(FIRST_GAME, THE_HOUSE))

    async def _save(self, interaction: Interaction, press: Press) -> None:
        await self.responder.submit(interaction, Save())

    async def _forget(self, interaction: Interaction, press: Press) -> None:
        await self.responder.submit(interaction, Forget())
