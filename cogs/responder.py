"""Takes an interaction to the house, and acknowledges it with a single call."""

from contextlib import suppress
from typing import assert_never

import discord
from discord import Interaction, User

from bot.errors import StoreFailedError
from bot.house import House, runs_out_at
from bot.logs import get_logger
from bot.model.commands import Command, Play
from bot.model.match import Match, Phase
from bot.model.outbox import RetryLaterError, UndeliverableError
from bot.model.outcomes import (
    AnalysisWanted,
    BoardCheck,
    CheckWanted,
    Help,
    MatchStatus,
    MatchUpdate,
    Nudge,
    Outcome,
    Refusal,
    Remark,
    Reported,
    SeatNews,
    Silence,
)
from bot.model.people import THE_HOUSE, Origin, Person, Place, Platform
from bot.model.ports import SingleFile, Workers
from bot.model.tournaments import CreateTournament, TournamentChanged, TournamentCommand
from bot.model.war import WarUpdate
from bot.text import refusals, remarks
from bot.text.discord import replies as say
from cogs.delivery.api import DiscordApi, best_effort, classified_errors, has_mark
from cogs.delivery.click_answers import ClickAnswers
from cogs.delivery.match_messages import MatchMessages
from cogs.delivery.notifications import worded
from cogs.delivery.posted_messages import Part
from cogs.permissions import invite_url, is_outsider
from cogs.server_choices import why_barred
from cogs.views import match_panels
from cogs.views.markdown import name, name_for
from cogs.views.panel import Panel

_log = get_logger(__name__)

# Boards are drawn by whoever asked for them. The rest answer no command that Discord has.
_Board = MatchUpdate | MatchStatus | WarUpdate
_NotTold = (
    _Board
    | TournamentChanged
    | Nudge
    | BoardCheck
    | CheckWanted
    | AnalysisWanted
    | Help
    | Silence
    | SeatNews
)


def person_of(user: User | discord.Member, client: discord.Client) -> Person:
    if client.user and user.id == client.user.id:
        return THE_HOUSE
    return Person(Platform.DISCORD, str(user.id), user.display_name, user.bot, user.name)


def origin_of(interaction: Interaction) -> Origin:
    place = Place(Platform.DISCORD, str(interaction.channel_id), str(interaction.guild_id or ""))
    person, allowed = person_of(interaction.user, interaction.client), interaction.permissions
    manages_events = allowed.manage_events or allowed.administrator
    pressed = str(interaction.message.id) if interaction.message else None
    return Origin(
        str(interaction.id),
        person,
        place,
        manages_events=manages_events,
        manages_server=allowed.manage_guild,
        pressed=pressed,
        is_in_thread=isinstance(interaction.channel, discord.Thread),
        pressed_sent_at=interaction.message.created_at if interaction.message else None,
    )


async def reply_privately(interaction: Interaction, words: str) -> None:
    """Answer so that only the person who acted sees it."""
    with best_effort():
        if interaction.response.is_done():
            await interaction.followup.send(words, ephemeral=True)
        else:
            await interaction.response.send_message(words, ephemeral=True)


async def show_privately(interaction: Interaction, panel: Panel) -> None:
    with best_effort():
        if interaction.response.is_done():
            await interaction.followup.send(**panel.to_send(), ephemeral=True)
        else:
            await interaction.response.send_message(**panel.to_send(), ephemeral=True)


async def replace_question(interaction: Interaction, words: str) -> None:
    """Answer in place of the private message that was pressed, whose buttons go."""
    with best_effort():
        await interaction.response.edit_message(**Panel(words).to_edit())


async def say_not_invited(interaction: Interaction) -> None:
    await reply_privately(
        interaction, say.NOT_INVITED.format(url=invite_url(interaction.application_id))
    )


async def report_failure(interaction: Interaction, error: BaseException) -> None:
    if isinstance(error, StoreFailedError):
        _log.error(str(error))
        words = say.STORE_FAILED
    else:
        _log.error("An interaction failed", exc_info=error)
        words = say.FAILED
    await reply_privately(interaction, words)


class Responder:
    """Submits a command, and answers its interaction with the outcome."""

    def __init__(
        self,
        house: House,
        api: DiscordApi,
        clicks: ClickAnswers,
        messages: MatchMessages,
        workers: Workers,
        single_file: SingleFile | None,
    ) -> None:
        self.house = house
        self._api = api
        self._clicks = clicks
        self.messages = messages
        self.workers = workers
        self.single_file = single_file

    async def open_match(self, interaction: Interaction, command: Command) -> None:
        """Submit a command that starts a match, unless its board could never be shown here."""
        if is_outsider(interaction):
            await say_not_invited(interaction)
        elif why := await why_barred(self.house, interaction, say.CANNOT_RUN_MATCH):
            await reply_privately(interaction, why)
        else:
            await self.submit(interaction, command)
            if isinstance(thread := interaction.channel, discord.Thread) and thread.archived:
                # For some people a rematch's buttons would be dead there.
                with best_effort():
                    await self._api.reopen(thread.id)

    async def may_post(self, interaction: Interaction) -> bool:
        """Say whether an answer may be shown to all here. If not, the person has been told why."""
        if why := await why_barred(self.house, interaction):
            await reply_privately(interaction, why)
        return why is None

    async def submit(self, interaction: Interaction, command: Command) -> None:
        receipt = await self.house.handle(origin_of(interaction), command)
        match receipt.outcome:
            case MatchUpdate(match) if match.move and interaction.message is None:
                # A command has taken an open seat, whose own message the outbox brings up to date.
                assert receipt.entry_id is not None
                waiting = name(match.player(1).person)
                await reply_privately(interaction, say.PAIRED.format(name=waiting))
                self.messages.links.promise(match, interaction)
                await self._note_answer(receipt.entry_id, match, None, None)
            case MatchUpdate(match) | MatchStatus(match):
                is_new = receipt.entry_id is not None and match.move == 0
                is_move = isinstance(command, Play)
                part, message_id = await self._show(interaction, match, is_new, is_move)
                if receipt.entry_id is not None:
                    if part == "match" and match.phase in (Phase.SOLO, Phase.BEACON, Phase.PLAYING):
                        self.messages.links.promise(match, interaction)
                    await self._note_answer(receipt.entry_id, match, part, message_id)
                else:
                    with suppress(StoreFailedError):
                        await self.messages.answered_without_news(match, part)
            case outcome:
                await self.tell(interaction, outcome)

    async def submit_confirmed(self, interaction: Interaction, command: Command, done: str) -> None:
        """Submit the yes to a private question. The answer replaces it, and the board follows."""
        receipt = await self.house.handle(origin_of(interaction), command)
        match receipt.outcome:
            case MatchUpdate(match) if receipt.entry_id is not None:
                await replace_question(interaction, done)
                await self._note_answer(receipt.entry_id, match, None, None)
            case MatchStatus():
                await replace_question(interaction, say.MATCH_IS_OVER)
            case outcome:
                await self.tell(interaction, outcome)

    async def _note_answer(
        self, entry_id: int, match: Match, part: Part | None, message_id: int | None
    ) -> None:
        # The move stands. At worst the outbox shows it again.
        with suppress(StoreFailedError):
            await self.messages.answered(entry_id, match, part, message_id)

    async def submit_slowly(self, interaction: Interaction, command: Command) -> None:
        """Submit a command whose answer may take longer than Discord waits, and is for all."""
        # An event has a channel of its own, and may be run from any other.
        is_organising = isinstance(command, CreateTournament | TournamentCommand)
        if not (is_organising or await self.may_post(interaction)):
            return
        receipt = await self.house.handle(origin_of(interaction), command)
        await self.tell_everyone(interaction, receipt.outcome)

    async def tell_everyone(self, interaction: Interaction, outcome: Outcome) -> None:
        """Where the bot is barred, tell only whoever asked."""
        if not isinstance(outcome, Reported):
            await self.tell(interaction, outcome)
            return
        is_barred = await why_barred(self.house, interaction) is not None
        with best_effort():
            await interaction.response.defer(thinking=True, ephemeral=is_barred)
            await interaction.edit_original_response(content=await worded(outcome, self.workers))

    async def tell(self, interaction: Interaction, outcome: Outcome) -> None:
        if isinstance(outcome, Refusal):
            reader = person_of(interaction.user, interaction.client)
            cause = refusals.cause(outcome, name_for(reader), has_slash_commands=True)
            await reply_privately(interaction, cause)
        elif isinstance(outcome, Remark):
            await reply_privately(interaction, remarks.remark(outcome))
        elif isinstance(outcome, Reported):
            await reply_privately(interaction, await worded(outcome, self.workers))
        elif not isinstance(outcome, _NotTold):
            assert_never(outcome)

    async def _show(
        self, interaction: Interaction, match: Match, is_new: bool, is_move: bool
    ) -> tuple[Part | None, int | None]:
        """Answer with the match's new header, or by redrawing the message that was pressed."""
        clocks = self.house.settings.discord
        try:
            with classified_errors():
                if is_new:
                    panel = match_panels.header(match, clocks)
                    answer = await interaction.response.send_message(**panel.to_send())
                    return "match", answer.message_id
                assert interaction.message is not None
                pressed = interaction.message
                is_header = not is_move and has_mark(pressed, match_panels.mark(match, "match"))
                part: Part = "match" if is_header else "board"
                if is_header:
                    panel = match_panels.header(match, clocks)
                else:
                    runs_out = await runs_out_at(self.house.views, match, self.house.clock())
                    panel = match_panels.board(match, clocks, runs_out)
                mentioned = [str(each.id) for each in pressed.mentions]
                panel = await self._api.without_muted(panel, mentioned)
                await self._clicks.redraw(interaction, panel)
                return part, pressed.id
        except (UndeliverableError, RetryLaterError) as error:
            _log.warning("An answer was not taken", match=match.id, cause=str(error))
            return None, None
