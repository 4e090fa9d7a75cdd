"""Find the channel that an operator means, over HTTP alone."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TypeAlias

import discord

from bot.errors import UnusableError
from bot.text.discord import trial as say

Playable: TypeAlias = (
    discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel
)

_ID = re.compile(r"#?([0-9]{15,19})")
_LINK = re.compile(r"(?:\w+\.)?discord(?:app)?\.com/channels/(@me|[0-9]+)/([0-9]{15,19})\b")
_MOST_SERVERS = 50


class HiddenChannelError(Exception):
    """The channel exists, but the bot may not see it."""


@dataclass(frozen=True, slots=True)
class FoundChannel:
    channel: Playable
    allowed: discord.Permissions


def read_channel(given: str) -> int | str:
    """Return a channel's id, or else its name."""
    text = given.strip().strip("<>")
    if link := _LINK.search(text):
        if link[1] == "@me":
            raise UnusableError(say.PRIVATE)
        return int(link[2])
    if "://" in text:
        raise UnusableError(say.NOT_A_CHANNEL_LINK.format(given=given))
    return int(found[1]) if (found := _ID.fullmatch(text)) else text.removeprefix("#").strip()


async def find_channel(client: discord.Client, wanted: int | str) -> FoundChannel:
    channel_id = wanted if isinstance(wanted, int) else await _id_of(client, wanted)
    channel = _playable(await _fetch(client, channel_id))
    assert client.user is not None
    # Without the gateway, a channel knows its server's roles only if it is fetched through it.
    guild = await client.fetch_guild(channel.guild.id, with_counts=False)
    member = await guild.fetch_member(client.user.id)
    ruling = await guild.fetch_channel(getattr(channel, "parent_id", channel.id))
    assert isinstance(ruling, discord.abc.GuildChannel)
    channel.guild = guild
    # A text channel's own method would call Attach Files missing whenever Send Messages is.
    return FoundChannel(channel, discord.abc.GuildChannel.permissions_for(ruling, member))


async def _fetch(client: discord.Client, channel_id: int) -> object:
    try:
        return await client.fetch_channel(channel_id)
    except discord.Forbidden:
        raise HiddenChannelError(say.HIDDEN.format(id=channel_id)) from None
    except (discord.NotFound, discord.InvalidData):
        async for guild in client.fetch_guilds(with_counts=False):
            if guild.id == channel_id:
                raise UnusableError(say.A_SERVER.format(id=guild.id, name=guild.name)) from None
        raise UnusableError(say.NO_SUCH_ID.format(id=channel_id)) from None


def _playable(channel: object) -> Playable:
    match channel:
        case discord.CategoryChannel():
            raise UnusableError(say.CATEGORY.format(name=channel.name))
        case discord.ForumChannel():
            raise UnusableError(say.FORUM.format(name=channel.name))
        case discord.Thread() if channel.archived or channel.locked:
            raise UnusableError(say.CLOSED_THREAD.format(name=channel.name))
    if not isinstance(channel, Playable):
        raise UnusableError(say.PRIVATE)
    return channel


async def _id_of(client: discord.Client, name: str) -> int:
    guilds = [
        each async for each in client.fetch_guilds(limit=_MOST_SERVERS + 1, with_counts=False)
    ]
    if not guilds:
        raise UnusableError(say.NO_SERVER)
    if len(guilds) > _MOST_SERVERS:
        raise UnusableError(say.TOO_MANY_SERVERS)
    channels = [channel for guild in guilds for channel in await guild.fetch_channels()]
    named = [each for each in channels if _plain(each.name) == _plain(name)]
    # A new server has both a text channel and a voice channel called General.
    named = [each for each in named if isinstance(each, discord.TextChannel)] or named
    if not named:
        near = get_close_matches(_plain(name), [each.name for each in channels], 1)
        hint = say.NEAREST.format(name=near[0]) if near else ""
        raise UnusableError(say.NO_SUCH_NAME.format(name=name, hint=hint))
    if len(named) > 1:
        choices = (say.CHOICE.format(id=each.id, server=each.guild.name) for each in named)
        raise UnusableError(say.SEVERAL.format(name=name, choices=", ".join(choices)))
    return named[0].id


def _plain(name: str) -> str:
    """Discord writes a text channel's spaces as hyphens."""
    return "-".join(name.casefold().split())
