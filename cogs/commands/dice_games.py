"""`/daisy`."""

import discord
from discord import app_commands

from bot.games import daisy as rules
from bot.games.analysis import analyse
from bot.games.strategy import Level
from bot.games.table import Terms
from bot.model.commands import Challenge
from bot.model.people import THE_HOUSE
from bot.pictures.analysis_card import draw_analysis
from bot.pictures.frame import CardPlayer
from bot.text.analysis import tell_analysis
from cogs.commands.base import BaseCog, PressHandler
from cogs.responder import reply_privately
from cogs.views.daisy_board import ANALYSIS
from cogs.views.markdown import name
from cogs.views.panel import Panel, Press

_TARGET = "The score that wins, from 10 to 100"


class DaisyCog(BaseCog):
    daisy = app_commands.Group(name="daisy", description="A race with one die: roll, or bank")

    def presses(self) -> dict[str, PressHandler]:
        return {ANALYSIS: self._analyse}

    @daisy.command(description="Challenge someone to Daisy, or leave the seat open")
    @app_commands.describe(user="Leave this out, and anyone may accept", target=_TARGET)
    async def challenge(
        self,
        interaction: discord.Interaction,
        user: discord.User | None = None,
        target: app_commands.Range[int, 10, 100] | None = None,
    ) -> None:
        await self.responder.challenge(interaction, Terms("daisy", target), user)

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
        await self.responder.open_match(interaction, Challenge(terms, THE_HOUSE))

    async def _analyse(self, interaction: discord.Interaction, press: Press) -> None:
        match = await self.house.views.matches.get(press.subject)
        if match is None or match.result is None or not isinstance(match.game, rules.Daisy):
            await reply_privately(interaction, "Only a finished Daisy match has an analysis.")
            return
        await interaction.response.defer(ephemeral=True, thinking=True)
        analysis = await self.workers.run(analyse, match.game)
        lines = tell_analysis(analysis, [name(each.person) for each in match.players])
        first, second = (CardPlayer(each.name, each.glaze) for each in match.players)
        card = await self.workers.run(draw_analysis, match.game, (first, second), match.id)
        panel = Panel("\n".join(["### Analysis", *lines]), picture=card)
        await interaction.edit_original_response(**panel.to_edit())
