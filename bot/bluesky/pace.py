"""Spaces out the posts about Discord, so that they never flood a follower's timeline."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

from pydantic import BaseModel

from bot.atproto.session import UnknownFateError
from bot.house.matches.publishing import BRACKETS_LANE, RESULTS_LANE
from bot.model.outbox import RetryLaterError, UndeliverableError
from bot.model.people import Platform
from bot.model.ports import Clock
from bot.store import Store, Tables

_KEY = "result pace"
# A post lands a little after its turn is taken.
_HOUR = timedelta(minutes=61)
_RIVALS_CHANCE = timedelta(seconds=5)


class _Bucket(BaseModel):
    full_at: datetime
    last_lane: str = ""


class Pace:
    """A token bucket, sized so that a burst and an hour's refills stay within the limit.

    Turns keep coming all through a busy hour, so what waits is never held until its end.
    """

    def __init__(self, posts_per_hour: int, store: Store, clock: Clock) -> None:
        self._burst = max(1, posts_per_hour // 4)
        self._interval = _HOUR / (posts_per_hour - self._burst + 1)
        self._store = store
        self._clock = clock

    async def turns_free(self) -> int:
        now = self._clock()
        bucket = await self._bucket(self._store.read, now)
        return self._burst + (now - bucket.full_at) // self._interval

    @asynccontextmanager
    async def turn(self, lane: str) -> AsyncIterator[None]:
        """Take a turn before posting, so that a crash cannot hide it."""
        now = self._clock()
        async with self._store.transaction() as tables:
            bucket = await self._bucket(tables, now)
            wait = bucket.full_at - now - (self._burst - 1) * self._interval
            rival = BRACKETS_LANE if lane == RESULTS_LANE else RESULTS_LANE
            is_again = wait <= timedelta() and bucket.last_lane == lane
            if is_again and await tables.outbox.first_in(Platform.BLUESKY, rival):
                # Results and podiums alternate. A lane that cannot post is waited for only once.
                wait, bucket.last_lane = _RIVALS_CHANCE, ""
            if wait <= timedelta():
                bucket = _Bucket(full_at=bucket.full_at + self._interval, last_lane=lane)
            await tables.platform_state.put(Platform.BLUESKY, _KEY, bucket)
        if wait > timedelta():
            raise RetryLaterError("bluesky.result_posts_per_hour spaces these posts out", wait)
        try:
            yield
        except (RetryLaterError, UndeliverableError) as error:
            if not isinstance(error, UnknownFateError):
                await self._give_back()
            raise

    async def _give_back(self) -> None:
        async with self._store.transaction() as tables:
            bucket = await self._bucket(tables, self._clock())
            bucket.full_at -= self._interval
            await tables.platform_state.put(Platform.BLUESKY, _KEY, bucket)

    async def _bucket(self, tables: Tables, now: datetime) -> _Bucket:
        bucket = await tables.platform_state.get(Platform.BLUESKY, _KEY, _Bucket) or _Bucket(
            full_at=now
        )
        # It is never emptier than empty, even if the clock was set back or the limit raised.
        bucket.full_at = min(max(bucket.full_at, now), now + self._burst * self._interval)
        return bucket
