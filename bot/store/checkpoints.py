"""Copies the write-ahead log into the file while transactions go on.

Left to SQLite, that happens inside a commit, and everyone who is waiting waits for it.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress

from bot.store.batching import StatementBatcher
from bot.store.integrity import DamagedStoreError

COMMITS_BETWEEN = 300
SQLITES_OWN_AT_PAGES = 10_000
"""For a few large transactions, which would never add up to a checkpoint of ours."""
_CHECKPOINT = "PRAGMA wal_checkpoint(PASSIVE)"


class Checkpointer:
    def __init__(
        self,
        writer: StatementBatcher,
        other: StatementBatcher,
        alone: Callable[[], AbstractAsyncContextManager[None]],
    ) -> None:
        self._writer = writer
        self._other = other
        self._alone = alone
        self._commits = 0
        self._task: asyncio.Task[None] | None = None

    def note_commit(self) -> None:
        self._commits += 1
        if self._commits >= COMMITS_BETWEEN and (self._task is None or self._task.done()):
            self._commits = 0
            self._task = asyncio.create_task(self._run())

    async def idle(self) -> None:
        if self._task:
            await self._task

    async def _run(self) -> None:
        # The log still holds everything, and the next write reports what is wrong.
        with suppress(sqlite3.OperationalError, DamagedStoreError):
            await self._other.query(_CHECKPOINT)
            await self._other.query(_CHECKPOINT)
            # The log starts over only once all of it is copied, so the last few pages need a pause.
            async with self._alone():
                await self._writer.query(_CHECKPOINT)
