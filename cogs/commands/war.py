"""`/war`."""

from contextlib import suppress

from discord import Interaction, app_commands

from bot.errors import StoreFailedError
from bot.model import war
from bot.model.commands import Command
from bot.parsing.proposals import read_changes
from bot.parsing.war import read_ask
from bot.pictures.war_card import draw_war
from bot.records.war.write import write_state
from bot.text.discord import replies as say
from bot.text.discord.commands import DESCRIPTIONS
from cogs.commands.base import BaseCog, PressHandler
from cogs.delivery.api import best_effort
from cogs.responder import origin_of, reply_privately, send_record_file
from cogs.views import war_board
from cogs.views.panel import Press

_Number = app_commands.Range[int, 0, 999_999_999]


class WarCog(BaseCog):
    group = app_commands.Group(name="war", description=DESCRIPTIONS["war"])

    def presses(self) -> dict[str, PressHandler]:
        return {
            **dict.fromkeys(war_board.FLIPS, self._flip),
            war_board.AGAIN: self._again,
            war_board.DOWNLOAD: self._download,
        }

    @group.command()
    async def play(
        self, interaction: Interaction, rules: app_commands.Range[str, 1, 500] | None = None
    ) -> None:
        await self._show(interaction, war.NewWar(read_changes(rules)) if rules else war.ShowWar())

    @group.command()
    async def rules(self, interaction: Interaction) -> None:
        await self.responder.submit(interaction, war.ShowRules())

    @group.command()
    async def propose(
        self, interaction: Interaction, change: app_commands.Range[str, 1, 500]
    ) -> None:
        await self.responder.submit_slowly(interaction, read_ask(change.strip()).command)

    @group.command()
    async def proposals(self, interaction: Interaction) -> None:
        await self.responder.submit(interaction, war.ShowProposals())

    @group.command()
    async def approve(self, interaction: Interaction, number: _Number) -> None:
        await self.responder.submit_slowly(interaction, war.Decide(number, is_approved=True))

    @group.command()
    async def reject(self, interaction: Interaction, number: _Number) -> None:
        await self.responder.submit(interaction, war.Decide(number, is_approved=False))

    @group.command()
    async def builds(self, interaction: Interaction) -> None:
        await self.responder.submit(interaction, war.ShowBuilds())

    @group.command()
    async def revert(self, interaction: Interaction, build: app_commands.Range[str, 1, 40]) -> None:
        asked = read_ask(text := f"revert {build.strip()}").command
        known = asked if isinstance(asked, war.Revert) else war.Revert(text, None)
        await self.responder.submit_slowly(interaction, known)

    async def _flip(self, interaction: Interaction, press: Press) -> None:
        command = war.FlipCards(war_board.FLIPS[press.action], press.subject, press.move)
        await self._show(interaction, command, in_place=True)

    async def _again(self, interaction: Interaction, press: Press) -> None:
        await self._show(interaction, war.ShowWar())

    async def _download(self, interaction: Interaction, press: Press) -> None:
        account = await self.house.views.accounts.find(origin_of(interaction).person)
        if state := account and await self.house.views.war_states.get(account.id):
            await send_record_file(interaction, say.YOUR_WAR_STATE, write_state(state), "war-state")
        else:
            await reply_privately(interaction, say.NO_WAR_YET)

    async def _show(
        self, interaction: Interaction, command: Command, in_place: bool = False
    ) -> None:
        receipt = await self.house.handle(origin_of(interaction), command)
        if not isinstance(update := receipt.outcome, war.WarUpdate):
            await self.responder.tell(interaction, update)
            return
        is_shown = False
        with best_effort():
            if in_place:
                await interaction.response.edit_message(**war_board.board(update).to_edit())
            else:
                await interaction.response.send_message(**war_board.board(update).to_send())
            is_shown = True
        # At worst the outbox shows it again.
        with suppress(StoreFailedError):
            await self.house.acknowledge(receipt, is_shown)
        if is_shown and update.result and interaction.app_permissions.attach_files:
            card = await self.workers.run(draw_war, update.game, update.person)
            with best_effort():
                await interaction.edit_original_response(**war_board.board(update, card).to_edit())
