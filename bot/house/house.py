"""The one path that every command and every deadline takes."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from bot.config import Settings
from bot.house import lookup, manners, moves
from bot.house.courier import Courier
from bot.house.floods import Floodgate
from bot.house.routes import APPOINTMENTS, HANDLERS
from bot.house.sitting import Sitting
from bot.house.tournaments import running
from bot.logs import get_logger
from bot.model.commands import Command
from bot.model.deadlines import Deadline
from bot.model.notices import Receipt
from bot.model.outcomes import MatchUpdate, Outcome, RefusedError, Silence
from bot.model.people import Origin, Platform
from bot.model.ports import Clock, Entropy, Venue
from bot.store import Store, StoreFailedError

_log = get_logger(__name__)

_CLICKS_KEPT = timedelta(days=1)
POSTS_KEPT = timedelta(days=400)
"""A post can turn up again for as long as its thread is read, unlike a click."""
# Deadlines that fall together are spread over several ticks, so that moves get a turn too.
DEADLINES_PER_TICK = 50


class House:
    def __init__(self, store: Store, settings: Settings, clock: Clock, entropy: Entropy) -> None:
        self.store = store
        self.settings = settings
        self.clock = clock
        self.entropy = entropy
        presses, posts = settings.discord.presses_per_minute, settings.bluesky.posts_per_hour
        self.floodgates = {
            Platform.DISCORD: Floodgate(clock, timedelta(minutes=1) / presses, presses // 4),
            Platform.BLUESKY: Floodgate(clock, timedelta(hours=1) / posts, posts // 4),
        }
        self._venues: dict[Platform, Venue] = {}
        self._couriers: dict[Platform, Courier] = {}

    def admit(self, venue: Venue) -> None:
        self._venues[venue.platform] = venue
        self._couriers[venue.platform] = Courier(self.store, self.clock, venue)

    async def dismiss(self, venue: Venue) -> None:
        """Let a platform's deliveries finish before it disconnects."""
        if self._venues.get(venue.platform) is venue:
            await self._couriers[venue.platform].close()

    async def handle(self, origin: Origin, command: Command) -> Receipt:
        """Apply a command exactly once, and commit it before anyone sees the outcome."""
        async with self.sitting(origin) as sitting:
            forget_at = sitting.now + (POSTS_KEPT if origin.post else _CLICKS_KEPT)
            if not await sitting.tables.events.claim(
                origin.place.platform, origin.event_id, forget_at
            ):
                return Receipt(Silence())
            gate = self.floodgates.get(origin.place.platform)
            sitting.gives_way = gate is not None and gate.is_busy(origin.person.key)
            act = partial(_act, sitting, origin, command)
            outcome = await (
                manners.converse(sitting, origin, command, act) if origin.post else act()
            )
        if isinstance(outcome, MatchUpdate):
            match = outcome.match
            _log.info("Move", match=match.id, move=match.move, phase=match.phase.value)
        return Receipt(outcome, sitting.held_id)

    @asynccontextmanager
    async def sitting(self, origin: Origin | None = None) -> AsyncIterator[Sitting]:
        """Open a transaction, and send what it queued once it has committed."""
        async with self.store.transaction() as tables:
            sitting = Sitting(
                tables, self.clock(), self.settings, self.entropy, self._venues, origin
            )
            yield sitting
            await running.move_on(sitting)
        if sitting.has_mail:
            self.wake()

    async def tick(self, awake_since: datetime | None = None) -> None:
        """Run the clocks of every platform that is up, and send what has been waiting.

        `awake_since` is when this process last came back from a stall or a suspend.
        """
        for platform, courier in self._couriers.items():
            if (uptime := courier.venue.uptime()) is None:
                continue
            if awake_since and awake_since > uptime.since:
                uptime = replace(uptime, since=awake_since)
            async with self.store.transaction() as tables:
                await tables.deadlines.beat(platform, uptime)
                await tables.events.forget_old(self.clock())
                due = await tables.deadlines.due(platform, uptime.through, DEADLINES_PER_TICK)
                kept = await tables.appointments.due(platform, uptime.through, DEADLINES_PER_TICK)
            for deadline in due:
                await self._unprompted(deadline.subject, partial(_expire, deadline))
            for subject in kept:
                await self._unprompted(subject, partial(_keep, subject))
        self.wake()

    def is_up(self, platform: Platform) -> bool:
        return platform in self._venues and self._venues[platform].uptime() is not None

    def wake(self) -> None:
        for courier in self._couriers.values():
            courier.wake()

    async def idle(self) -> None:
        """Wait until everything that can be delivered now has been."""
        for courier in self._couriers.values():
            await courier.idle()

    async def close(self) -> None:
        await asyncio.gather(*(courier.close() for courier in self._couriers.values()))

    async def _unprompted(self, subject: str, act: Callable[[Sitting], Awaitable[None]]) -> None:
        try:
            async with self.sitting() as sitting:
                await act(sitting)
        except StoreFailedError:
            raise
        except Exception:
            # One broken match must not stop everyone else's clocks.
            _log.exception("A deadline could not be applied", match=subject)


async def _expire(deadline: Deadline, sitting: Sitting) -> None:
    if await sitting.tables.deadlines.take(deadline):
        await moves.expire(sitting, deadline)
        _log.info("Deadline", match=deadline.subject, alarm=deadline.alarm.value)


async def _keep(subject: str, sitting: Sitting) -> None:
    if await sitting.tables.appointments.take(subject, sitting.now):
        await APPOINTMENTS[subject.partition(" ")[0]](sitting, subject)


async def _act(sitting: Sitting, origin: Origin, command: Command) -> Outcome:
    try:
        return await HANDLERS[type(command)](sitting, origin, command)
    except RefusedError as error:
        pointer = await lookup.elsewhere(sitting, origin, error.refusal) if origin.post else None
        return pointer or error.refusal
