"""Keeps the bot's writes under the PDS's hourly and daily limits."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from enum import Enum

from bot.config import BlueskySettings
from bot.model.outbox import RetryLaterError, UnknownFateError
from bot.model.ports import Clock
from bot.store import Store, Tables

CREATE_POINTS = 3
DELETE_POINTS = 1
_BLOBS_PER_DAY = 950
_DAY = timedelta(days=1)
_LOOK_AGAIN = timedelta(minutes=1)


class WriteKind(Enum):
    """How full each kind of write may make the budget. The rest is kept for those above."""

    MOVE = 0.98
    TALK = 0.9
    RECORD = 0.8
    DIGEST = 0.7
    RECEIPT = 0.6
    RESULT = 0.5


class OverBudgetError(RetryLaterError):
    def __init__(self) -> None:
        super().__init__("the write budget is short", _LOOK_AGAIN)


class Budget:
    """Counts over sliding windows, so it holds wherever the PDS's own windows begin."""

    def __init__(self, settings: BlueskySettings, store: Store, clock: Clock) -> None:
        self._settings = settings
        self._store = store
        self._clock = clock

    async def allows(self, priority: WriteKind) -> bool:
        return await self._points_left(self._store.read, self._clock(), priority) >= CREATE_POINTS

    async def take_blob(self) -> bool:
        now = self._clock()
        async with self._store.transaction() as tables:
            if (await tables.repo.spent(now - _DAY))[1] >= _BLOBS_PER_DAY:
                return False
            await tables.repo.spend(now, 0, 1)
        return True

    @asynccontextmanager
    async def spending(
        self, priority: WriteKind, points: int = CREATE_POINTS
    ) -> AsyncIterator[None]:
        """Pay before a write, so that a crash cannot hide it."""
        now = self._clock()
        async with self._store.transaction() as tables:
            if await self._points_left(tables, now, priority) < points:
                raise OverBudgetError
            await tables.repo.spend(now, points, 0)
        try:
            yield
        except RetryLaterError as error:
            if not isinstance(error, UnknownFateError):
                async with self._store.transaction() as tables:
                    await tables.repo.spend(now, -points, 0)
            raise

    async def _points_left(self, tables: Tables, now: datetime, priority: WriteKind) -> int:
        limits = self._settings.points_per_hour, self._settings.points_per_day
        spent = await tables.repo.points_spent(now)
        return min(
            int(limit * priority.value) - used for limit, used in zip(limits, spent, strict=True)
        )
