"""Answers a click with its board, in one request that asks for nothing back.

discord.py's `edit_message` has Discord send the whole message back, and parses it. It also takes
locks and traces for rate limits that answers do not have. Together that is a sixth of a click.
"""

import asyncio

import aiohttp
import discord
import msgspec
from discord import Interaction, InteractionResponseType, MessageFlags
from discord.http import Route, json_or_text
from yarl import URL

from cogs.delivery.rate_limits import RateLimits
from cogs.views.panel import Panel

_UPDATE = InteractionResponseType.message_update
_NO_CHANGE = {"type": InteractionResponseType.deferred_message_update.value}
_FLAGS = MessageFlags(components_v2=True).value
# Discord waits 3 s for an answer, which leaves time for one more try. Then the outbox takes over.
_SECONDS_BETWEEN_TRIES = 1
_TIMEOUT = aiohttp.ClientTimeout(total=60)


class ClickAnswers:
    def __init__(self, client: discord.Client, limits: RateLimits) -> None:
        self._client = client
        self._limits = limits
        self._session: aiohttp.ClientSession | None = None
        self._latest: dict[int, int] = {}
        """For each board that is being answered, its newest press."""

    async def redraw(self, interaction: Interaction, panel: Panel) -> None:
        """The panel has no picture. A failure is raised as discord.py would raise it."""
        message = {
            "content": None,
            "components": panel.components(),
            "flags": _FLAGS,
            "allowed_mentions": panel.mentions().to_dict(),
        }
        await self._send(interaction, {"type": _UPDATE.value, "data": message})
        interaction.response._response_type = _UPDATE

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def _send(self, interaction: Interaction, answer: object) -> None:
        assert interaction.message is not None
        board = interaction.message.id
        self._latest[board] = interaction.id
        try:
            await self._post(interaction, answer)
        except discord.HTTPException as error:
            if (error.status < 500 and error.status != 429) or self._limits.ban_left:
                raise
            await asyncio.sleep(_SECONDS_BETWEEN_TRIES)
            # A later press has drawn the board since, and must not be undone.
            is_outdated = self._latest.get(board) != interaction.id
            await self._post(interaction, _NO_CHANGE if is_outdated else answer)
        finally:
            if self._latest.get(board) == interaction.id:
                del self._latest[board]

    async def _post(self, interaction: Interaction, answer: object) -> None:
        if seconds := self._limits.ban_left:
            raise discord.RateLimited(seconds)
        self._session = self._session or aiohttp.ClientSession(
            connector=self._client.http.connector,
            connector_owner=False,
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={
                "Content-Type": "application/json",
                "User-Agent": self._client.http.user_agent,
            },
            timeout=_TIMEOUT,
        )
        path = f"/interactions/{interaction.id}/{interaction.token}/callback"
        url, body = URL(Route.BASE + path, encoded=True), msgspec.json.encode(answer)
        async with self._session.post(url, data=body) as response:
            if not response.ok:
                self._limits.note_refusal(response)
                raise discord.HTTPException(response, await json_or_text(response))
