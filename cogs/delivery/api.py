"""Sending to Discord so that a repeat is harmless, and what its errors mean."""

import hashlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import TypeAlias, TypeVar

import aiohttp
import discord

from bot.house import House
from bot.model.outbox import RetryLaterError, UndeliverableError, UnreachablePlaceError
from bot.model.people import Obstacle, Person, Place
from cogs.delivery.rate_limits import without_retries
from cogs.views.panel import Panel, Press

Marks: TypeAlias = str | tuple[str, ...]
"""The small print that a message begins a line with, or several of which any will do."""
_Kind = TypeVar("_Kind")
_UNKNOWN_MESSAGE = 10008
THREAD_ARCHIVED = 50083
_THREAD_EXISTS = 160004
_CLOSED_TO_DMS = 50007
_OBSTACLES = {10003: Obstacle.CHANNEL_GONE, 160005: Obstacle.THREAD_LOCKED}
_CLOCK_SKEW = timedelta(minutes=1)
_HISTORY_SEARCHED = 300


@contextmanager
def classified_errors() -> Iterator[None]:
    """Tell an outage from a refusal. Repeating refusals gets a bot's address banned."""
    try:
        yield
    except discord.RateLimited as error:
        raise RetryLaterError("rate limited", timedelta(seconds=error.retry_after)) from error
    except discord.HTTPException as error:
        if error.status == 429 or error.status >= 500:
            raise RetryLaterError(f"Discord answered {error.status}") from error
        is_barred = error.status in (401, 403, 404) or error.code in (*_OBSTACLES, THREAD_ARCHIVED)
        if is_barred and error.code != _CLOSED_TO_DMS:
            obstacle = _OBSTACLES.get(error.code, Obstacle.REFUSED)
            raise UnreachablePlaceError(obstacle, str(error)) from error
        raise UndeliverableError(str(error)) from error
    except (aiohttp.ClientError, OSError) as error:
        raise RetryLaterError(f"Discord is out of reach ({type(error).__name__})") from error


@contextmanager
def best_effort() -> Iterator[None]:
    with suppress(UndeliverableError, RetryLaterError), classified_errors():
        yield


class DiscordApi:
    def __init__(self, client: discord.Client, house: House) -> None:
        self._client = client
        self._accounts = house.views.accounts

    async def is_muted(self, person: Person) -> bool:
        return not person.is_bot and (await self._accounts.contact(person.uid)).is_muted

    async def without_muted(self, panel: Panel, mentioned: Collection[str] = ()) -> Panel:
        """Those whom the message has `mentioned` already hear nothing more of it, muted or not."""
        pings = [p for p in panel.pings if p.key in mentioned or not await self.is_muted(p)]
        return panel if len(pings) == len(panel.pings) else replace(panel, pings=pings)

    def may_attach(self, *channel_ids: int) -> bool:
        """Go by the first of these channels that we can see."""
        known = (each for each in map(self._permissions, channel_ids) if each is not None)
        return next((allowed.attach_files for allowed in known), True)

    def obstacle(self, place: Place) -> Obstacle | None:
        """Go by what the gateway has told us, which spends none of our allowance of refusals."""
        if place.community and self._client.get_guild(int(place.community)) is None:
            return Obstacle.BOT_REMOVED
        return self._obstacle_in(int(place.channel)) if place.channel else None

    def require_server(self, place: Place) -> None:
        if not place.community:
            return
        if (guild := self._client.get_guild(int(place.community))) is None:
            raise UnreachablePlaceError(Obstacle.BOT_REMOVED)
        if guild.unavailable:
            raise RetryLaterError("Discord has an outage in that server")

    def require_sending(self, channel_id: int) -> None:
        if obstacle := self._obstacle_in(channel_id):
            raise UnreachablePlaceError(obstacle)

    def require_view(self, channel_id: int) -> None:
        if self._obstacle_in(channel_id) is Obstacle.CANNOT_VIEW:
            raise UnreachablePlaceError(Obstacle.CANNOT_VIEW)

    async def reopen(self, channel_id: int) -> None:
        """Make sure that a channel exists and that its buttons work, or raise."""
        channel = self._client.get_channel(channel_id)
        # The gateway does not tell an archived thread from a deleted channel.
        channel = channel or await self._client.fetch_channel(channel_id)
        if isinstance(channel, discord.Thread):
            if channel.locked:
                raise UnreachablePlaceError(Obstacle.THREAD_LOCKED)
            if channel.archived:
                await self._client.http.edit_channel(channel_id, archived=False)

    def parent_of(self, channel_id: int) -> int | None:
        """Return the text channel of a public thread."""
        thread = self._client.get_channel(channel_id)
        if isinstance(thread, discord.Thread) and not thread.is_private():
            return thread.parent_id if isinstance(thread.parent, discord.TextChannel) else None
        return None

    def may_read_history(self, channel_id: int) -> bool:
        allowed = self._permissions(channel_id)
        return allowed is None or allowed.read_message_history or not allowed.view_channel

    async def buttons_on(self, channel_id: int, message_id: int) -> list[Press] | None:
        """Return what a message's buttons mean, or None if it has been deleted."""
        channel = self._seen_channel(channel_id)
        try:
            message = await channel.fetch_message(message_id)
        except discord.NotFound as error:
            if error.code != _UNKNOWN_MESSAGE:
                raise
            return None
        buttons = _walk(message.components, discord.Button)
        return [press for each in buttons if (press := Press.read(each.custom_id or ""))]

    async def add_to_thread(self, thread_id: int, person: Person) -> None:
        """Someone who has left the server cannot be added, and that stops nothing."""
        # Being added is a ping too.
        if not await self.is_muted(person):
            with best_effort():
                await self._client.http.add_user_to_thread(thread_id, person.key)

    async def private_channel(self, user_id: int) -> int:
        return (await self._client.create_dm(discord.Object(user_id))).id

    async def send(self, channel_id: int, panel: Panel, key: str, is_silent: bool = False) -> int:
        """Send a message. For a few minutes Discord drops another with the same key."""
        self.require_sending(channel_id)
        nonce = hashlib.sha256(key.encode()).hexdigest()[:25]
        channel = self._client.get_partial_messageable(channel_id)
        parts = (await self.without_muted(panel)).to_send()
        message: discord.Message = await channel.send(**parts, nonce=nonce, silent=is_silent)
        return message.id

    async def find(self, channel_id: int, mark: Marks, since: datetime) -> int | None:
        """Look for a message of ours whose send may or may not have landed."""
        channel = self._seen_channel(channel_id)
        history = channel.history(limit=_HISTORY_SEARCHED, after=since - _CLOCK_SKEW)
        with suppress(discord.Forbidden):
            async for message in history:
                if message.author == self._client.user and has_mark(message, mark):
                    return message.id
        return None

    async def edit(self, channel_id: int, message_id: int, panel: Panel) -> bool:
        """Edit a message, and say whether it still exists."""
        message = self._seen_channel(channel_id).get_partial_message(message_id)
        panel = await self.without_muted(panel)
        try:
            try:
                await message.edit(**panel.to_edit())
            except discord.HTTPException as error:
                if error.code != THREAD_ARCHIVED:
                    raise
                await self._client.http.edit_channel(channel_id, archived=False)
                await message.edit(**panel.to_edit())
        except discord.NotFound as error:
            if error.code != _UNKNOWN_MESSAGE:
                raise
            return False
        return True

    async def edit_board(self, channel_id: int, message_id: int, panel: Panel) -> bool:
        """Edit a message that presses redraw too, where a late retry would undo newer moves."""
        with without_retries():
            return await self.edit(channel_id, message_id, panel)

    async def delete(self, channel_id: int, message_id: int) -> bool:
        """Tidy a message away if Discord lets us, and say whether it is gone."""
        channel = self._client.get_partial_messageable(channel_id)
        try:
            with classified_errors(), suppress(discord.NotFound):
                await channel.get_partial_message(message_id).delete()
        except UndeliverableError:
            return False
        return True

    def thread_host(self, channel_id: int) -> discord.TextChannel | None:
        """Return the channel, if we can make a thread there and play in it."""
        channel = self._client.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel):
            return None
        allowed = channel.permissions_for(channel.guild.me)
        return (
            channel if allowed.create_public_threads and allowed.send_messages_in_threads else None
        )

    async def open_thread(self, channel_id: int, message_id: int, name: str) -> int:
        """Start a thread from a message. Return where to play, which may be the channel itself."""
        if self.thread_host(channel_id) is None:
            return channel_id
        try:
            return await self.start_thread(channel_id, message_id, name)
        except discord.RateLimited:
            return channel_id
        except discord.HTTPException as error:
            if error.status == 429 or error.status >= 500:
                raise
            return channel_id

    async def start_thread(self, channel_id: int, message_id: int, name: str) -> int:
        try:
            await self._client.http.start_thread_with_message(
                channel_id, message_id, name=name, auto_archive_duration=1440
            )
        except discord.HTTPException as error:
            if error.code != _THREAD_EXISTS:
                raise
        # A thread has the id of the message that it starts from.
        return message_id

    def _permissions(self, channel_id: int) -> discord.Permissions | None:
        channel = self._client.get_channel(channel_id)
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            with suppress(discord.ClientException):  # A thread whose parent is out of sight.
                return channel.permissions_for(channel.guild.me)
        return None

    def _obstacle_in(self, channel_id: int) -> Obstacle | None:
        channel, allowed = self._client.get_channel(channel_id), self._permissions(channel_id)
        if allowed is None:
            return None
        if not allowed.view_channel:
            return Obstacle.CANNOT_VIEW
        if not isinstance(channel, discord.Thread):
            return None if allowed.send_messages else Obstacle.CANNOT_SEND
        if channel.locked:
            return Obstacle.THREAD_LOCKED
        return None if allowed.send_messages_in_threads else Obstacle.CANNOT_SEND_IN_THREADS

    def _seen_channel(self, channel_id: int) -> discord.PartialMessageable:
        obstacle = self._obstacle_in(channel_id)
        if obstacle is Obstacle.CANNOT_VIEW or obstacle is Obstacle.THREAD_LOCKED:
            raise UnreachablePlaceError(obstacle)
        return self._client.get_partial_messageable(channel_id)


def has_mark(message: discord.Message, mark: Marks) -> bool:
    texts = [each.content for each in _walk(message.components, discord.TextDisplay)]
    # Only at the start of a line, which no name can reach.
    lines = (line for text in (message.content, *texts) for line in text.splitlines())
    return any(line.startswith("-# ") and line[3:].startswith(mark) for line in lines)


def _walk(components: Iterable[object], kind: type[_Kind]) -> Iterator[_Kind]:
    for each in components:
        if isinstance(each, kind):
            yield each
        yield from _walk(getattr(each, "children", ()), kind)
