"""Takes an interaction to the house, and acknowledges it with a single call."""

import io
import json
from contextlib import suppress
from typing import Any

import discord

from bot.errors import StoreFailedError
from bot.games.table import Terms
from bot.house import House
from bot.logs import get_logger
from bot.model.commands import Challenge, Command
from bot.model.match import Match
from bot.model.outbox import RetryLaterError, UndeliverableError
from bot.model.outcomes import MatchStatus, MatchUpdate, Outcome, Refusal, Remark, Reported
from bot.model.ports import Workers
from bot.text import refusals, remarks
from cogs.convert import origin_of, person_of
from cogs.delivery.api import classified_errors
from cogs.delivery.match_messages import MatchMessages
from cogs.delivery.notifications import worded
from cogs.delivery.posted_messages import Part
from cogs.permissions import invite_link, is_outsider, missing_to_play
from cogs.views.markdown import name

_log = get_logger(__name__)


async def reply_privately(interaction: discord.Interaction, words: str) -> None:
    """Answer so that only the person who acted sees it."""
    with suppress(UndeliverableError, RetryLaterError), classified_errors():
        if interaction.response.is_done():
            await interaction.followup.send(words, ephemeral=True)
        else:
            await interaction.response.send_message(words, ephemeral=True)


async def say_not_invited(interaction: discord.Interaction) -> None:
    await reply_privately(
        interaction,
        "My commands are here, but I'm not a member of this server, so I can't run a game. "
        f"An admin can [invite me](<{invite_link(interaction.application_id)}>).",
    )


async def send_record_file(
    interaction: discord.Interaction, whose: str, record: dict[str, Any], file_name: str
) -> None:
    text = json.dumps(record, indent=1, ensure_ascii=False)
    await interaction.response.send_message(
        f"{whose} Anyone can check it with `/verify` or `daisychain verify`.",
        file=discord.File(io.BytesIO(text.encode()), f"{file_name}.json"),
        ephemeral=True,
    )


async def report_failure(interaction: discord.Interaction, error: BaseException) -> None:
    if isinstance(error, StoreFailedError):
        _log.error(str(error))
        words = "I can't save anything just now, so that was not played. Try again in a moment."
    else:
        _log.error("An interaction failed", exc_info=error)
        words = "Something went wrong on my side. Please try again."
    await reply_privately(interaction, words)


class Responder:
    def __init__(self, house: House, messages: MatchMessages, workers: Workers) -> None:
        self._house = house
        self._messages = messages
        self._workers = workers

    async def challenge(
        self, interaction: discord.Interaction, terms: Terms, user: discord.User | None
    ) -> None:
        opponent = person_of(user, interaction.client) if user else None
        await self.open_match(interaction, Challenge(terms, opponent))

    async def open_match(self, interaction: discord.Interaction, command: Command) -> None:
        """Submit a command that starts a match, unless its board could never be shown here."""
        if is_outsider(interaction):
            await say_not_invited(interaction)
        elif missing := missing_to_play(interaction):
            await reply_privately(
                interaction, f"I can't run a match here. Ask an admin for: {missing}."
            )
        else:
            await self.submit(interaction, command)

    async def submit(self, interaction: discord.Interaction, command: Command) -> None:
        receipt = await self._house.handle(origin_of(interaction), command)
        match receipt.outcome:
            case MatchUpdate(match) | MatchStatus(match):
                is_new = receipt.entry_id is not None and match.move == 0
                part, message_id = await self._show(interaction, match, is_new)
                if receipt.entry_id is not None:
                    await self._note(receipt.entry_id, match, part, message_id)
            case outcome:
                await self.tell(interaction, outcome)

    async def submit_slowly(self, interaction: discord.Interaction, command: Command) -> None:
        """Submit a command whose answer may take longer than Discord waits, and is for all."""
        outcome = (await self._house.handle(origin_of(interaction), command)).outcome
        if not isinstance(outcome, Reported):
            await self.tell(interaction, outcome)
            return
        with suppress(UndeliverableError, RetryLaterError), classified_errors():
            await interaction.response.defer(thinking=True)
            await interaction.edit_original_response(content=await worded(outcome, self._workers))

    async def bring_back(self, match: Match) -> str | None:
        """Return the address of a match's board, or None if it cannot be shown."""
        with suppress(UndeliverableError, RetryLaterError), classified_errors():
            return await self._messages.bring_back(match)
        return None

    async def tell(self, interaction: discord.Interaction, outcome: Outcome) -> None:
        if isinstance(outcome, Refusal):
            await reply_privately(interaction, refusals.cause(outcome, name))
        elif isinstance(outcome, Remark):
            await reply_privately(interaction, remarks.remark(outcome))
        elif isinstance(outcome, Reported):
            await reply_privately(interaction, await worded(outcome, self._workers))

    async def _note(
        self, entry_id: int, match: Match, part: Part | None, message_id: int | None
    ) -> None:
        # The move stands and has been shown. At worst the outbox shows it again.
        with suppress(StoreFailedError):
            await self._messages.answered(entry_id, match, part, message_id)

    async def _show(
        self, interaction: discord.Interaction, match: Match, is_new: bool
    ) -> tuple[Part | None, int | None]:
        """Answer with the match's new header, or by redrawing the message that was pressed."""
        try:
            with classified_errors():
                if is_new:
                    panel = self._messages.panel("match", match)
                    answer = await interaction.response.send_message(**panel.to_send())
                    return "match", answer.message_id
                assert interaction.message is not None
                pressed = interaction.message
                part = self._messages.part_of(pressed, match)
                await interaction.response.edit_message(
                    **self._messages.panel(part, match).to_edit()
                )
                return part, pressed.id
        except (UndeliverableError, RetryLaterError) as error:
            _log.warning("An answer was not taken", match=match.id, cause=str(error))
            return None, None
