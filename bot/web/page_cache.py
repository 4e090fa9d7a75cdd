"""Keeps what was slow to make. Those who ask while it is being made wait for the same one."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Coroutine, Hashable
from math import inf
from typing import Any, Generic, TypeVar

_Kept = TypeVar("_Kept")


class PageCache(Generic[_Kept]):
    def __init__(self, monotonic: Callable[[], float], most: int, seconds: float = inf) -> None:
        self._monotonic = monotonic
        self._most = most
        self._seconds = seconds
        self._kept: OrderedDict[Hashable, tuple[float, asyncio.Task[_Kept]]] = OrderedDict()

    def clear(self) -> None:
        self._kept.clear()

    async def get(self, key: Hashable, make: Callable[[], Coroutine[Any, Any, _Kept]]) -> _Kept:
        now = self._monotonic()
        until, task = self._kept.pop(key, (now, None))
        if task is None or (task.done() and (now >= until or task.cancelled() or task.exception())):
            until, task = now + self._seconds, asyncio.create_task(make())
        self._kept[key] = until, task
        if len(self._kept) > self._most:
            self._kept.popitem(last=False)
        # One visitor's leaving must not cancel it for the others.
        return await asyncio.shield(task)
