"""Gets deleted text out of the store's file and its log.

`secure_delete` zeroes what is deleted, but the log keeps old pages until it is truncated, and a
page that SQLite has rearranged can keep a stray copy of a row. Only a rebuild removes those.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from time import monotonic

from bot.logs import get_logger
from bot.store.batching import StatementBatcher
from bot.store.integrity import DamagedStoreError
from bot.store.table import Table

_log = get_logger(__name__)

LARGEST_REBUILT_WHILE_RUNNING = 64 * 2**20
"""In bytes. Nobody can move during a rebuild, so a larger store's waits for the bot to stop."""
REST_PER_SECOND_SPENT = 50
_REST_AFTER_A_FAILURE = 60
_WAIT_FOR_READERS_MS = 50


class Erasures(Table):
    """Whether the file has yet to be rebuilt. It is stored, so that a crash only delays that."""

    async def ask(self) -> None:
        await self._write("INSERT OR IGNORE INTO erasures VALUES (1)")
        self._batcher.has_erased = True


class Eraser:
    """Rebuilds the file and empties its log, between other people's transactions."""

    def __init__(
        self, writer: StatementBatcher, alone: Callable[[], AbstractAsyncContextManager[None]]
    ) -> None:
        self._writer = writer
        self._alone = alone
        self._task: asyncio.Task[None] | None = None
        self._rests_until = 0.0
        self._awaits_rebuild = False

    async def resume(self) -> None:
        self._writer.has_erased = await self._is_asked()

    def start_if_due(self) -> None:
        is_free = self._task is None or self._task.done()
        if self._writer.has_erased and is_free and monotonic() >= self._rests_until:
            self._task = asyncio.create_task(self._erase(is_stopping=False))

    async def idle(self) -> None:
        if self._task:
            await self._task

    async def finish(self) -> None:
        await self.idle()
        if self._writer.has_erased or self._awaits_rebuild:
            await self._erase(is_stopping=True)

    async def _erase(self, is_stopping: bool) -> None:
        async with self._alone():
            began = monotonic()
            try:
                # A reader such as a backup holds the log, which a rebuild would only make longer.
                if await self._empty_log():
                    await self._rebuild(is_stopping)
                    self._writer.has_erased = not await self._empty_log()
                rest = (monotonic() - began) * REST_PER_SECOND_SPENT
            except (sqlite3.OperationalError, DamagedStoreError) as error:
                _log.error("Erased text is still in the store's file", cause=str(error))
                rest = _REST_AFTER_A_FAILURE
            self._rests_until = monotonic() + rest

    async def _rebuild(self, is_stopping: bool) -> None:
        writer = self._writer
        [(size,)] = await writer.query(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        self._awaits_rebuild = await self._is_asked()
        if self._awaits_rebuild and (is_stopping or size <= LARGEST_REBUILT_WHILE_RUNNING):
            # The copy is as large as the store.
            async with self._setting("temp_store", "FILE"):
                await writer.query("VACUUM")
            if await self._empty_log():
                await writer.query("DELETE FROM erasures")
                self._awaits_rebuild = False

    async def _is_asked(self) -> bool:
        return bool(await self._writer.query("SELECT 1 FROM erasures"))

    async def _empty_log(self) -> bool:
        async with self._setting("busy_timeout", _WAIT_FOR_READERS_MS):
            [(is_busy, _, _)] = await self._writer.query("PRAGMA wal_checkpoint(TRUNCATE)")
        return not is_busy

    @asynccontextmanager
    async def _setting(self, pragma: str, value: object) -> AsyncIterator[None]:
        [(usual,)] = await self._writer.query(f"PRAGMA {pragma}")
        await self._writer.query(f"PRAGMA {pragma} = {value}")
        try:
            yield
        finally:
            await self._writer.query(f"PRAGMA {pragma} = {usual}")
