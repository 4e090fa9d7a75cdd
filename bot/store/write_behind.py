"""Gathers small writes that nobody is waiting for, and makes them in one transaction.

In a row they find their code in the processor's cache, and need no savepoint each.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from typing import Any, Generic, TypeVar

_Tables = TypeVar("_Tables")
_Result = TypeVar("_Result")
_Pending = tuple[Callable[[_Tables], Awaitable[Any]], asyncio.Future[Any]]
_GATHER_SECONDS = 0.2


class WriteBehind(Generic[_Tables]):
    def __init__(self, transaction: Callable[[], AbstractAsyncContextManager[_Tables]]) -> None:
        self._transaction = transaction
        self._gathered: list[_Pending[_Tables]] = []
        self._tasks: set[asyncio.Task[None]] = set()

    def add(self, write: Callable[[_Tables], Awaitable[_Result]]) -> asyncio.Future[_Result]:
        """Writes are made in the order in which they were added."""
        if not self._gathered:
            task = asyncio.create_task(self._write_soon())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        done: asyncio.Future[_Result] = asyncio.get_running_loop().create_future()
        self._gathered.append((write, done))
        return done

    async def idle(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def _write_soon(self) -> None:
        await asyncio.sleep(_GATHER_SECONDS)
        batch, self._gathered = self._gathered, []
        await self._write(batch)

    async def _write(self, batch: list[_Pending[_Tables]]) -> None:
        try:
            async with self._transaction() as tables:
                results = [await write(tables) for write, _ in batch]
        except Exception as error:
            if len(batch) > 1:
                # One by one, so that a write that fails takes no other with it.
                for each in batch:
                    await self._write([each])
            elif not (done := batch[0][1]).cancelled():
                done.set_exception(error)
        else:
            for (_, done), result in zip(batch, results, strict=True):
                if not done.cancelled():
                    done.set_result(result)
