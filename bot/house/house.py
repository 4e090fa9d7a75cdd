"""The one path that every command and every deadline takes."""

import asyncio
from dataclasses import replace
from datetime import datetime, timedelta

from bot.config import Settings
from bot.house import moves
from bot.house.courier import Courier
from bot.house.routes import HANDLERS
from bot.house.sitting import Sitting
from bot.logs import get_logger
from bot.model.commands import Command
from bot.model.deadlines import Deadline
from bot.model.notices import Receipt
from bot.model.outcomes import MatchUpdate, Outcome, RefusedError, Silence
from bot.model.people import Origin, Platform
from bot.model.ports import Clock, Entropy, Venue
from bot.store import Store, StoreFailedError, Tables

_log = get_logger(__name__)

_EVENTS_KEPT = timedelta(days=1)
# Deadlines that fall together are spread over several ticks, so that moves get a turn too.
_DEADLINES_PER_TICK = 50


class House:
    def __init__(self, store: Store, settings: Settings, clock: Clock, entropy: Entropy) -> None:
        self.store = store
        self.settings = settings
        self.clock = clock
        self._entropy = entropy
        self._couriers: dict[Platform, Courier] = {}

    def admit(self, venue: Venue) -> None:
        self._couriers[venue.platform] = Courier(self.store, self.clock, venue)

    async def handle(self, origin: Origin, command: Command) -> Receipt:
        """Apply a command exactly once, and commit it before anyone sees the outcome."""
        platform = origin.place.platform
        async with self.store.transaction() as tables:
            sitting = self._sit(tables, platform, origin)
            if not await tables.events.claim(platform, origin.event_id, sitting.now + _EVENTS_KEPT):
                return Receipt(Silence())
            outcome: Outcome
            try:
                outcome = await HANDLERS[type(command)](sitting, origin, command)
            except RefusedError as error:
                outcome = error.refusal
        if isinstance(outcome, MatchUpdate):
            match = outcome.match
            _log.info("Move", match=match.id, move=match.move, phase=match.phase.value)
        if sitting.has_mail:
            self.wake()
        return Receipt(outcome, sitting.answer_id)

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
                due = await tables.deadlines.due(platform, uptime.through, _DEADLINES_PER_TICK)
            for deadline in due:
                await self._expire(platform, deadline)
        self.wake()

    def wake(self) -> None:
        for courier in self._couriers.values():
            courier.wake()

    async def idle(self) -> None:
        """Wait until everything that can be delivered now has been."""
        for courier in self._couriers.values():
            await courier.idle()

    async def close(self) -> None:
        await asyncio.gather(*(courier.close() for courier in self._couriers.values()))

    async def _expire(self, platform: Platform, deadline: Deadline) -> None:
        try:
            async with self.store.transaction() as tables:
                if await tables.deadlines.take(deadline):
                    await moves.expire(self._sit(tables, platform), deadline)
        except StoreFailedError:
            raise
        except Exception:
            # One broken match must not stop everyone else's clocks.
            _log.exception("A deadline could not be applied", match=deadline.subject)
        else:
            _log.info("Deadline", match=deadline.subject, alarm=deadline.alarm.value)

    def _sit(self, tables: Tables, platform: Platform, origin: Origin | None = None) -> Sitting:
        venue = self._couriers[platform].venue
        return Sitting(tables, self.clock(), self.settings, self._entropy, venue, origin)
