"""The one path that every command and every deadline takes."""

import asyncio
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, nullcontext
from datetime import UTC, datetime, timedelta
from functools import partial

from bot.config import Settings
from bot.errors import StoreFailedError
from bot.house import reply_limits, unreadable
from bot.house.beacon_watch import BeaconWatch
from bot.house.daily import settling
from bot.house.matches import board_checks, lookup, moves
from bot.house.outbox_sender import OutboxSender
from bot.house.platform_api import PlatformMemory, Reports
from bot.house.rate_limiter import RateLimiter
from bot.house.routes import HANDLERS, JOBS, SLOW_JOBS
from bot.house.talk import meaning
from bot.house.tournaments import running
from bot.house.transaction import Step, Transaction
from bot.house.write_budget import Budget
from bot.logs import get_logger
from bot.model.commands import Command, Play
from bot.model.deadlines import Uptime
from bot.model.match import Phase
from bot.model.outbox import Priority, Receipt
from bot.model.outcomes import MatchUpdate, Outcome, RefusedError, Silence
from bot.model.people import POSTS_KEPT, Origin, Place, Platform
from bot.model.platforms import capabilities
from bot.model.ports import Beacon, Clock, Entropy, PlatformAdapter, Workers
from bot.model.talk import Talk
from bot.model.tournaments import StartTournament
from bot.model.war import WarUpdate
from bot.store import Store
from bot.workers import ThreadWorkers

_log = get_logger(__name__)

_CLICKS_KEPT = timedelta(days=1)
# Deadlines that fall together are spread over several ticks, so that moves get a turn too.
DEADLINES_PER_TICK = 50
_DAILY_STEPS_PER_TICK = 50
_SET_BACK = timedelta(seconds=2)
_LONG_AGO = datetime(1970, 1, 1, tzinfo=UTC)


class House:
    """Takes commands from platforms, runs the clocks, and sends what is queued."""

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
        self.views = store.read
        """Committed state, for platforms to read."""
        self.workers: Workers = ThreadWorkers()
        self.beacon: Beacon | None = None
        self.reports = Reports(self.transaction, partial(self.transaction, can_wait=True))
        self.budget = Budget(settings.bluesky, store, clock)
        self.rate_limiters = {
            platform: RateLimiter(self.monotonic, limit[1] / limit[0], limit[0] // 4)
            for platform in Platform
            if (limit := capabilities(platform, settings).flood_limit)
        }
        self._adapters: dict[Platform, PlatformAdapter] = {}
        self._senders: dict[Platform, OutboxSender] = {}
        self._up_since: dict[Platform, datetime] = {}
        # One at a time queues for the store, so that a click never waits for a hundred draws.
        self._slow_commands = asyncio.Lock()
        self._unchecked: dict[Platform, list[str]] = {}
        self._beacon_watches = {each: BeaconWatch(self.monotonic) for each in Platform}

    def register(self, adapter: PlatformAdapter) -> None:
        self._adapters[adapter.platform] = adapter
        self._senders[adapter.platform] = OutboxSender(
            self.store, self.clock, adapter, partial(self.transaction, can_wait=True)
        )

    def memory(self, platform: Platform) -> PlatformMemory:
        return PlatformMemory(self.store, platform)

    async def unregister(self, adapter: PlatformAdapter) -> None:
        """Let a platform's deliveries finish before it disconnects."""
        if self._adapters.get(adapter.platform) is adapter:
            await self._senders[adapter.platform].close()

    async def handle(self, origin: Origin, command: Command) -> Receipt:
        """Apply a command exactly once, and commit it before anyone sees the outcome."""
        if origin.post is None and isinstance(command, Play) and command.seen_move is not None:
            receipt = await self._handle_move_button(origin, command)
        else:
            receipt = await self._handle_any(origin, command)
        # The moves in between are in the record.
        if isinstance(update := receipt.outcome, MatchUpdate) and (
            update.is_start or update.match.phase is not Phase.PLAYING
        ):
            match = update.match
            _log.info("Move", match=match.id, move=match.move, phase=match.phase.value)
        return receipt

    async def _handle_move_button(self, origin: Origin, command: Play) -> Receipt:
        """It names its move, so it cannot be played twice, and a refusal has nothing to keep."""
        try:
            async with self.transaction(origin) as tx:
                tx.gives_way = self._is_flooding(origin)
                outcome = await moves.play(tx, origin, command)
        except RefusedError as error:
            return Receipt(error.refusal)
        return Receipt(outcome, tx.held_id)

    async def _handle_any(self, origin: Origin, command: Command) -> Receipt:
        talk = command if isinstance(command, Talk) else None
        is_slow = isinstance(talk.plain if talk else command, StartTournament)
        async with (
            self._slow_commands if is_slow else nullcontext(),
            self.transaction(origin) as tx,
        ):
            forget_at = tx.now + (POSTS_KEPT if origin.post else _CLICKS_KEPT)
            if not await tx.tables.events.claim(origin.place.platform, origin.event_id, forget_at):
                return Receipt(Silence())
            tx.gives_way = self._is_flooding(origin)
            if talk:
                if (meant := await meaning.meant(tx, origin, talk, HANDLERS)) is None:
                    return Receipt(Silence())
                command = meant
            act = partial(_act, tx, origin, command)
            outcome = await (
                reply_limits.reply_within_limits(tx, origin, command, act) if origin.post else act()
            )
            if talk and isinstance(outcome, MatchUpdate):
                await meaning.note_move(tx, origin, talk, command)
            if isinstance(outcome, WarUpdate) and tx.adapter(origin.place).edits_boards:
                await tx.announce_war(origin.place, outcome)
        return Receipt(outcome, tx.held_id)

    def _is_flooding(self, origin: Origin) -> bool:
        gate = self.rate_limiters.get(origin.place.platform)
        return gate is not None and gate.is_busy(origin.person.key)

    async def acknowledge(self, receipt: Receipt, is_shown: bool) -> None:
        """Take an outcome that the platform has shown out of the outbox, or have it sent now."""
        if receipt.entry_id is not None:
            async with self.store.transaction() as tables:
                if is_shown:
                    await tables.outbox.settle(receipt.entry_id, self.clock())
                else:
                    await tables.outbox.release(receipt.entry_id)
        self.wake()

    @asynccontextmanager
    async def transaction(
        self, origin: Origin | None = None, *, can_wait: bool = False
    ) -> AsyncIterator[Transaction]:
        """Open a transaction, and send what it queued once it has committed."""
        async with self.store.transaction(can_wait=can_wait) as tables:
            tx = Transaction(
                tables,
                self.clock(),
                self.settings,
                self.entropy,
                self._adapters,
                origin,
                self.beacon,
            )
            yield tx
            await running.move_on(tx)
        if tx.has_queued:
            self.wake()

    async def tick(self, awake_since: datetime | None = None) -> None:
        """Run the clocks of every platform that is up, and send what has been waiting.

        `awake_since` is when this process last came back from a stall or a suspend.
        """
        if self.beacon:
            self.beacon.refresh()
        for sender in self._senders.values():
            if uptime := sender.adapter.uptime():
                await self._run_clocks(sender, uptime, awake_since)
        if self.beacon and self.settings.has_daily_game:
            await self._run_daily_game(awake_since)
        async with self.store.transaction() as tables:
            await tables.events.forget_old(self.clock())
            await tables.conversations.forget_old(self.clock())
            found = tables.set_aside.take_found() | self.store.read.set_aside.take_found()
        for table, row_id in sorted(found):
            await self._apply_alone(
                row_id, partial(unreadable.set_aside, table=table, row_id=row_id)
            )
        self.wake()

    async def note_access_change(
        self, platform: Platform, community: str, closed: Collection[str]
    ) -> None:
        """Try again what a server has refused, and look at what is going on in closed channels."""
        await self._senders[platform].retry_refused(community)
        tables = self.store.read
        matches = await tables.matches.live_in(platform, closed) if closed else []
        league = Place(platform, "", community).league
        events = await tables.tournaments.live_in(league) if closed else []
        events = [each for each in events if each.place.channel in closed and not each.paused_by]
        if not (matches or events):
            return
        async with self.transaction() as tx:
            for match in matches:
                await board_checks.request(tx, match.id)
            for tournament in events:
                await tx.redraw(tournament.place, tournament.id)
        self.wake()

    def is_up(self, platform: Platform) -> bool:
        return platform in self._adapters and self._adapters[platform].uptime() is not None

    def wake(self) -> None:
        for sender in self._senders.values():
            sender.wake()

    async def idle(self) -> None:
        """Wait until everything that can be delivered now has been."""
        for sender in self._senders.values():
            await sender.idle()

    async def close(self) -> None:
        await asyncio.gather(*(sender.close() for sender in self._senders.values()))

    async def _run_clocks(
        self, sender: OutboxSender, uptime: Uptime, awake_since: datetime | None
    ) -> None:
        platform, now = sender.adapter.platform, self.clock()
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
            kept = await tables.jobs.due(platform, uptime.through, DEADLINES_PER_TICK)
            waits = await tables.beacon_waits.shown(platform)
        if is_set_back:
            _log.info("The wall clock was set back", platform=platform.value)
            sender.reload()
        if sender.adapter.edits_boards:
            if last is not None and (is_set_back or since - last > _SET_BACK):
                await self._note_wrong_countdowns(platform)
            await self._redraw_after_start(platform)
        if self._up_since.get(platform) != uptime.since:
            # Nobody reports a permission that came back while the bot was away.
            await sender.retry_refused()
            self._up_since[platform] = uptime.since
        for deadline in due:
            await self._apply_alone(
                deadline.subject, partial(board_checks.run_out, deadline=deadline)
            )
        for subject in kept:
            await self._run_job(subject)
        watch = self._beacon_watches[platform]
        ended = await watch.due(waits, self.beacon, since, DEADLINES_PER_TICK)
        for subject, step in ended.items():
            await self._apply_alone(subject, step)

    async def _run_daily_game(self, awake_since: datetime | None) -> None:
        uptimes = {
            platform: Uptime(max(uptime.since, awake_since or _LONG_AGO), uptime.through)
            for platform, adapter in self._adapters.items()
            if (uptime := adapter.uptime())
        }
        try:
            for _ in range(_DAILY_STEPS_PER_TICK):
                async with self.transaction() as tx:
                    if not await settling.step(tx, uptimes):
                        return
        except StoreFailedError:
            raise
        except Exception:
            _log.exception("The daily game could not go on")

    async def _run_job(self, subject: str) -> None:
        kind = subject.partition(" ")[0]
        step: Step | None
        if kind not in SLOW_JOBS:
            step = partial(_quick_job, kind, subject)
        else:
            try:
                step = await SLOW_JOBS[kind](self.views, self.workers, subject)
            except Exception:
                _log.exception("A job could not be prepared", job=subject)
                return
        await self._apply_alone(subject, partial(_take_job, subject, step))

    async def _note_wrong_countdowns(self, platform: Platform) -> None:
        """Time has been given back, so boards that count down to a moment are drawn again."""
        if (unchecked := self._unchecked.get(platform)) is not None:
            for match_id in await self.store.read.deadlines.subjects(platform):
                match = await self.store.read.matches.get(match_id)
                if match and match.banks and match.on_the_clock:
                    unchecked.append(match_id)

    async def _redraw_after_start(self, platform: Platform) -> None:
        """The store may have been restored, or channels changed, while the bot was away."""
        if platform not in self._unchecked:
            async with self.transaction() as tx:
                for tournament in await tx.tables.tournaments.live():
                    if tournament.place.platform is platform and not tournament.paused_by:
                        await tx.redraw(tournament.place, tournament.id)
            self._unchecked[platform] = await self.store.read.deadlines.subjects(platform)
        if unchecked := self._unchecked[platform]:
            async with self.transaction() as tx:
                for match_id in reversed(unchecked[-DEADLINES_PER_TICK:]):
                    await board_checks.request(tx, match_id, Priority.BULK)
            del unchecked[-DEADLINES_PER_TICK:]

    async def _apply_alone(self, subject: str, act: Step) -> None:
        try:
            async with self.transaction() as tx:
                await act(tx)
        except StoreFailedError:
            raise
        except Exception:
            # One broken match must not stop everyone else's clocks.
            _log.exception("A deadline could not be applied", match=subject)


async def _quick_job(kind: str, subject: str, tx: Transaction) -> None:
    await JOBS[kind](tx, subject)


async def _take_job(subject: str, step: Step | None, tx: Transaction) -> None:
    if await tx.tables.jobs.take(subject, tx.now) and step:
        await step(tx)


async def _act(tx: Transaction, origin: Origin, command: Command) -> Outcome:
    """On a refusal, take back all that the handler wrote and queued."""
    before = tx.is_answered, tx.held_id, list(tx.closed)
    await tx.tables.savepoint.set()
    try:
        return await HANDLERS[type(command)](tx, origin, command)
    except RefusedError as error:
        await tx.tables.savepoint.roll_back()
        tx.is_answered, tx.held_id, tx.closed = before
        pointer = await lookup.elsewhere(tx, origin, error.refusal) if origin.post else None
        return pointer or error.refusal
