"""Discord's part of `doctor --play`: a match's messages, sent and removed over HTTP alone."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import TypeVar

import discord

from bot.house import House, sample_match
from bot.model.findings import Finding, Health
from bot.model.outbox import RetryLaterError, UndeliverableError
from bot.model.people import Place, Platform
from bot.model.ports import Workers
from bot.model.trial import retried
from bot.pictures.cards import draw_card
from bot.pictures.frame import CardPlayer
from bot.text.discord import trial as say
from cogs.channel_lookup import FoundChannel, find_channel
from cogs.delivery.api import THREAD_ARCHIVED, DiscordApi, classified_errors, has_mark
from cogs.delivery.rate_limits import RateLimits
from cogs.login import BannedError, explain, log_in
from cogs.permissions import missing
from cogs.views import match_panels
from cogs.views.panel import Panel

_Result = TypeVar("_Result")
_FAILURES = (RetryLaterError, UndeliverableError)
_SECONDS_A_TRY = 15
_SECONDS_TO_FIND = 60
_PARTS = {say.CHALLENGE: "match", say.BOARD: "board", say.RESULT: "result"}
_THREAD_PERMISSIONS = ("create_public_threads", "send_messages_in_threads")


@asynccontextmanager
async def open_trial(
    house: House, workers: Workers, wanted: int | str
) -> AsyncIterator["DiscordTrial"]:
    """The house must be on a scratch store."""
    assert house.settings.discord.token is not None
    limits = RateLimits(house.monotonic, lambda channel_id: channel_id)
    async with discord.Client(intents=discord.Intents.none(), http_trace=limits.trace) as client:
        limits.take_over(client)
        await log_in(client, house.settings.discord.token.get_secret_value())
        try:
            found = await _ask(partial(find_channel, client, wanted), _SECONDS_TO_FIND)
        except _FAILURES as error:
            raise explain(error.__cause__ or error) from None
        yield DiscordTrial(client, house, workers, found)


@dataclass(slots=True)
class _Made:
    """Something that is, or may be, in a channel because of the test."""

    room: int
    id: int | None = None
    """None until Discord has said that it exists."""
    repeat: Callable[[], Awaitable[int]] | None = None


class DiscordTrial:
    def __init__(
        self, client: discord.Client, house: House, workers: Workers, found: FoundChannel
    ) -> None:
        self._client = client
        self._api = DiscordApi(client, house)
        self._settings = house.settings
        self._workers = workers
        self._channel, self._allowed = found.channel, found.allowed
        place = Place(Platform.DISCORD, str(self._channel.id), str(self._channel.guild.id))
        self._sample = sample_match(place, house.clock())
        self._room = self._channel.id
        self._made: dict[str, _Made] = {}
        self._thread_id: int | None = None
        """Set once a thread has been asked for."""
        self._is_archived = False
        self._is_down = False

    async def play(self) -> AsyncIterator[Finding]:
        channel = self._channel
        where = say.PLAYING.format(channel=channel.name, server=channel.guild.name)
        yield Finding(Health.FINE, where)
        # No step needs it, but links in the bot's other messages do.
        if lacking := missing(self._allowed, "embed_links"):
            yield Finding(Health.FAULT, say.LACKS.format(lacking=lacking, remedy=say.ALLOW))
        async for finding in self._steps():
            yield finding
            if self._is_down:
                return

    async def _steps(self) -> AsyncIterator[Finding]:
        sample, clocks = self._sample, self._settings.discord
        challenge = match_panels.header(sample.challenged, clocks)
        yield (sent := await self._send(say.SEND_CHALLENGE, say.CHALLENGE, challenge))
        if sent.health is not Health.FINE:
            return
        summary = match_panels.header(sample.begun, clocks)
        yield await self._edit(say.EDIT_CHALLENGE, say.CHALLENGE, summary)
        yield await self._start_thread()

        board = match_panels.board(sample.begun, clocks)
        yield (sent := await self._send(say.SEND_BOARD, say.BOARD, board))
        if sent.health is Health.FINE:
            yield await self._edit(say.EDIT_BOARD, say.BOARD, board)
            yield await self._step(say.READ_BOARD, self._has_buttons, "read_message_history")

        match, web = sample.finished, self._settings.web
        first, second = (CardPlayer(each.person, each.glaze) for each in match.players)
        try:
            card = await self._workers.run(draw_card, match.game, (first, second), match.id)
        except Exception as error:
            yield _fault(say.DRAW_CARD, say.NOT_DRAWN.format(error=error), say.REINSTALL)
            return
        result = match_panels.result(match, card, web.can_sign_in, web.public_url)
        yield (sent := await self._send(say.SEND_CARD, say.RESULT, result))
        if sent.health is Health.FINE:
            yield await self._edit(say.EDIT_CARD, say.RESULT, result)

    async def _send(self, step: str, what: str, panel: Panel) -> Finding:
        is_in_thread = self._room == self._thread_id or isinstance(self._channel, discord.Thread)
        needs = ["send_messages_in_threads" if is_in_thread else "send_messages"]
        if panel.picture:
            needs.append("attach_files")
        key = f"{self._sample.begun.id} {what}"
        send = partial(self._api.send, self._room, panel, key, is_silent=True)
        return await self._step(step, self._noting(what, send), *needs)

    def _noting(
        self, what: str, make: Callable[[], Awaitable[int]]
    ) -> Callable[[], Awaitable[None]]:
        """Note a thing before asking for it, since the answer may never come."""

        async def request() -> None:
            is_first_try = what not in self._made
            made = self._made.setdefault(what, _Made(self._room, repeat=make))
            try:
                made.id = await make()
            except (discord.HTTPException, discord.RateLimited) as error:
                if is_first_try and not isinstance(error, discord.DiscordServerError):
                    del self._made[what]
                raise

        return request

    async def _edit(self, step: str, what: str, panel: Panel) -> Finding:
        made = self._made[what]
        assert made.id is not None
        return await self._step(step, partial(self._api.edit, made.room, made.id, panel))

    async def _start_thread(self) -> Finding:
        if not isinstance(self._channel, discord.TextChannel):
            return Finding(Health.FINE, say.IN_PLACE)
        # As in a real match, no thread is made that could not be played in.
        if lacking := missing(self._allowed, *_THREAD_PERMISSIONS):
            return _fault(say.START_THREAD, say.NEEDS.format(lacking=lacking), say.ALLOW)
        self._thread_id = header = self._made[say.CHALLENGE].id
        assert header is not None
        name = match_panels.thread_name(self._sample.begun)
        start = partial(self._api.start_thread, self._room, header, name)
        finding = await self._step(say.START_THREAD, self._noting(say.THREAD, start))
        if finding.health is Health.FINE:
            self._room = header
        elif say.THREAD not in self._made:
            # It was plainly refused, so the rest can be tried in the channel.
            self._thread_id, self._is_down = None, False
        return finding

    async def _has_buttons(self) -> bool:
        board = self._made[say.BOARD]
        assert board.id is not None
        return bool(await self._api.buttons_on(board.room, board.id))

    async def tidy(self) -> AsyncIterator[Finding]:
        if self._thread_id:
            self._made[say.THREAD_LINE] = _Made(self._channel.id)
        for what in (say.RESULT, say.BOARD, say.THREAD, say.CHALLENGE):
            if what in self._made:
                async for each in (
                    self._remove_thread() if what == say.THREAD else self._remove(what)
                ):
                    yield each
        # Discord adds its line if others have posted since the message that a thread starts from.
        if say.THREAD_LINE in self._made:
            async for each in self._remove(say.THREAD_LINE):
                yield each

    async def _remove(self, what: str) -> AsyncIterator[Finding]:
        made = self._made[what]
        if made.id is None and made.repeat:
            # Its nonce gives the same message, even if the first request is still on its way.
            with suppress(*_FAILURES):
                made.id = await _try(made.repeat)
        if made.id is None and self._allowed.read_message_history:
            with suppress(*_FAILURES):
                made.id = await _ask(partial(self._look_for, what, made.room))
                if made.id is None:
                    del self._made[what]
        if made.id:
            delete = partial(self._client.http.delete_message, made.room, made.id)
            yield await self._delete(what, delete)

    async def _look_for(self, what: str, room: int) -> int | None:
        match = self._sample.begun
        async for message in self._client.get_partial_messageable(room).history():
            if part := _PARTS.get(what):
                is_it = has_mark(message, match_panels.mark(match, part))
            else:
                about = message.reference.channel_id if message.reference else None
                is_line = message.type is discord.MessageType.thread_created
                is_it = is_line and about == self._thread_id
            if is_it and message.author == self._client.user:
                return message.id
        return None

    async def _remove_thread(self) -> AsyncIterator[Finding]:
        thread_id = self._thread_id
        assert thread_id is not None
        archived = await self._step(say.ARCHIVE_THREAD, partial(self._archive, thread_id))
        if say.THREAD in self._made:
            yield archived
        if say.THREAD in self._made and self._allowed.manage_threads:
            yield await self._delete(
                say.THREAD, partial(self._client.http.delete_channel, thread_id)
            )
        if say.THREAD not in self._made:
            self._made = {what: each for what, each in self._made.items() if each.room != thread_id}

    async def _archive(self, thread_id: int) -> None:
        try:
            await self._client.http.edit_channel(thread_id, archived=True)
        except discord.NotFound:
            del self._made[say.THREAD]
            return
        except discord.HTTPException as error:
            if error.code != THREAD_ARCHIVED:
                raise
        self._made[say.THREAD].id, self._is_archived = thread_id, True

    async def _delete(self, what: str, delete: Callable[[], Awaitable[object]]) -> Finding:
        async def request() -> None:
            with suppress(discord.NotFound):
                await delete()
            del self._made[what]

        return await self._step(say.DELETE.format(what=what), request)

    def leftovers(self) -> list[Finding]:
        return [self._leftover(what, made) for what, made in self._made.items()]

    def _leftover(self, what: str, made: _Made) -> Finding:
        guild_id = self._channel.guild.id
        room_id = made.id if what == say.THREAD and made.id else made.room
        room = self._client.get_partial_messageable(room_id, guild_id=guild_id)
        if made.id is None:
            return Finding(Health.FAULT, say.MAY_BE_LEFT.format(what=what, url=room.jump_url))
        if what != say.THREAD:
            url = f"{room.jump_url}/{made.id}"
            return Finding(Health.FAULT, say.IS_LEFT.format(what=what, url=url))
        is_empty = all(each.room != made.id for each in self._made.values())
        if self._is_archived and is_empty and not self._allowed.manage_threads:
            return Finding(Health.WARNING, say.THREAD_STAYS.format(url=room.jump_url))
        return Finding(Health.FAULT, say.IS_LEFT.format(what=what, url=room.jump_url))

    async def _step(
        self, step: str, request: Callable[[], Awaitable[object]], *needs: str
    ) -> Finding:
        """A request returns False if its message has gone. `needs` would explain a refusal."""
        try:
            if await _ask(request) is False:
                return _fault(step, say.VANISHED, say.CHECK_OTHER_BOTS)
        except RetryLaterError as error:
            self._is_down = True
            if isinstance(error.__cause__, TimeoutError):
                return _fault(step, say.NO_ANSWER.format(seconds=_SECONDS_A_TRY), say.TRY_LATER)
            return _fault(step, str(explain(error.__cause__ or error)), say.TRY_LATER)
        except UndeliverableError as error:
            if needs and (lacking := missing(self._allowed, *needs)):
                return _fault(step, say.NEEDS.format(lacking=lacking), say.ALLOW)
            return _fault(step, say.REFUSED.format(answer=str(error)), say.CHECK_CHANNEL)
        return Finding(Health.FINE, say.STEP_WORKS.format(step=step))


async def _ask(
    request: Callable[[], Awaitable[_Result]], seconds: float = _SECONDS_A_TRY
) -> _Result:
    return await retried(partial(_try, request, seconds))


async def _try(
    request: Callable[[], Awaitable[_Result]], seconds: float = _SECONDS_A_TRY
) -> _Result:
    try:
        with classified_errors():
            async with asyncio.timeout(seconds):
                return await request()
    except RetryLaterError as error:
        if isinstance(ban := explain(error.__cause__ or error), BannedError):
            error.wait = timedelta(seconds=ban.retry_after)
        raise


def _fault(step: str, cause: str, remedy: str) -> Finding:
    return Finding(Health.FAULT, say.STEP_FAILS.format(step=step, cause=cause, remedy=remedy))
