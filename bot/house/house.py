"""The one path that every command and every deadline takes."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from contextlib import asynccontextmanager, nullcontext
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

from bot.config import Settings
from bot.house import reply_limits, unreadable
from bot.house.matches import board_checks, lookup
from bot.house.outbox_sender import Courier
from bot.house.rate_limiter import Floodgate
from bot.house.routes import APPOINTMENTS, HANDLERS
from bot.house.tournaments import running
from bot.house.transaction import Sitting
from bot.logs import get_logger
from bot.model.commands import Command
from bot.model.deadlines import Uptime
from bot.model.outbox import Priority, Receipt
from bot.model.outcomes import MatchUpdate, Outcome, RefusedError, Silence
from bot.model.people import Origin, Place, Platform
from bot.model.ports import Clock, Entropy, Venue
from bot.model.tournaments import StartTournament
from bot.model.war import WarUpdate
from bot.store import Store, StoreFailedError

_log = get_logger(__name__)

_CLICKS_KEPT = timedelta(days=1)
POSTS_KEPT = timedelta(days=400)
"""A post can turn up again for as long as its thread is read, unlike a click."""
# Deadlines that fall together are spread over several ticks, so that moves get a turn too.
DEADLINES_PER_TICK = 50
_SET_BACK = timedelta(seconds=2)
_LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


class House:
    def __init__(
        self,
        store: Store,
        settings: Settings,
        clock: Clock,
        entropy: Entropy,
        monotonic: Callable[[], float] | None = None,
    ) -> None:
        self.store = store
        self.settings = settings
        self.clock = clock
        self.entropy = entropy
        self.monotonic = monotonic or (lambda: clock().timestamp())
        presses, posts = settings.discord.presses_per_minute, settings.bluesky.posts_per_hour
        self.floodgates = {
            Platform.DISCORD: Floodgate(self.monotonic, 60 / presses, presses // 4),
            Platform.BLUESKY: Floodgate(self.monotonic, 3600 / posts, posts // 4),
        }
        self._venues: dict[Platform, Venue] = {}
        self._couriers: dict[Platform, Courier] = {}
        # One at a time queues for the store, so that a click never waits for a hundred draws.
        self._slow_commands = asyncio.Lock()
        self._unchecked: dict[Platform, list[str]] = {}

    def admit(self, venue: Venue) -> None:
        self._venues[venue.platform] = venue
        self._couriers[venue.platform] = Courier(self.store, self.clock, venue, self.sitting)

    async def dismiss(self, venue: Venue) -> None:
        """Let a platform's deliveries finish before it disconnects."""
        if self._venues.get(venue.platform) is venue:
            await self._couriers[venue.platform].close()

    async def handle(self, origin: Origin, command: Command) -> Receipt:
        """Apply a command exactly once, and commit it before anyone sees the outcome."""
        is_slow = isinstance(command, StartTournament)
        async with (
            self._slow_commands if is_slow else nullcontext(),
            self.sitting(origin) as sitting,
        ):
            forget_at = sitting.now + (POSTS_KEPT if origin.post else _CLICKS_KEPT)
            if not await sitting.tables.events.claim(
                origin.place.platform, origin.event_id, forget_at
            ):
                return Receipt(Silence())
            gate = self.floodgates.get(origin.place.platform)
            sitting.gives_way = gate is not None and gate.is_busy(origin.person.key)
            act = partial(_act, sitting, origin, command)
            outcome = await (
                reply_limits.converse(sitting, origin, command, act) if origin.post else act()
            )
            if isinstance(outcome, WarUpdate) and sitting.venue(origin.place).edits_boards:
                await sitting.announce_war(origin, outcome)
        if isinstance(outcome, MatchUpdate):
            match = outcome.match
            _log.info("Move", match=match.id, move=match.move, phase=match.phase.value)
        return Receipt(outcome, sitting.held_id)

    async def acknowledge(self, receipt: Receipt, is_shown: bool) -> None:
        """Take an outcome that the platform has shown out of the outbox, or have it sent now."""
        if receipt.parcel_id is not None:
            async with self.store.transaction() as tables:
                if is_shown:
                    await tables.outbox.settle(receipt.parcel_id, self.clock())
                else:
                    await tables.outbox.release(receipt.parcel_id)
        self.wake()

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
        for courier in self._couriers.values():
            if uptime := courier.venue.uptime():
                await self._run_clocks(courier, uptime, awake_since)
        async with self.store.transaction() as tables:
            await tables.events.forget_old(self.clock())
            found = tables.set_aside.take_found() | self.store.read.set_aside.take_found()
        for table, row_id in sorted(found):
            await self._unprompted(
                row_id, partial(unreadable.set_aside, table=table, row_id=row_id)
            )
        self.wake()

    async def note_access_change(
        self, platform: Platform, community: str, closed: Collection[str]
    ) -> None:
        """Try again what a server has refused, and look at what is going on in closed channels."""
        tables, courier = self.store.read, self._couriers[platform]
        refused = await tables.outbox.refused_in(community)
        matches = await tables.matches.live_in(platform, closed) if closed else []
        events = (
            await tables.tournaments.live_in(Place(platform, "", community).league)
            if closed
            else []
        )
        events = [each for each in events if each.place.channel in closed and not each.paused_by]
        if not (refused or matches or events):
            return
        async with self.sitting() as sitting:
            for pending in refused:
                await sitting.tables.outbox.release(pending.id)
            for match in matches:
                await board_checks.request(sitting, match.id)
            for tournament in events:
                await sitting.redraw(tournament.place, tournament.id)
        for pending in refused:
            courier.schedule(replace(pending, not_before=_LONG_AGO))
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

    async def _run_clocks(
        self, courier: Courier, uptime: Uptime, awake_since: datetime | None
    ) -> None:
        platform, now = courier.venue.platform, self.clock()
        # Times in the future were read before the wall clock was set back.
        if uptime.through > now:
            return
        since = max(
            each for each in (uptime.since, awake_since or _LONG_AGO, _LONG_AGO) if each <= now
        )
        async with self.store.transaction() as tables:
            last = await tables.deadlines.last_beat(platform)
            if is_set_back := last is not None and last - now > _SET_BACK:
                assert last is not None
                await tables.deadlines.set_back(platform, last, now)
                await tables.outbox.set_back(platform, last - now)
            await tables.deadlines.beat(platform, Uptime(since, uptime.through))
            due = await tables.deadlines.due(platform, uptime.through, DEADLINES_PER_TICK)
            kept = await tables.appointments.due(platform, uptime.through, DEADLINES_PER_TICK)
        if is_set_back:
            _log.info("The wall clock was set back", platform=platform.value)
            courier.reload()
        if courier.venue.edits_boards:
            await self._redraw_after_start(platform)
        for deadline in due:
            await self._unprompted(
                deadline.subject, partial(board_checks.run_out, deadline=deadline)
            )
        for subject in kept:
            await self._unprompted(subject, partial(_keep, subject))

    async def _redraw_after_start(self, platform: Platform) -> None:
        """The store may have been restored, or channels changed, while the bot was away."""
        if platform not in self._unchecked:
            async with self.sitting() as sitting:
                for tournament in await sitting.tables.tournaments.live():
                    if tournament.place.platform is platform and not tournament.paused_by:
                        await sitting.redraw(tournament.place, tournament.id)
            self._unchecked[platform] = await self.store.read.deadlines.subjects(platform)
        if unchecked := self._unchecked[platform]:
            async with self.sitting() as sitting:
                for match_id in reversed(unchecked[-DEADLINES_PER_TICK:]):
                    await board_checks.request(sitting, match_id, Priority.BULK)
            del unchecked[-DEADLINES_PER_TICK:]

    async def _unprompted(self, subject: str, act: Callable[[Sitting], Awaitable[None]]) -> None:
        try:
            async with self.sitting() as sitting:
                await act(sitting)
        except StoreFailedError:
            raise
        except Exception:
            # One broken match must not stop everyone else's clocks.
            _log.exception("A deadline could not be applied", match=subject)


async def _keep(subject: str, sitting: Sitting) -> None:
    if await sitting.tables.appointments.take(subject, sitting.now):
        await APPOINTMENTS[subject.partition(" ")[0]](sitting, subject)


async def _act(sitting: Sitting, origin: Origin, command: Command) -> Outcome:
    try:
        return await HANDLERS[type(command)](sitting, origin, command)
    except RefusedError as error:
        pointer = await lookup.elsewhere(sitting, origin, error.refusal) if origin.post else None
        return pointer or error.refusal
