"""Runs the house by the machine's clocks."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from time import monotonic

from bot.config import Settings
from bot.errors import StoreFailedError
from bot.house import House
from bot.logs import get_logger
from bot.store import Store

_log = get_logger(__name__)
_STALL = timedelta(seconds=10)


def wall_clock() -> datetime:
    return datetime.now(UTC)


@asynccontextmanager
async def running_house(store: Store, settings: Settings) -> AsyncIterator[House]:
    house = House(store, settings, wall_clock, secrets.token_bytes, monotonic)
    ticker = Ticker(house)
    ticking = asyncio.create_task(ticker.run())
    try:
        yield house
    finally:
        async with ticker.running:
            ticking.cancel()
        await house.close()


class Ticker:
    """Calls the house's tick, and tells it when this process was frozen or could not write."""

    def __init__(self, house: House) -> None:
        self.running = asyncio.Lock()
        self._house = house
        self._last_tick, self._last_seconds = house.clock(), house.monotonic()
        self._awake_since: datetime | None = None
        self._is_failing = False

    async def run(self) -> None:
        while True:
            await asyncio.sleep(1 - self._house.monotonic() % 1)
            try:
                await self.tick()
            except Exception:
                _log.exception("The clocks could not be run")

    async def tick(self) -> None:
        async with self.running:
            now, seconds = self._house.clock(), self._house.monotonic()
            # A suspend shows only on the wall clock, which may also have been set back.
            gap = max(now - self._last_tick, timedelta(seconds=seconds - self._last_seconds))
            if self._is_failing or gap > _STALL:
                self._awake_since = now
            self._last_tick, self._last_seconds = now, seconds
            try:
                await self._house.tick(self._awake_since)
            except StoreFailedError as error:
                if not self._is_failing:
                    _log.error(str(error))
                self._is_failing = True
            else:
                self._is_failing = False
