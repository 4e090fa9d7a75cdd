"""The slash commands of each dice game."""

from discord import Interaction, User, app_commands

from bot.games.analysis import analyse
from bot.games.daisy import Daisy
from bot.games.strategy import Level
from bot.games.table import Terms
from bot.model.commands import Challenge
from bot.model.people import THE_HOUSE
from bot.pictures.analysis_card import draw_analysis
from bot.pictures.frame import CardPlayer
from bot.text.analysis import tell_analysis
from bot.text.discord import replies as say
from bot.text.discord.commands import DESCRIPTIONS
from cogs.commands.base import BaseCog, PressHandler, Target, choices
from cogs.responder import person_of, reply_privately
from cogs.views.daisy_board import ANALYSIS
from cogs.views.markdown import name
from cogs.views.panel import Panel, Press


class DiceGamesCog(BaseCog):
    daisy = app_commands.Group(name="daisy", description=DESCRIPTIONS["daisy"])

    def presses(self) -> dict[str, PressHandler]:
        return {ANALYSIS: self._analyse}

    @daisy.command(name="challenge")
    async def daisy_challenge(
        self, interaction: Interaction, user: User | None = None, target: Target | None = None
    ) -> None:
        await self._challenge(interaction, Terms("daisy", target), user)

    @daisy.command(name="anyone")
    async def daisy_anyone(self, interaction: Interaction, target: Target | None = None) -> None:
        await self._anyone(interaction, Terms("daisy", target))

    @daisy.command(name="solo")
    @app_commands.choices(level=choices(Level))
    async def daisy_solo(
        self, interaction: Interaction, level: str | None = None, target: Target | None = None
    ) -> None:
        terms = Terms("daisy", target, Level(level) if level else None)
        await self.responder.open_match(interaction, Challenge(terms, THE_HOUSE))

    sevenup = app_commands.Group(name="sevenup", description=DESCRIPTIONS["sevenup"])

    @sevenup.command(name="challenge")
    async def sevenup_challenge(self, interaction: Interaction, user: User | None = None) -> None:
        await self._challenge(interaction, Terms("sevenup"), user)

    @sevenup.command(name="anyone")
    async def sevenup_anyone(self, interaction: Interaction) -> None:
        await self._anyone(interaction, Terms("sevenup"))

    @sevenup.command(name="solo")
    async def sevenup_solo(self, interaction: Interaction) -> None:
        await self.responder.open_match(interaction, Challenge(Terms("sevenup"), THE_HOUSE))

    async def _challenge(self, interaction: Interaction, terms: Terms, user: User | None) -> None:
        opponent = person_of(user, interaction.client) if user else None
        await self.responder.open_match(interaction, Challenge(terms, opponent))

    async def _anyone(self, interaction: Interaction, terms: Terms) -> None:
        await self.responder.open_match(interaction, Challenge(terms, None, takes_any_seat=True))

    async def _analyse(self, interaction: Interaction, press: Press) -> None:
        match = await self.house.views.matches.get(press.subject)
        if match is None or match.result is None or not isinstance(match.game, Daisy):
            await reply_privately(interaction, say.NO_ANALYSIS)
            return
        await interaction.response.defer(ephemeral=True, thinking=True)
        analysis = await self.workers.run(analyse, match.game)
        lines = tell_analysis(analysis, [name(each.person) for each in match.players])
        first, second = (CardPlayer(each.person, each.glaze) for each in match.players)
        card = await self.workers.run(draw_analysis, match.game, (first, second), match.id)
        panel = Panel("\n".join([say.ANALYSIS_HEADING, *lines]), picture=card)
        await interaction.edit_original_response(**panel.to_edit())
