"""`/war`."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from discord import Interaction, app_commands

from bot.errors import StoreFailedError
from bot.model import war
from bot.model.commands import Command
from bot.model.outcomes import Reported
from bot.parsing.war import read_ask, read_own_rules
from bot.pictures.war_card import draw_war
from bot.records.check import check_play
from bot.records.war.state import WarState
from bot.records.war.write import write_state
from bot.text.discord import replies as say
from bot.text.discord.boards import WAS_IT_FAIR
from bot.text.discord.commands import DESCRIPTIONS, WHOSE_RULES
from bot.text.war import story
from cogs.commands.base import BaseCog, PressHandler, choices
from cogs.delivery.api import best_effort
from cogs.delivery.notifications import worded
from cogs.delivery.war_boards import report_promise
from cogs.downloads import send_record
from cogs.responder import (
    origin_of,
    replace_question,
    reply_privately,
    show_privately,
)
from cogs.views import war_board, war_rules
from cogs.views.markdown import code
from cogs.views.panel import Press, plain_view

_Number = app_commands.Range[int, 0, 999_999_999]


class WarCog(BaseCog):
    group = app_commands.Group(name="war", description=DESCRIPTIONS["war"])

    def presses(self) -> dict[str, PressHandler]:
        return {
            **dict.fromkeys(war_board.FLIPS, self._flip),
            war_board.REFRESH: self._refresh,
            war_board.AGAIN: self._again,
            war_board.DOWNLOAD: self._download,
            war_board.FAIR: self._explain_deal,
            war_rules.APPROVE: self._decide,
            war_rules.REJECT: self._decide,
            war_rules.PAGE: self._turn_page,
            war_rules.PROPOSE: self._confirm,
            war_rules.CANCEL: self._cancel,
            war_rules.OWN: self._choose,
            war_rules.FOLLOW: self._choose,
        }

    @group.command()
    async def play(
        self, interaction: Interaction, rules: app_commands.Range[str, 1, 500] | None = None
    ) -> None:
        await self._show(interaction, read_own_rules(rules) if rules else war.ShowWar())

    @group.command()
    async def rules(self, interaction: Interaction, house: bool = False) -> None:
        await self._list(interaction, war.ShowRules(is_for_house=house))

    @group.command()
    @app_commands.choices(follow=choices(WHOSE_RULES, WHOSE_RULES.__getitem__))
    async def server(self, interaction: Interaction, follow: str | None = None) -> None:
        if follow is None:
            await self._list(interaction, war.ShowRules())
        else:
            await self._announce(interaction, war.ChooseRules(is_own=follow == "own"))

    @group.command()
    async def propose(
        self, interaction: Interaction, change: app_commands.Range[str, 1, 500], house: bool = False
    ) -> None:
        guess = read_ask(change.strip())
        command = guess.command
        if isinstance(command, war.RulesCommand):
            command = replace(command, is_for_house=house)
        if not guess.is_sure and isinstance(command, war.Ask):
            await show_privately(interaction, war_rules.asking(command))
        else:
            await self._announce(interaction, command)

    @group.command()
    async def proposals(self, interaction: Interaction, house: bool = False) -> None:
        await self._list(interaction, war.ShowProposals(is_for_house=house))

    @group.command()
    async def wishes(self, interaction: Interaction, house: bool = False) -> None:
        await self._list(interaction, war.ShowProposals(is_wishes_only=True, is_for_house=house))

    @group.command()
    async def approve(self, interaction: Interaction, number: _Number | None = None) -> None:
        await self._announce(interaction, war.Decide(number, is_approved=True))

    @group.command()
    async def reject(self, interaction: Interaction, number: _Number | None = None) -> None:
        await self.responder.submit(interaction, war.Decide(number, is_approved=False))

    @group.command()
    async def builds(self, interaction: Interaction, house: bool = False) -> None:
        await self._list(interaction, war.ShowBuilds(is_for_house=house))

    @group.command()
    async def revert(
        self, interaction: Interaction, build: app_commands.Range[str, 1, 40], house: bool = False
    ) -> None:
        guess = read_ask(text := f"revert {build.strip()}")
        command = guess.command if isinstance(guess.command, war.Revert) else war.Revert(text, None)
        await self._announce(interaction, replace(command, is_for_house=house))

    @group.command()
    async def undo(self, interaction: Interaction, house: bool = False) -> None:
        await self._announce(interaction, war.Undo("undo", is_for_house=house))

    async def _announce(
        self, interaction: Interaction, command: Command, in_place: bool = False
    ) -> None:
        """Answer for all to see. The forecast may take longer than Discord waits."""
        if not (in_place or await self.responder.may_post(interaction)):
            return
        outcome = (await self.house.handle(origin_of(interaction), command)).outcome
        if not isinstance(outcome, Reported):
            await self.responder.tell(interaction, outcome)
            return
        with best_effort():
            await interaction.response.defer(thinking=not in_place)
            await interaction.edit_original_response(**await self._message(outcome))

    async def _list(
        self, interaction: Interaction, command: Command, in_place: bool = False
    ) -> None:
        outcome = (await self.house.handle(origin_of(interaction), command)).outcome
        if not isinstance(outcome, Reported):
            await self.responder.tell(interaction, outcome)
            return
        message = await self._message(outcome)
        with best_effort():
            if in_place:
                await interaction.response.edit_message(**message)
            else:
                await interaction.response.send_message(**message, ephemeral=True)

    async def _message(self, outcome: Reported) -> dict[str, Any]:
        words = await worded(outcome, self.workers)
        return {"content": words, "view": plain_view(war_rules.buttons(outcome))}

    async def _confirm(self, interaction: Interaction, press: Press) -> None:
        await self._announce(interaction, war_rules.asked(press))

    async def _choose(self, interaction: Interaction, press: Press) -> None:
        await self._announce(interaction, war_rules.choice(press))

    async def _cancel(self, interaction: Interaction, press: Press) -> None:
        await replace_question(interaction, say.NOT_PROPOSED)

    async def _turn_page(self, interaction: Interaction, press: Press) -> None:
        await self._list(interaction, war_rules.listing(press.subject, press.move), in_place=True)

    async def _decide(self, interaction: Interaction, press: Press) -> None:
        decision, listing = war_rules.decision(press)
        if listing is None:
            await self._announce(interaction, decision, in_place=True)
            return
        origin = origin_of(interaction)
        decided = (await self.house.handle(origin, decision)).outcome
        again = replace(origin, event_id=f"{origin.event_id} list")
        if isinstance(shown := (await self.house.handle(again, listing)).outcome, Reported):
            with best_effort():
                await interaction.response.edit_message(**await self._message(shown))
        await self.responder.tell(interaction, decided)

    async def _flip(self, interaction: Interaction, press: Press) -> None:
        command = war.FlipCards(war_board.FLIPS[press.action], press.subject, press.move)
        await self._show(interaction, command, in_place=True)

    async def _refresh(self, interaction: Interaction, press: Press) -> None:
        await self._show(interaction, war.WarStatus(press.subject), in_place=True)

    async def _again(self, interaction: Interaction, press: Press) -> None:
        await self._show(interaction, war.ShowWar())

    async def _download(self, interaction: Interaction, press: Press) -> None:
        if state := await self._finished(interaction, press):
            name = f"war-{press.subject}"
            await send_record(self.responder, interaction, say.WAR_RECORD, write_state(state), name)

    async def _explain_deal(self, interaction: Interaction, press: Press) -> None:
        if (state := await self._finished(interaction, press)) and state.last_result:
            verdict = check_play(write_state(state), self.house.settings.beacon.public_key)
            steps = story(state.last_result, verdict, code)
            await reply_privately(
                interaction, "\n".join([f"### {WAS_IT_FAIR}", "\n\n".join(steps)])
            )

    async def _finished(self, interaction: Interaction, press: Press) -> WarState | None:
        """Return the state as the board's game left it, or say that it has gone."""
        views = self.house.views
        account = await views.accounts.find(origin_of(interaction).person)
        own = await views.war_states.get(account.id) if account else None
        # A player's own state has their asks too, and may hold a game that was imported.
        if own and own.last_result and own.game and own.game.id == press.subject:
            return own
        if (state := await views.war_states.finished(press.subject)) is None:
            await reply_privately(interaction, say.WAR_GONE)
        return state

    async def _show(
        self, interaction: Interaction, command: Command, in_place: bool = False
    ) -> None:
        if not (in_place or await self.responder.may_post(interaction)):
            return
        receipt = await self.house.handle(origin_of(interaction), command)
        if not isinstance(update := receipt.outcome, war.WarUpdate):
            await self.responder.tell(interaction, update)
            return
        site, is_shown, sent = self.house.settings.web.public_url, False, None
        board = war_board.board(update, site=site)
        with best_effort():
            if in_place:
                await interaction.response.edit_message(**board.to_edit())
            else:
                sent = (await interaction.response.send_message(**board.to_send())).message_id
            is_shown = True
        # At worst the outbox shows it again.
        with suppress(StoreFailedError):
            if sent:
                await report_promise(self.house, update, sent)
            await self.house.acknowledge(receipt, is_shown)
        if is_shown and update.result and interaction.app_permissions.attach_files:
            card = await self.workers.run(draw_war, update.game, update.person)
            with best_effort():
                await interaction.edit_original_response(**replace(board, picture=card).to_edit())
