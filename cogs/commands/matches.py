"""`/match`, and the buttons that every dice match has."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

import discord
from discord import Interaction, app_commands, ui

from bot.games.table import Move, Verb
from bot.model.commands import Accept, Command, Decline, Play, Ready, Rematch
from bot.model.match import Match, Phase
from bot.model.people import Person
from bot.records.build import copy_for
from bot.text import phrases
from bot.text.discord import replies as say
from bot.text.discord.boards import versus
from bot.text.narrator import narrate
from cogs.commands.base import BaseCog, PressHandler
from cogs.delivery.api import best_effort
from cogs.responder import origin_of, reply_privately, send_record_file
from cogs.views.markdown import name
from cogs.views.match_panels import MatchAction
from cogs.views.panel import Press

_MOST_LISTED = 6
_SECONDS_TO_BRING_BACK = 5
_ANSWERS: dict[str, Callable[..., Command]] = {
    **{verb: partial(Play, Move(verb)) for verb in Verb},
    MatchAction.ACCEPT: Accept,
    MatchAction.DECLINE: Decline,
    MatchAction.CANCEL: Decline,
    MatchAction.READY: Ready,
}
_LUCKY: dict[str, Callable[..., Command]] = {
    MatchAction.LUCKY_ACCEPT: Accept,
    MatchAction.LUCKY_READY: Ready,
    MatchAction.LUCKY_ROLL: _ANSWERS[Verb.THROW],
}


class MatchesCog(BaseCog):
    def presses(self) -> dict[str, PressHandler]:
        return {
            **dict.fromkeys(_ANSWERS, self._answer),
            **dict.fromkeys(_LUCKY, self._lucky),
            MatchAction.REMATCH: self._rematch,
            MatchAction.DOWNLOAD: self._download,
        }

    @app_commands.command()
    async def match(self, interaction: Interaction) -> None:
        origin = origin_of(interaction)
        await interaction.response.defer(ephemeral=True, thinking=True)
        live = await self.house.views.matches.live_naming(origin.person)
        here = [each for each in live if each.place.league == origin.place.league]
        here.sort(key=lambda each: (each.is_solo, not each.is_waiting_for(origin.person)))
        lines = await asyncio.gather(*(self._listed(m, origin.person) for m in here[:_MOST_LISTED]))
        if len(here) > _MOST_LISTED:
            lines.append(say.AND_MORE.format(count=len(here) - _MOST_LISTED))
        await reply_privately(interaction, "\n".join(lines) or say.NO_MATCHES)

    async def _listed(self, match: Match, reader: Person) -> str:
        """Bring back a match's board, and say where it is or why it is not."""
        who = phrases.invitation(match, name)
        if match.phase is not Phase.CHALLENGE:
            who = versus(*(name(each.person) for each in match.players))
        what = f"**{phrases.round_of(match)}{narrate(match, name).title()}**, {who}"
        url, limit = None, asyncio.timeout(_SECONDS_TO_BRING_BACK)
        with best_effort():
            async with limit:
                url = await self.responder.messages.bring_back(match)
        if limit.expired():
            return say.MATCH_TIMED_OUT.format(what=what)
        if url and match.is_waiting_for(reader):
            return say.MATCH_AWAITS_YOU.format(what=what, url=url)
        if url:
            return say.MATCH_AWAITS_OTHER.format(what=what, url=url)
        if match.phase is Phase.CHALLENGE:
            return say.CHALLENGE_GONE.format(what=what)
        return say.BOARD_REFUSED.format(what=what)

    async def _answer(self, interaction: Interaction, press: Press) -> None:
        await self.responder.submit(interaction, _ANSWERS[press.action](**_aim(press)))

    async def _rematch(self, interaction: Interaction, press: Press) -> None:
        await self.responder.open_match(interaction, Rematch(match_id=press.subject))

    async def _lucky(self, interaction: Interaction, press: Press) -> None:
        """Ask for the phrase on a press, and use it when the modal comes back."""
        if interaction.type is discord.InteractionType.component:
            await interaction.response.send_modal(_phrase_modal(press))
            return
        data: Any = interaction.data
        phrase = data["components"][0]["component"]["value"]
        await self.responder.submit(interaction, _LUCKY[press.action](phrase, **_aim(press)))

    async def _download(self, interaction: Interaction, press: Press) -> None:
        match = await self.house.views.matches.get(press.subject)
        record = await self.house.views.records.get(press.subject)
        if match is None or record is None:
            await reply_privately(interaction, say.RECORD_GONE)
            return
        seat = match.seat_of(origin_of(interaction).person)
        words = say.YOUR_RECORD if seat else say.SEAT_1_RECORD
        await send_record_file(
            interaction, words, copy_for(record, seat or 1), f"{match.game.name}-{match.id}"
        )


def _aim(press: Press) -> dict[str, Any]:
    return {"match_id": press.subject, "seen_move": press.move}


def _phrase_modal(press: Press) -> ui.Modal:
    box: ui.TextInput[Any] = ui.TextInput(custom_id="phrase", max_length=200)
    modal = ui.Modal(title=say.PHRASE_TITLE, custom_id=press.custom_id)
    modal.add_item(ui.Label(text=say.PHRASE_LABEL, description=say.PHRASE_HINT, component=box))
    # As with buttons, the answer is routed by its id, so it survives a restart.
    modal.stop()
    return modal
