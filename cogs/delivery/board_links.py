"""Showing whoever starts a match the way into its thread."""

import asyncio

from discord import Interaction

from bot.model.match import Match
from bot.text.discord import replies as say
from cogs.delivery.api import best_effort
from cogs.delivery.posted_messages import PostedMessages
from cogs.views.match_panels import board_link
from cogs.views.panel import Panel


class BoardLinks:
    """Follows an interaction's answer with a private link, once there is a board to link to.

    The answer itself cannot hold it, since the thread is made from that message. A restart loses
    a link that is owed, and the board's own mention still calls the player.
    """

    def __init__(self) -> None:
        self._owed: dict[str, Interaction] = {}
        self._sending: set[asyncio.Task[None]] = set()

    def promise(self, match: Match, interaction: Interaction) -> None:
        while self._owed and self._owed[oldest := next(iter(self._owed))].is_expired():
            del self._owed[oldest]
        self._owed[match.id] = interaction

    def send_owed(self, match: Match, posted: PostedMessages) -> None:
        interaction, url = self._owed.pop(match.id, None), posted.board_url(match)
        # A board in the same channel is already the next thing that they see.
        if interaction and url and match.phase.is_live and posted.room != interaction.channel_id:
            task = asyncio.create_task(_send(interaction, url))
            self._sending.add(task)
            task.add_done_callback(self._sending.discard)

    def close(self) -> None:
        for task in self._sending:
            task.cancel()


async def _send(interaction: Interaction, url: str) -> None:
    panel = Panel(say.BOARD_IS_READY, [[board_link(url)]])
    with best_effort():
        await interaction.followup.send(**panel.to_send(), ephemeral=True)
