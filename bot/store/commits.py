"""Group commit: transactions run one at a time, and those that meet share one sync.

Each is a savepoint in SQLite's transaction, so it is still all or nothing, and none returns before
the sync that holds it.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

from bot.errors import StoreFailedError
from bot.store.batching import StatementBatcher
from bot.text.plain.store_errors import WRITE_FAILED

_Tables = TypeVar("_Tables")
_MEMBER = "member"


class Committer:
    def __init__(self, writer: StatementBatcher, on_commit: Callable[[], None]) -> None:
        self._writer = writer
        self._on_commit = on_commit
        # Coroutines that share a connection would otherwise share its transaction.
        self._lock = asyncio.Lock()
        self._waiting: list[asyncio.Future[None]] = []
        """One for each transaction that has run, and is not yet committed."""
        self._is_hurried = False
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def transaction(self, tables: _Tables, patience: float = 0) -> AsyncIterator[_Tables]:
        """With `patience`, wait up to that many seconds for another transaction's sync."""
        writer = self._writer
        try:
            async with self._lock:
                savepoint = None
                try:
                    if self._waiting:
                        writer.hold_writes()
                        await writer.query(f"SAVEPOINT {_MEMBER}")
                        savepoint = _MEMBER
                    else:
                        await writer.begin()
                        writer.hold_writes()
                    yield tables
                    await writer.flush()
                except BaseException:
                    await writer.roll_back(savepoint)
                    raise
                committed = self._join_commit(patience)
            await committed
        except sqlite3.OperationalError as error:
            raise StoreFailedError(WRITE_FAILED.format(path=writer.path, cause=error)) from error

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        """Have the connection with no transaction open."""
        async with self._lock:
            await self._commit()
            yield

    async def close(self) -> None:
        self._commit_soon()
        await asyncio.wait(self._tasks)

    def _join_commit(self, patience: float) -> asyncio.Future[None]:
        loop = asyncio.get_running_loop()
        self._waiting.append(loop.create_future())
        if not patience:
            self._commit_soon()
        elif self._timer is None:
            self._timer = loop.call_later(patience, self._commit_soon)
        return self._waiting[-1]

    def _commit_soon(self) -> None:
        """The lock is fair, so whoever is already queued for it joins this commit."""
        if not self._is_hurried:
            self._is_hurried = True
            task = asyncio.create_task(self._commit_in_turn())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _commit_in_turn(self) -> None:
        async with self._lock:
            self._is_hurried = False
            await self._commit()

    async def _commit(self) -> None:
        waiting, self._waiting = self._waiting, []
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if not waiting:
            return
        failure: Exception | None = sqlite3.OperationalError("interrupted")
        try:
            await self._writer.commit()
            failure = None
            self._on_commit()
        except Exception as error:
            failure = error
            await self._writer.roll_back()
        finally:
            for each in waiting:
                if each.cancelled():
                    continue
                if failure:
                    each.set_exception(failure)
                else:
                    each.set_result(None)
