"""Spaces out the posts about Discord, so that they never flood a follower's timeline."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

from pydantic import BaseModel

from bot.house import House
from bot.model.outbox import RetryLaterError, UndeliverableError, UnknownFateError
from bot.model.people import Platform
from bot.model.repo_tasks import BRACKETS_LANE, RESULTS_LANE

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

    def __init__(self, house: House) -> None:
        posts_per_hour = house.settings.bluesky.result_posts_per_hour
        self._burst = max(1, posts_per_hour // 4)
        self._interval = _HOUR / (posts_per_hour - self._burst + 1)
        self._house = house
        self._memory = house.memory(Platform.BLUESKY)

    async def turns_free(self) -> int:
        now = self._house.clock()
        bucket = await self._memory.get(_KEY, _Bucket) or _Bucket(full_at=now)
        return self._burst + (now - self._full_at(bucket, now)) // self._interval

    @asynccontextmanager
    async def turn(self, lane: str) -> AsyncIterator[None]:
        """Take a turn before posting, so that a crash cannot hide it."""
        now, rival = self._house.clock(), BRACKETS_LANE if lane == RESULTS_LANE else RESULTS_LANE
        is_rival_waiting = await self._house.views.outbox.first_in(Platform.BLUESKY, rival)

        def take(bucket: _Bucket) -> timedelta:
            bucket.full_at = self._full_at(bucket, now)
            wait = bucket.full_at - now - (self._burst - 1) * self._interval
            if wait <= timedelta() and bucket.last_lane == lane and is_rival_waiting:
                # Results and podiums alternate. A lane that cannot post is waited for only once.
                wait, bucket.last_lane = _RIVALS_CHANCE, ""
            if wait <= timedelta():
                bucket.full_at, bucket.last_lane = bucket.full_at + self._interval, lane
            return wait

        def give_back(bucket: _Bucket) -> None:
            bucket.full_at -= self._interval

        if (wait := await self._memory.update(_KEY, _Bucket(full_at=now), take)) > timedelta():
            raise RetryLaterError("bluesky.result_posts_per_hour spaces these posts out", wait)
        try:
            yield
        except (RetryLaterError, UndeliverableError) as error:
            if not isinstance(error, UnknownFateError):
                await self._memory.update(_KEY, _Bucket(full_at=now), give_back)
            raise

    def _full_at(self, bucket: _Bucket, now: datetime) -> datetime:
        """It is never emptier than empty, even if the clock was set back or the limit raised."""
        return min(max(bucket.full_at, now), now + self._burst * self._interval)
