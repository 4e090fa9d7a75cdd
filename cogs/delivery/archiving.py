"""Archives the bot's own threads, once nobody plays or talks in them."""

from contextlib import suppress

import discord
from discord.ext import commands
from pydantic import BaseModel

from bot.errors import StoreFailedError
from bot.house import House
from bot.model.outbox import UndeliverableError
from bot.model.people import Place, Platform
from cogs.delivery.api import classified_errors
from cogs.delivery.posted_messages import PostedMessages


class _LastSeen(BaseModel):
    """The newest message known in a thread. It is stored, so its fields are never renamed."""

    message: int


class Archiver(commands.Cog):
    """The bot reads no messages, so it tells talk by a thread's newest message having changed."""

    def __init__(self, house: House, client: discord.Client) -> None:
        self._house = house
        self._client = client
        self._memory = house.memory(Platform.DISCORD)

    async def watch(self, thread_id: int, last_message: int) -> None:
        thread = self._client.get_channel(thread_id)
        if isinstance(thread, discord.Thread) and thread.owner_id == thread.guild.me.id:
            await self._memory.save(
                {_key(thread_id): _LastSeen(message=last_message)}, can_wait=True
            )
            await self._house.reports.room_used(_place(thread_id, thread.guild.id))

    @commands.Cog.listener("on_thread_join")
    async def _reopened(self, thread: discord.Thread) -> None:
        """discord.py reports a thread that comes out of the archive as one that it has joined."""
        with suppress(StoreFailedError):
            if not (thread.archived or await self._memory.get(_key(thread.id), _LastSeen)):
                await self.watch(thread.id, thread.last_message_id or 0)

    async def archive_if_idle(self, place: Place) -> None:
        thread_id = int(place.channel)
        thread = self._client.get_channel(thread_id)
        # Nothing waits for this, so a refusal is not tried again.
        with suppress(UndeliverableError), classified_errors():
            if isinstance(thread, discord.Thread) and not (thread.archived or thread.locked):
                if await self._is_played_in(thread):
                    await self._house.reports.room_used(place)
                    return
                seen = await self._memory.get(_key(thread_id), _LastSeen)
                fresh = await self._client.fetch_channel(thread_id)
                newest = getattr(fresh, "last_message_id", None) or 0
                if seen is None or newest > seen.message:
                    await self.watch(thread_id, newest)
                    return
                await self._client.http.edit_channel(thread_id, archived=True)
        await self._memory.save({_key(thread_id): None})

    async def _is_played_in(self, thread: discord.Thread) -> bool:
        views, place = self._house.views, _place(thread.id, thread.guild.id)
        events = await views.tournaments.live_in(place.league)
        if await views.matches.live_at(place) or any(each.place == place for each in events):
            return True
        for match in await views.matches.live_at(_place(thread.parent_id, thread.guild.id)):
            posted = await self._memory.get(match.id, PostedMessages)
            if posted and posted.room == thread.id:
                return True
        return False


def _key(thread_id: int) -> str:
    return f"Thread {thread_id}"


def _place(channel_id: int, guild_id: int) -> Place:
    return Place(Platform.DISCORD, str(channel_id), str(guild_id))
