"""Carries one platform's notices out of the outbox."""

import asyncio
import heapq
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from datetime import datetime, timedelta

from bot.errors import StoreFailedError
from bot.house import unreachable
from bot.house.fair_queue import FairQueue, Flow
from bot.house.transaction import TIME_TO_ANSWER, Transaction
from bot.logs import get_logger
from bot.model.outbox import (
    EntryHeader,
    NotDueError,
    OutboxEntry,
    Priority,
    RetryLaterError,
    UndeliverableError,
    backoff,
)
from bot.model.ports import Clock, PlatformAdapter
from bot.store import Store

_log = get_logger(__name__)

# An outage is waited out however long it lasts, but our own fault must not wedge a lane.
_TRIES_AFTER_A_BUG = 8
_SECOND = timedelta(seconds=1)
# Ticks come a second apart, give or take.
_PACE_WINDOW = 0.9 * _SECOND


class OutboxSender:
    """Keeps order within a lane, and lets no lane hold up another.

    It has no standing task. `wake` starts deliveries, each finished delivery looks for more,
    and the house's tick picks up whatever had to wait. What it holds in memory is only which
    lanes to look at, and when: the outbox itself says what is first in each.
    """

    def __init__(
        self,
        store: Store,
        clock: Clock,
        adapter: PlatformAdapter,
        tx: Callable[[], AbstractAsyncContextManager[Transaction]],
    ) -> None:
        self.adapter = adapter
        self._store = store
        self._clock = clock
        self._transaction = tx
        self._tasks: set[asyncio.Task[None]] = set()
        self._dispatching = asyncio.Lock()
        self._is_wake_pending = False
        self._is_closed = False
        self._newest_seen = 0
        self._ready = FairQueue()
        self._busy_lanes: set[str] = set()
        self._changed_lanes: set[str] = set()
        self._held: dict[int, str] = {}
        """The lane of each notice that the platform is showing itself."""
        self._access_changes: dict[int, set[str | None]] = {}
        """For each notice that is being tried, the servers whose access has changed meanwhile."""
        self._delayed: dict[str, EntryHeader] = {}
        self._timers: list[tuple[datetime, str]] = []
        self._second_began = clock()
        self._started_this_second: Counter[bool] = Counter()

    def wake(self) -> None:
        if not self._is_wake_pending and not self._is_closed:
            self._is_wake_pending = True
            self._track(asyncio.create_task(self._dispatch()))

    def reload(self) -> None:
        """Read the whole outbox again, because what is in memory may be wrong."""
        self._newest_seen = 0

    def schedule(self, pending: EntryHeader) -> None:
        """Look at a lane when this notice's time has come."""
        if self._is_held(pending):
            self._held[pending.id] = pending.lane
        elif pending.not_before <= self._clock():
            self._ready.push(pending)
        elif self._delayed.get(pending.lane) != pending:
            self._delayed[pending.lane] = pending
            heapq.heappush(self._timers, (pending.not_before, pending.lane))

    def _is_held(self, pending: EntryHeader) -> bool:
        """Then the platform will settle or release it any moment."""
        wait = pending.not_before - self._clock()
        return not pending.attempts and timedelta() < wait <= TIME_TO_ANSWER

    async def retry_refused(self, community: str | None = None) -> None:
        """Try again now what one server has refused, or with None what any has."""
        for changed in self._access_changes.values():
            changed.add(community)
        outbox = self._store.read.outbox
        await self._release(await outbox.refused(self.adapter.platform, community))

    async def _release(self, refused: list[EntryHeader]) -> None:
        if not refused:
            return
        async with self._transaction() as tx:
            for pending in refused:
                await tx.tables.outbox.release(pending.id)
        for pending in refused:
            self.schedule(replace(pending, not_before=self._clock()))
        self.wake()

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
            if self._is_closed or self.adapter.uptime() is None:
                return
            try:
                await self._find_work()
                await self._start_ready()
            except Exception as error:
                _log.error(str(error), exc_info=not isinstance(error, StoreFailedError))
                # The lanes that were in hand are found again at the next tick.
                self.reload()

    async def _start_ready(self) -> None:
        while not self._is_closed and (taken := self._ready.pop(self._within_pace())):
            flow, lane = taken
            is_started = False
            try:
                is_started = lane not in self._busy_lanes and await self._start(flow, lane)
            finally:
                if not is_started:
                    self._ready.done(flow)

    async def _find_work(self) -> None:
        outbox, platform = self._store.read.outbox, self.adapter.platform
        lanes, self._changed_lanes = self._changed_lanes, set()
        if held := list(self._held):
            waiting = await outbox.not_due(held, self._clock())
            lanes.update(self._held.pop(each) for each in held if each not in waiting)
        for first in await outbox.firsts_in(platform, lanes) if lanes else ():
            self.schedule(first)
        for pending in await outbox.added_after(self._newest_seen):
            self._newest_seen = pending.id
            if pending.platform != platform:
                continue
            if self._is_held(pending):
                self._held[pending.id] = pending.lane
            else:
                # Whether it must wait is for the lane's first notice to say.
                self._ready.push(pending)
        while self._timers and self._timers[0][0] <= self._clock():
            at, lane = heapq.heappop(self._timers)
            if lane in self._delayed and self._delayed[lane].not_before == at:
                self._ready.push(self._delayed.pop(lane))

    def _within_pace(self) -> list[Priority]:
        """Answers have an allowance of their own, so a backlog never makes a person wait."""
        now, most = self._clock(), self.adapter.deliveries_per_second
        if abs(now - self._second_began) >= _PACE_WINDOW:
            self._second_began = now
            self._started_this_second.clear()
        return [
            each for each in Priority if self._started_this_second[each is Priority.ASKED] < most
        ]

    async def _start(self, flow: Flow, lane: str) -> bool:
        outbox = self._store.read.outbox
        if (first := await outbox.first_in(self.adapter.platform, lane)) is None:
            return False
        if first.not_before > self._clock():
            self.schedule(first)
            return False
        if (entry := await outbox.get(first.id)) is None:
            # It has just been replaced, or is unreadable and about to be set aside.
            self._changed_lanes.add(lane)
            return False
        self._started_this_second[flow.priority is Priority.ASKED] += 1
        self._busy_lanes.add(lane)
        self._track(asyncio.create_task(self._send(flow, first, entry)))
        return True

    async def _send(self, flow: Flow, pending: EntryHeader, entry: OutboxEntry) -> None:
        changed = self._access_changes[entry.id] = set()
        try:
            is_kept_refused = await self._attempt(entry)
            # The place may have opened between its refusal and the note of that.
            if is_kept_refused and changed & {None, pending.community}:
                await self._release([pending])
        except Exception as error:
            is_expected = isinstance(error, StoreFailedError)
            _log.error(str(error), lane=entry.lane, exc_info=not is_expected)
            self.schedule(replace(pending, attempts=1, not_before=self._clock() + _SECOND))
        else:
            self._changed_lanes.add(entry.lane)
        finally:
            del self._access_changes[entry.id]
            self._busy_lanes.discard(entry.lane)
            self._ready.done(flow)
        self.wake()

    async def _attempt(self, entry: OutboxEntry) -> bool:
        """Say whether it was refused, and waits to be tried again."""
        log = _log.bind(platform=self.adapter.platform.value, lane=entry.lane)
        refusal, wait = None, None
        try:
            await self.adapter.deliver(entry)
        except UndeliverableError as error:
            if entry.refused_since is None:
                log.warning("A notice was refused", cause=str(error))
            refusal = error
        except RetryLaterError as error:
            if not isinstance(error, NotDueError):
                log.warning("A notice must wait", cause=str(error))
            wait = error.wait or backoff(entry.attempts) * _SECOND
        except Exception:
            log.exception("A notice could not be shown")
            if entry.attempts < _TRIES_AFTER_A_BUG:
                wait = backoff(entry.attempts) * _SECOND
            else:
                refusal = UndeliverableError()
        async with self._transaction() as tx:
            if refusal:
                wait = await unreachable.note_refusal(tx, entry, refusal)
            elif wait is None:
                await unreachable.note_delivery(tx, entry)
            if wait is None:
                await tx.tables.outbox.settle(entry.id, tx.now)
            else:
                await tx.tables.outbox.retry(entry.id, tx.now + wait)
        return refusal is not None and wait is not None
