"""Carries one platform's notices out of the outbox."""

import asyncio
from datetime import timedelta

from bot.logs import get_logger
from bot.model.notices import Parcel, RetryLaterError, UndeliverableError
from bot.model.ports import Clock, Venue
from bot.store import Store, StoreFailedError

_log = get_logger(__name__)

_LANES_AT_ONCE = 8
_LONGEST_WAIT_SECONDS = 60
# An outage is waited out however long it lasts, but our own fault must not wedge a lane.
_TRIES_AFTER_A_BUG = 8
_SECOND = timedelta(seconds=1)


class Courier:
    """Keeps order within a lane, and lets no lane hold up another.

    It has no standing task. `wake` starts deliveries, each finished delivery looks for more,
    and the house's tick picks up whatever had to wait.
    """

    def __init__(self, store: Store, clock: Clock, venue: Venue) -> None:
        self.venue = venue
        self._store = store
        self._clock = clock
        self._tasks: set[asyncio.Task[None]] = set()
        self._busy_lanes: set[str] = set()
        self._dispatching = asyncio.Lock()
        self._is_wake_pending = False
        self._is_closed = False
        self._second_began = clock()
        self._sent_this_second = 0

    def wake(self) -> None:
        if not self._is_wake_pending and not self._is_closed:
            self._is_wake_pending = True
            self._track(asyncio.create_task(self._dispatch()))

    async def idle(self) -> None:
        """Wait until nothing more can be delivered for now."""
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def close(self, grace_seconds: float = 3) -> None:
        self._is_closed = True
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=grace_seconds)
        for task in self._tasks:
            task.cancel()
        await self.idle()

    def _track(self, task: asyncio.Task[None]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _dispatch(self) -> None:
        async with self._dispatching:
            self._is_wake_pending = False
            if self._is_closed or self.venue.uptime() is None:
                return
            now = self._clock()
            if abs(now - self._second_began) >= _SECOND:
                self._second_began, self._sent_this_second = now, 0
            # Taken before the read: a lane that frees meanwhile may still show its sent parcel.
            busy = set(self._busy_lanes)
            room = min(
                _LANES_AT_ONCE - len(busy),
                self.venue.deliveries_per_second - self._sent_this_second,
            )
            if room <= 0:
                return
            ready = await self._store.read.outbox.ready(self.venue.platform, now, room + len(busy))
            for parcel in [parcel for parcel in ready if parcel.lane not in busy][:room]:
                self._sent_this_second += 1
                self._busy_lanes.add(parcel.lane)
                self._track(asyncio.create_task(self._carry(parcel)))

    async def _carry(self, parcel: Parcel) -> None:
        try:
            wait = await self._attempt(parcel)
            async with self._store.transaction() as tables:
                if wait is None:
                    await tables.outbox.settle(parcel.id, self._clock())
                else:
                    await tables.outbox.retry(parcel.id, self._clock() + wait)
        except StoreFailedError as error:
            _log.error(str(error), lane=parcel.lane)
        else:
            self.wake()
        finally:
            self._busy_lanes.discard(parcel.lane)

    async def _attempt(self, parcel: Parcel) -> timedelta | None:
        """Return how long to wait before the next try, or None if there is to be none."""
        log = _log.bind(platform=self.venue.platform.value, lane=parcel.lane)
        try:
            await self.venue.deliver(parcel)
        except UndeliverableError as error:
            log.warning("A notice was refused for good", cause=str(error))
            return None
        except RetryLaterError as error:
            log.warning("A notice must wait", cause=str(error))
            return error.wait or _backoff(parcel)
        except Exception:
            log.exception("A notice could not be shown")
            return None if parcel.attempts >= _TRIES_AFTER_A_BUG else _backoff(parcel)
        return None


def _backoff(parcel: Parcel) -> timedelta:
    return min(1 << min(parcel.attempts, 10), _LONGEST_WAIT_SECONDS) * _SECOND
