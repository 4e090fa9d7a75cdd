"""`/match`, and the buttons that every dice match has."""

import asyncio
from typing import Any

import discord
from discord import app_commands, ui

from bot.games.table import Move, Verb
from bot.model.commands import Accept, Decline, Play, Ready, Rematch
from bot.model.match import Match, Phase
from bot.model.people import Person
from bot.records.build import copy_for
from bot.text import phrases
from bot.text.narrator import narrate
from cogs.commands.base import BaseCog, PressHandler
from cogs.convert import origin_of
from cogs.responder import reply_privately, send_record_file
from cogs.views.markdown import name
from cogs.views.match_panels import MatchAction
from cogs.views.panel import Press

_MOST_LISTED = 6


class MatchesCog(BaseCog):
    def presses(self) -> dict[str, PressHandler]:
        return {
            **dict.fromkeys(Verb, self._move),
            MatchAction.ACCEPT: self._accept,
            MatchAction.DECLINE: self._decline,
            MatchAction.CANCEL: self._decline,
            MatchAction.LUCKY_ACCEPT: self._lucky,
            MatchAction.LUCKY_ROLL: self._lucky,
            MatchAction.LUCKY_READY: self._lucky,
            MatchAction.READY: self._ready,
            MatchAction.REMATCH: self._rematch,
            MatchAction.DOWNLOAD: self._download,
        }

    @app_commands.command(description="Find your matches, and bring back a board that has gone")
    async def match(self, interaction: discord.Interaction) -> None:
        origin = origin_of(interaction)
        await interaction.response.defer(ephemeral=True, thinking=True)
        live = await self.house.views.matches.live_naming(origin.person)
        here = [each for each in live if each.place.league == origin.place.league]
        here.sort(key=lambda each: (each.is_solo, not each.is_waiting_for(origin.person)))
        urls = await asyncio.gather(*map(self.responder.bring_back, here[:_MOST_LISTED]))
        lines = [_listed(each, url, origin.person) for each, url in zip(here, urls, strict=False)]
        if len(here) > _MOST_LISTED:
            lines.append(f"…and {len(here) - _MOST_LISTED} more.")
        none = (
            "You have no dice match going here. `/daisy solo` starts one, "
            "and `/war play` shows your WAR game."
        )
        await reply_privately(interaction, "\n".join(lines) or none)

    async def _move(self, interaction: discord.Interaction, press: Press) -> None:
        move = Move(Verb(press.action))
        await self.responder.submit(interaction, Play(move, **_aim(press)))

    async def _accept(self, interaction: discord.Interaction, press: Press) -> None:
        await self.responder.submit(interaction, Accept(**_aim(press)))

    async def _ready(self, interaction: discord.Interaction, press: Press) -> None:
        await self.responder.submit(interaction, Ready(**_aim(press)))

    async def _decline(self, interaction: discord.Interaction, press: Press) -> None:
        await self.responder.submit(interaction, Decline(**_aim(press)))

    async def _rematch(self, interaction: discord.Interaction, press: Press) -> None:
        await self.responder.open_match(interaction, Rematch(match_id=press.subject))

    async def _lucky(self, interaction: discord.Interaction, press: Press) -> None:
        """Ask for the phrase on a press, and use it when the modal comes back."""
        if interaction.type is discord.InteractionType.component:
            await interaction.response.send_modal(_phrase_modal(press))
            return
        data: Any = interaction.data
        phrase = data["components"][0]["component"]["value"]
        if press.action == MatchAction.LUCKY_ACCEPT:
            await self.responder.submit(interaction, Accept(phrase, **_aim(press)))
        elif press.action == MatchAction.LUCKY_READY:
            await self.responder.submit(interaction, Ready(phrase, **_aim(press)))
        else:
            await self.responder.submit(interaction, Play(Move(Verb.THROW), phrase, **_aim(press)))

    async def _download(self, interaction: discord.Interaction, press: Press) -> None:
        tables = self.house.views
        match = await tables.matches.get(press.subject)
        record = await tables.records.get(press.subject)
        if match is None or record is None:
            await reply_privately(interaction, "I no longer have that record.")
            return
        seat = match.seat_of(origin_of(interaction).person)
        whose = "Your copy of the record." if seat else "Seat 1's copy of the record."
        await send_record_file(
            interaction, whose, copy_for(record, seat or 1), f"{match.game.name}-{match.id}"
        )


def _listed(match: Match, url: str | None, reader: Person) -> str:
    who = phrases.invitation(match, name)
    if match.phase is not Phase.CHALLENGE:
        who = " v ".join(name(each.person) for each in match.players)
    what = f"**{phrases.round_of(match)}{narrate(match, name).title()}**, {who}"
    if url:
        return (
            f"{what}: [{'your move' if match.is_waiting_for(reader) else 'see the board'}]({url})"
        )
    if match.phase is Phase.CHALLENGE:
        return f"{what}: its message is gone, so it will lapse. Challenge again."
    return (
        f"{what}: I can't post its board. Ask an admin to check my permissions. "
        "Nobody loses on time meanwhile."
    )


def _aim(press: Press) -> dict[str, Any]:
    return {"match_id": press.subject, "seen_move": press.move}


def _phrase_modal(press: Press) -> ui.Modal:
    modal = ui.Modal(title="Your lucky phrase", custom_id=press.custom_id)
    modal.add_item(
        ui.Label(
            text="Something new, that nobody could guess",
            description="It is mixed into every roll, so I can't pick the dice. It isn't stored.",
            component=ui.TextInput(custom_id="phrase", max_length=200),
        )
    )
    # As with buttons, the answer is routed by its id, so it survives a restart.
    modal.stop()
    return modal
