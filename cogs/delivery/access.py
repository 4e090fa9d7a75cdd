"""Tells the house when the gateway reports that a place has closed to the bot, or opened again."""

from collections.abc import Iterable
from contextlib import suppress

import discord
from discord.ext import commands

from bot.errors import StoreFailedError
from bot.house import House
from bot.model.people import Place, Platform
from cogs.delivery.api import DiscordApi
from cogs.delivery.match_messages import MatchMessages


class AccessWatcher(commands.Cog):
    """An event that is missed costs only time, since every board is checked before a forfeit."""

    def __init__(self, house: House, api: DiscordApi, messages: MatchMessages) -> None:
        self._house = house
        self._api = api
        self._messages = messages

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def _membership_changed(self, guild: discord.Guild) -> None:
        await self._review(guild, [*guild.channels, *guild.threads])

    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_member_update")
    async def _roles_changed(self, _: object, after: discord.Role | discord.Member) -> None:
        await self._membership_changed(after.guild)

    @commands.Cog.listener("on_guild_channel_update")
    async def _channel_changed(self, _: object, channel: discord.abc.GuildChannel) -> None:
        await self._review(channel.guild, [channel, *getattr(channel, "threads", ())])

    @commands.Cog.listener("on_guild_channel_delete")
    async def _channel_deleted(self, channel: discord.abc.GuildChannel) -> None:
        gone = [channel, *getattr(channel, "threads", ())]
        await self._tell(channel.guild.id, {str(each.id) for each in gone})

    @commands.Cog.listener("on_raw_thread_delete")
    async def _thread_closed(
        self, event: discord.RawThreadDeleteEvent | discord.RawThreadUpdateEvent
    ) -> None:
        await self._tell(event.guild_id, {str(event.thread_id)})
        matches = self._house.views.matches
        for match in await matches.live_at(Place(Platform.DISCORD, str(event.parent_id))):
            if (await self._messages.posted(match)).room == event.thread_id:
                with suppress(StoreFailedError):
                    await self._house.reports.board_in_doubt(match.id)

    @commands.Cog.listener("on_raw_thread_update")
    async def _thread_changed(self, event: discord.RawThreadUpdateEvent) -> None:
        if event.data["thread_metadata"].get("locked"):
            await self._thread_closed(event)
        else:
            await self._tell(event.guild_id, set())

    async def _review(
        self, guild: discord.Guild, channels: Iterable[discord.abc.Snowflake]
    ) -> None:
        places = (Place(Platform.DISCORD, str(each.id), str(guild.id)) for each in channels)
        await self._tell(guild.id, {each.channel for each in places if self._api.obstacle(each)})

    async def _tell(self, guild_id: int, closed: set[str]) -> None:
        with suppress(StoreFailedError):
            await self._house.note_access_change(Platform.DISCORD, str(guild_id), closed)
