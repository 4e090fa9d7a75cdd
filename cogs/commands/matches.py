"""`/match`, and the buttons that every dice match has."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

import discord
from discord import ButtonStyle, Interaction, app_commands, ui

from bot.games.table import Move, Verb, other
from bot.model.commands import Accept, Command, Decline, Play, Ready, Rematch, ShowStatus
from bot.model.match import Match, Phase
from bot.model.people import Person
from bot.records.build import copy_for
from bot.text import fairness, phrases
from bot.text.discord import boards
from bot.text.discord import replies as say
from bot.text.narrator import narrate
from cogs.commands.base import BaseCog, PressHandler
from cogs.delivery.api import best_effort
from cogs.downloads import send_record
from cogs.responder import (
    origin_of,
    replace_question,
    reply_privately,
    show_privately,
)
from cogs.views.daisy_board import ASK_TO_RESIGN, ROLL_TO_20, ROLL_TO_POINTS
from cogs.views.markdown import code, escape, name, name_for
from cogs.views.match_panels import MatchAction
from cogs.views.panel import Button, Panel, Press, move_button

_MOST_LISTED = 6
_SECONDS_TO_BRING_BACK = 5
_RESIGN, _PLAY_ON = "resign-sure", "play-on"
_ANSWERS: dict[str, Callable[..., Command]] = {
    **{verb: partial(Play, Move(verb)) for verb in Verb},
    ROLL_TO_20: partial(Play, Move(Verb.ROLL_TO, ROLL_TO_POINTS)),
    MatchAction.ACCEPT: Accept,
    MatchAction.DECLINE: Decline,
    MatchAction.CANCEL: Decline,
    MatchAction.READY: Ready,
    MatchAction.REFRESH: ShowStatus,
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
            MatchAction.FAIRNESS: self._explain_dice,
            ASK_TO_RESIGN: self._ask_to_resign,
            _RESIGN: self._resign,
            _PLAY_ON: self._play_on,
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
        who = phrases.invitation(match, name_for(reader))
        if match.phase is not Phase.CHALLENGE:
            who = boards.versus(*(name(each.person) for each in match.players))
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

    async def _ask_to_resign(self, interaction: Interaction, press: Press) -> None:
        match = await self.house.views.matches.get(press.subject)
        seat = match.seat_of(origin_of(interaction).person) if match else None
        if not (match and seat and match.phase.is_live):
            # They have nothing to resign, and the house says why.
            await self.responder.submit(interaction, _ANSWERS[Verb.RESIGN](**_aim(press)))
            return
        answers = [
            Button(say.PLAY_ON, Press(_PLAY_ON, match.id)),
            Button(say.RESIGN_SURE, Press(_RESIGN, match.id), ButtonStyle.danger),
        ]
        winner = name(match.player(other(seat)).person)
        await show_privately(interaction, Panel(say.ASK_TO_RESIGN.format(winner=winner), [answers]))

    async def _resign(self, interaction: Interaction, press: Press) -> None:
        # It names no move, as the opponent may have moved while the question was open.
        resign = Play(Move(Verb.RESIGN), match_id=press.subject)
        await self.responder.submit_confirmed(interaction, resign, say.RESIGNED)

    async def _play_on(self, interaction: Interaction, press: Press) -> None:
        await replace_question(interaction, say.NOT_RESIGNED)

    async def _explain_dice(self, interaction: Interaction, press: Press) -> None:
        match = await self.house.views.matches.get(press.subject)
        if match is None or match.result is None:
            await reply_privately(interaction, say.RECORD_GONE)
            return
        steps = fairness.story(match, name_for(origin_of(interaction).person), code)
        if problem := match.result.verdict.problem:
            steps.append(say.WHAT_FAILED.format(problem=escape(problem)))
        text = "\n".join([f"### {boards.WAS_IT_FAIR}", "\n\n".join(steps)])
        download = move_button(match, boards.DOWNLOAD, MatchAction.DOWNLOAD)
        await show_privately(interaction, Panel(text, [[download]]))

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
        owner = name(match.player(1).person)
        words = say.YOUR_RECORD if seat else say.OTHERS_RECORD.format(player=owner)
        await send_record(
            self.responder,
            interaction,
            words,
            copy_for(record, seat or 1),
            f"{match.game.name}-{match.id}",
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
