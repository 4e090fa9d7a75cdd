"""`/tournament`, and its buttons."""

import asyncio
import io
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeAlias

import discord
from discord import Interaction, User, app_commands
from discord.app_commands import Choice, Range

from bot.games.brackets import Format
from bot.games.registry import GAMES
from bot.games.table import Terms
from bot.house import House
from bot.model import tournaments as model
from bot.model.tournaments import Options
from bot.parsing.arena_length import take_minutes
from bot.parsing.times import suggest_zones
from bot.pictures.bracket import picture_of
from bot.text import brackets as told
from bot.text.discord import boards
from bot.text.discord import replies as say
from bot.text.names import in_text
from bot.text.narrator import narrate_terms
from cogs.commands.base import PressHandler, Target, choices
from cogs.commands.refereeing import RefereeingCog
from cogs.delivery.api import best_effort
from cogs.delivery.notifications import worded
from cogs.permissions import missing, missing_to_play
from cogs.responder import origin_of, person_of, replace_question, reply_privately, show_privately
from cogs.server_choices import choices_of, why_barred
from cogs.views import tournament_panels
from cogs.views.markdown import fits, name
from cogs.views.panel import Press
from cogs.views.tournament_panels import TournamentAction

_Number: TypeAlias = Range[int, 1, 999_999_999]
_Name: TypeAlias = Range[str, 1, model.LONGEST_NAME]
_Text: TypeAlias = Range[str, 1, 200]
_Rounds: TypeAlias = Range[int, 1, 15]
_Minutes: TypeAlias = Range[int, 1, 240]
_SECONDS_TO_ANSWER = 1.5
_ENTRIES = {
    TournamentAction.JOIN: model.Join,
    TournamentAction.LEAVE: model.Leave,
    TournamentAction.CHECK_IN: model.CheckIn,
}
_ENDINGS: dict[TournamentAction, Callable[..., model.TournamentCommand]] = {
    TournamentAction.END: partial(model.EndTournament, is_confirmed=True),
    TournamentAction.SKIP: model.SkipTournament,
}
_with_choices = app_commands.choices(
    game=choices(GAMES, lambda key: narrate_terms(Terms(key, 50)).title().split()[0]),
    format=[Choice(name=name, value=key.value) for key, name in told.FORMATS.items()],
)
_with_lengths = app_commands.choices(
    best_of=[Choice(name=str(each), value=each) for each in model.BEST_OF]
)


async def _zones(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return choices(suggest_zones(typed, 25))


class TournamentsCog(RefereeingCog):
    group = RefereeingCog.group

    def presses(self) -> dict[str, PressHandler]:
        return {
            **dict.fromkeys(_ENTRIES, self._enter),
            **dict.fromkeys(_ENDINGS, self._end),
            TournamentAction.KEEP: self._keep,
            TournamentAction.AS_TEXT: self._as_text,
        }

    @group.command()
    @_with_choices
    @_with_lengths
    @app_commands.autocomplete(timezone=_zones)
    async def create(
        self,
        interaction: Interaction,
        when: _Text,
        timezone: _Text | None = None,
        game: str | None = None,
        format: str | None = None,
        target: Target | None = None,
        best_of: int | None = None,
        channel: discord.TextChannel | None = None,
        ping_role: discord.Role | None = None,
        cap: Range[int, 2, 256] | None = None,
        clock: _Text | None = None,
        rounds: _Rounds | None = None,
        minutes: _Minutes | None = None,
        name: _Name | None = None,
    ) -> None:
        if obstacle := await _obstacle(self.house, interaction, channel, ping_role):
            await reply_privately(interaction, obstacle)
            return
        form = Format(format) if format else None
        options = Options(
            when, timezone, game, target, form, best_of, cap, *_ids(channel, ping_role), clock=clock
        )
        options = _with_length(options, rounds, minutes, is_arena=form is Format.ARENA)
        await self.responder.submit_slowly(
            interaction, model.CreateTournament(replace(options, name=name))
        )

    @group.command()
    @_with_choices
    @_with_lengths
    @app_commands.autocomplete(timezone=_zones)
    async def edit(
        self,
        interaction: Interaction,
        number: _Number | None = None,
        when: _Text | None = None,
        timezone: _Text | None = None,
        game: str | None = None,
        format: str | None = None,
        target: Target | None = None,
        best_of: int | None = None,
        channel: discord.TextChannel | None = None,
        ping_role: discord.Role | None = None,
        no_ping: bool = False,
        cap: Range[int, 2, 256] | None = None,
        clock: _Text | None = None,
        rounds: _Rounds | None = None,
        minutes: _Minutes | None = None,
        name: _Name | None = None,
        no_name: bool = False,
    ) -> None:
        if (channel or ping_role) and (
            obstacle := await _obstacle(self.house, interaction, channel, ping_role)
        ):
            await reply_privately(interaction, obstacle)
            return
        form, (where, role) = Format(format) if format else None, _ids(channel, ping_role)
        options = Options(
            when,
            timezone,
            game,
            target,
            form,
            best_of,
            cap,
            where,
            "" if no_ping else role,
            clock=clock,
        )
        options = _with_length(options, rounds, minutes, is_arena=form in (None, Format.ARENA))
        options = replace(options, name="" if no_name else name)
        command = model.EditTournament(options, number=number)
        await self.responder.submit_slowly(interaction, command)

    @group.command()
    async def join(
        self, interaction: Interaction, number: _Number | None = None, every_date: bool = False
    ) -> None:
        command = model.JoinSeries if every_date else model.Join
        await self.responder.submit(interaction, command(number=number))

    @group.command()
    async def leave(
        self, interaction: Interaction, number: _Number | None = None, every_date: bool = False
    ) -> None:
        command = model.LeaveSeries if every_date else model.Leave
        await self.responder.submit(interaction, command(number=number))

    @group.command()
    async def winners(self, interaction: Interaction, number: _Number | None = None) -> None:
        await self.responder.submit(interaction, model.ShowWinners(number=number))

    @group.command(name="list")
    async def list_all(self, interaction: Interaction) -> None:
        await self.responder.submit(interaction, model.ListTournaments())

    @group.command()
    async def bracket(self, interaction: Interaction, number: _Number | None = None) -> None:
        command = model.ShowBracket(number=number)
        news = (await self.house.handle(origin_of(interaction), command)).outcome
        if not isinstance(news, model.TournamentNews):
            await self.responder.tell(interaction, news)
            return
        tournament = news.tournament
        await interaction.response.defer(ephemeral=True, thinking=True)
        if tournament.bracket:
            picture = await picture_of(tournament, tournament.people, self.workers, news.reader)
            panel = tournament_panels.bracket(tournament, picture, reader=news.reader)
        else:
            panel = tournament_panels.sheet(tournament)
        await interaction.edit_original_response(**panel.to_edit())

    @group.command()
    async def start(self, interaction: Interaction, number: _Number | None = None) -> None:
        command = model.StartTournament(number=number)
        starting = asyncio.create_task(self.house.handle(origin_of(interaction), command))
        if not (await asyncio.wait([starting], timeout=_SECONDS_TO_ANSWER))[0]:
            await interaction.response.defer(ephemeral=True, thinking=True)
        await self.responder.tell(interaction, (await starting).outcome)

    @group.command()
    async def skip(self, interaction: Interaction, number: _Number | None = None) -> None:
        await self.responder.submit_slowly(interaction, model.SkipTournament(number=number))

    @group.command()
    async def end(self, interaction: Interaction, number: _Number | None = None) -> None:
        command = model.EndTournament(number=number, asks_first=True)
        news = (await self.house.handle(origin_of(interaction), command)).outcome
        if isinstance(news, model.TournamentNews) and news.event is model.Event.ABOUT_TO_END:
            question = tournament_panels.end_question(news, await worded(news, self.workers))
            await show_privately(interaction, question)
        else:
            await self.responder.tell_everyone(interaction, news)

    @group.command()
    async def drop(
        self, interaction: Interaction, player: User, number: _Number | None = None
    ) -> None:
        command = model.DropPlayer(person_of(player, interaction.client), number=number)
        await self.responder.submit_slowly(interaction, command)

    async def _enter(self, interaction: Interaction, press: Press) -> None:
        command = _ENTRIES[TournamentAction(press.action)](tournament_id=press.subject)
        await self.responder.submit(interaction, command)

    async def _end(self, interaction: Interaction, press: Press) -> None:
        command = _ENDINGS[TournamentAction(press.action)](tournament_id=press.subject)
        news = (await self.house.handle(origin_of(interaction), command)).outcome
        if not isinstance(news, model.TournamentNews):
            await self.responder.tell(interaction, news)
            return
        await replace_question(interaction, boards.DONE)
        is_barred = await why_barred(self.house, interaction) is not None
        with best_effort():
            await interaction.followup.send(await worded(news, self.workers), ephemeral=is_barred)

    async def _keep(self, interaction: Interaction, press: Press) -> None:
        await replace_question(interaction, boards.SCHEDULE_KEPT)

    async def _as_text(self, interaction: Interaction, press: Press) -> None:
        tournament = await self.house.views.tournaments.get(press.subject)
        if tournament is None or tournament.bracket is None:
            await reply_privately(interaction, say.BRACKET_GONE)
            return
        text = "\n".join(told.whole(tournament.bracket, list(map(name, tournament.people))))
        if fits(text):
            await reply_privately(interaction, text)
            return
        text = "\n".join(told.whole(tournament.bracket, list(map(in_text, tournament.people))))
        file = discord.File(io.BytesIO(text.encode()), f"tournament-{tournament.number}.txt")
        await interaction.response.send_message(file=file, ephemeral=True)


def _with_length(
    options: Options, rounds: int | None, minutes: int | None, is_arena: bool
) -> Options:
    """People also type an arena's length after its start."""
    typed, when = take_minutes(options.when or "", is_arena)
    return replace(options, when=when or None, rounds=rounds, minutes=minutes or typed)


def _ids(
    channel: discord.TextChannel | None, role: discord.Role | None
) -> tuple[str | None, str | None]:
    return str(channel.id) if channel else None, str(role.id) if role else None


async def _obstacle(
    house: House,
    interaction: Interaction,
    channel: discord.TextChannel | None,
    role: discord.Role | None,
) -> str | None:
    """Say what would keep the tournament from being announced, and how to mend it."""
    chosen = await choices_of(house, interaction.guild_id)
    if not chosen.allows(channel or interaction.channel):
        return chosen.pointer(interaction.guild)
    allowed, lacking = interaction.app_permissions, missing_to_play(interaction)
    if channel:
        assert isinstance(interaction.user, discord.Member)
        if not channel.permissions_for(interaction.user).send_messages:
            return say.YOU_CANNOT_POST.format(channel=channel.mention)
        allowed = channel.permissions_for(channel.guild.me)
        lacking = missing(allowed, "view_channel", "send_messages")
    if lacking:
        return say.CANNOT_RUN_TOURNAMENT.format(lacking=lacking)
    if role and role.is_default():
        return say.NO_PING_EVERYONE
    # An organiser must not borrow a right to ping from the bot.
    may_ping_any = allowed.mention_everyone and interaction.permissions.mention_everyone
    if role and not (role.mentionable or may_ping_any):
        return say.CANNOT_PING.format(role=role.mention)
    return None
