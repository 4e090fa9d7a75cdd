"""The thread of each of an event's tables, which all that table's matches share."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

import discord
from pydantic import BaseModel

from bot.house import House
from bot.model.match import BracketSlot, Match
from bot.model.outbox import UndeliverableError, UnreachablePlaceError
from bot.model.people import Obstacle, Platform
from bot.text.discord.boards import TABLE
from cogs.delivery.api import DiscordApi, best_effort, classified_errors
from cogs.server_choices import choices_of

_NOTICES_SEARCHED = 50


class _TableThread(BaseModel):
    """It is stored, so its fields are never renamed."""

    name: str
    after: int
    """The newest thread of that name before this one was asked for."""
    id: int | None = None
    """None from just before it is asked for until the answer is stored."""
    is_notice_gone: bool = False
    last_match: str = ""


class TableThreads:
    def __init__(self, house: House, client: discord.Client, api: DiscordApi) -> None:
        self._house = house
        self._client = client
        self._api = api
        self._memory = house.memory(Platform.DISCORD)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def room_for(self, match: Match, slot: BracketSlot) -> int:
        """Return the table's thread, open and in order, or else the event's channel."""
        channel_id = int(match.place.channel)
        # An event that its channel refuses is paused, so it must not go on in the threads.
        self._api.require_sending(channel_id)
        channel = self._api.thread_host(channel_id)
        if not (channel and (await choices_of(self._house, channel.guild.id)).has_threads):
            return channel_id
        key = f"Table {slot.tournament_id} {channel_id} {slot.table}"
        async with self._locks.setdefault(key, asyncio.Lock()):
            with suppress(UndeliverableError), classified_errors():
                table = await self._kept(key, channel) or await self._make(key, channel, slot)
                if table and table.id:
                    await self._tidy(channel, table.id, table, match)
                    await self._memory.save({key: table})
                    return table.id
        return channel_id

    async def _kept(self, key: str, channel: discord.TextChannel) -> _TableThread | None:
        if (table := await self._memory.get(key, _TableThread)) is None:
            return None
        if table.id is None:
            made = _named(table.name, channel, await channel.guild.active_threads())
            table.id = next((each for each in made if each > table.after), None)
        if table.id is None:
            return None
        try:
            with classified_errors():
                await self._api.reopen(table.id)
        except UnreachablePlaceError as error:
            if error.obstacle not in (Obstacle.CHANNEL_GONE, Obstacle.THREAD_LOCKED):
                raise
            return None
        return table

    async def _make(
        self, key: str, channel: discord.TextChannel, slot: BracketSlot
    ) -> _TableThread | None:
        if (tournament := await self._house.views.tournaments.get(slot.tournament_id)) is None:
            return None
        name = TABLE.format(table=slot.table, number=tournament.number)
        table = _TableThread(
            name=name, after=max(_named(name, channel, channel.threads), default=0)
        )
        await self._memory.save({key: table})
        try:
            kind = discord.ChannelType.public_thread
            thread = await channel.create_thread(name=name, type=kind, auto_archive_duration=1440)
        except discord.RateLimited:
            return None
        table.id = thread.id
        return table

    async def _tidy(
        self, channel: discord.TextChannel, thread_id: int, table: _TableThread, match: Match
    ) -> None:
        if not table.is_notice_gone:
            with best_effort():
                await self._delete_notice(channel, thread_id)
                table.is_notice_gone = True
        # A public thread's creator may not remove anyone, and the invite asks for no more.
        if channel.permissions_for(channel.guild.me).manage_threads:
            last = await self._house.views.matches.get(table.last_match)
            for player in last.players if last else ():
                if player.person.key and not match.seat_of(player.person):
                    with best_effort():
                        await self._client.http.remove_user_from_thread(
                            thread_id, player.person.key
                        )
        table.last_match = match.id

    async def _delete_notice(self, channel: discord.TextChannel, thread_id: int) -> None:
        """Discord says "started a thread" in the channel, in the bot's name."""
        async for each in channel.history(
            limit=_NOTICES_SEARCHED, after=discord.Object(thread_id - 1)
        ):
            is_notice = each.type is discord.MessageType.thread_created
            if is_notice and each.reference and each.reference.channel_id == thread_id:
                await self._api.delete(channel.id, each.id)
                return


def _named(name: str, channel: discord.TextChannel, threads: list[discord.Thread]) -> list[int]:
    ours = name, channel.id, channel.guild.me.id
    return [each.id for each in threads if (each.name, each.parent_id, each.owner_id) == ours]
