"""Sending to Discord so that a repeat is harmless, and what its errors mean."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

import aiohttp
import discord

from bot.model.notices import RetryLaterError, UndeliverableError
from cogs.panel import Panel

_UNKNOWN_MESSAGE = 10008
_THREAD_ARCHIVED = 50083
_THREAD_EXISTS = 160004
_CLOCK_SKEW = timedelta(minutes=1)
_HISTORY_SEARCHED = 300


@contextmanager
def sorted_errors() -> Iterator[None]:
    """Tell an outage from a refusal. Repeating refusals gets a bot's address banned."""
    try:
        yield
    except discord.RateLimited as error:
        raise RetryLaterError("rate limited", timedelta(seconds=error.retry_after)) from error
    except discord.HTTPException as error:
        if error.status == 429 or error.status >= 500:
            raise RetryLaterError(f"Discord answered {error.status}") from error
        raise UndeliverableError(str(error)) from error
    except (aiohttp.ClientError, OSError) as error:
        raise RetryLaterError(f"Discord is out of reach ({type(error).__name__})") from error


class Wire:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    def may_attach(self, *channel_ids: int) -> bool:
        """Go by the first of these channels that we can see."""
        for channel in map(self._client.get_channel, channel_ids):
            if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
                with suppress(discord.ClientException):  # A thread whose parent is out of sight.
                    return channel.permissions_for(channel.guild.me).attach_files
        return True

    async def exists(self, channel_id: int) -> bool:
        try:
            await self._client.fetch_channel(channel_id)
        except (discord.NotFound, discord.Forbidden):
            return False
        return True

    async def private_channel(self, user_id: int) -> int:
        return (await self._client.create_dm(discord.Object(user_id))).id

    async def send(self, channel_id: int, panel: Panel, key: str) -> int:
        """Send a message. For a few minutes Discord drops another with the same key."""
        nonce = hashlib.sha256(key.encode()).hexdigest()[:25]
        channel = self._client.get_partial_messageable(channel_id)
        message: discord.Message = await channel.send(**panel.to_send(), nonce=nonce)
        return message.id

    async def find(self, channel_id: int, mark: str, since: datetime) -> int | None:
        """Look for a message of ours whose send may or may not have landed."""
        channel = self._client.get_partial_messageable(channel_id)
        with suppress(discord.Forbidden):
            async for message in channel.history(
                limit=_HISTORY_SEARCHED, after=since - _CLOCK_SKEW
            ):
                if message.author == self._client.user and has_mark(message, mark):
                    return message.id
        return None

    async def edit(self, channel_id: int, message_id: int, panel: Panel) -> bool:
        """Edit a message, and say whether it still exists."""
        channel = self._client.get_partial_messageable(channel_id)
        message = channel.get_partial_message(message_id)
        try:
            try:
                await message.edit(**panel.to_edit())
            except discord.HTTPException as error:
                if error.code != _THREAD_ARCHIVED:
                    raise
                await self._client.http.edit_channel(channel_id, archived=False)
                await message.edit(**panel.to_edit())
        except discord.NotFound as error:
            if error.code != _UNKNOWN_MESSAGE:
                raise
            return False
        return True

    async def delete(self, channel_id: int, message_id: int) -> None:
        """Tidy a message away, if Discord lets us."""
        channel = self._client.get_partial_messageable(channel_id)
        with suppress(UndeliverableError), sorted_errors():
            await channel.get_partial_message(message_id).delete()

    async def open_thread(self, channel_id: int, message_id: int, name: str) -> int:
        """Start a thread from a message. Return where to play, which may be the channel itself."""
        channel = self._client.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel):
            return channel_id
        allowed = channel.permissions_for(channel.guild.me)
        if not (allowed.create_public_threads and allowed.send_messages_in_threads):
            return channel_id
        try:
            await channel.get_partial_message(message_id).create_thread(
                name=name, auto_archive_duration=1440
            )
        except discord.HTTPException as error:
            if error.status == 429 or error.status >= 500:
                raise
            if error.code != _THREAD_EXISTS:
                return channel_id
        # A thread has the id of the message that it starts from.
        return message_id


def has_mark(message: discord.Message, mark: str) -> bool:
    # Only at the start of a line, which no name can reach.
    return any(
        line.startswith(f"-# {mark}")
        for box in message.components
        for part in getattr(box, "children", ())
        if isinstance(part, discord.TextDisplay)
        for line in part.content.splitlines()
    )
