"""`/daily`, and the buttons of the daily game."""

from typing import Any

from discord import Interaction, InteractionType, app_commands

from bot.house import daily_result, daily_standings, has_shared_daily
from bot.model import daily as model
from bot.model.commands import Command
from bot.parsing.daily import read_numbers
from bot.text.discord import daily as say
from cogs.commands.base import BaseCog, PressHandler
from cogs.delivery.api import best_effort
from cogs.responder import origin_of, reply_privately, show_privately
from cogs.views import daily_panels
from cogs.views.daily_panels import DailyAction
from cogs.views.panel import Press


class DailyCog(BaseCog):
    def presses(self) -> dict[str, PressHandler]:
        return {
            DailyAction.ENTER: self._enter,
            DailyAction.SHOW: self._show_status,
            DailyAction.SHARE: self._share,
            DailyAction.STANDINGS: self._show_standings,
            DailyAction.PAGE: self._show_standings,
        }

    @app_commands.command()
    async def daily(self, interaction: Interaction, numbers: str | None = None) -> None:
        await self._answer(interaction, _entry(numbers) if numbers else model.ShowDaily())

    async def _enter(self, interaction: Interaction, press: Press) -> None:
        """Ask for the numbers on a press, and enter them when the form comes back."""
        if interaction.type is InteractionType.component:
            with best_effort():
                await interaction.response.send_modal(daily_panels.entry_form())
            return
        data: Any = interaction.data
        await self._answer(interaction, _entry(data["components"][0]["component"]["value"]))

    async def _show_status(self, interaction: Interaction, press: Press) -> None:
        await self._answer(interaction, model.ShowDaily())

    async def _show_standings(self, interaction: Interaction, press: Press) -> None:
        period = model.DailyPeriod(press.subject)
        await self._answer(interaction, model.ShowDailyStandings(period, press.move))

    async def _share(self, interaction: Interaction, press: Press) -> None:
        origin = origin_of(interaction)
        person = origin.person
        if await has_shared_daily(self.house.views, origin, press.move):
            await reply_privately(interaction, say.ALREADY_SHARED)
        elif (result := await daily_result(self.house.views, person, press.move)) is None:
            await reply_privately(interaction, say.RESULT_GONE)
        elif await self.responder.may_post(interaction):
            panel = daily_panels.shared(person, result)
            with best_effort():
                await interaction.response.send_message(**panel.to_send())
                await self.house.reports.daily_shared(origin, press.move)

    async def _answer(self, interaction: Interaction, command: Command) -> None:
        """Answer privately, in place of the message that was pressed if that is private too."""
        origin, site = origin_of(interaction), self.house.settings.web.public_url
        match outcome := (await self.house.handle(origin, command)).outcome:
            case model.DailyStatus():
                panel = daily_panels.status(outcome, site)
            case model.DailyEntered(status, is_change):
                panel = daily_panels.status(status, site, is_change)
            case model.DailyStandingsWanted(period, page):
                table = await daily_standings(
                    self.house.views, period, server=origin.place, reader=origin.person, page=page
                )
                panel = daily_panels.standings(table)
            case _:
                await self.responder.tell(interaction, outcome)
                return
        if interaction.message and interaction.message.flags.ephemeral:
            with best_effort():
                await interaction.response.edit_message(**panel.to_edit())
        else:
            await show_privately(interaction, panel)


def _entry(typed: str) -> model.EnterDaily:
    return model.EnterDaily(read_numbers(typed) or ())
