"""Connects the house to Bluesky."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

import httpx

from bot.atproto.account_problems import TroubleError
from bot.atproto.session import XrpcError
from bot.bluesky.daily import DailyPoster
from bot.bluesky.inbox import Inbox
from bot.bluesky.inviter import Inviter
from bot.bluesky.poster import Poster
from bot.bluesky.profile import publish_keys
from bot.bluesky.publisher import Publisher
from bot.bluesky.replier import Replier
from bot.bluesky.reporter import Reporter
from bot.bluesky.rereader import Rereader
from bot.bluesky.session import Session, find_public_pds
from bot.bluesky.visibility import Visibility
from bot.errors import StoreFailedError, UnusableError
from bot.house import House
from bot.logs import get_logger
from bot.model.daily import DailyReport
from bot.model.deadlines import Uptime
from bot.model.outbox import OutboxEntry, RetryLaterError, RoomIdle, UndeliverableError, backoff
from bot.model.outcomes import BoardCheck, Reported, SeatCall, SeatFound, Silence
from bot.model.people import Place, Platform
from bot.model.ports import Workers
from bot.model.repo_tasks import (
    SHARES_LANE,
    PostBracket,
    PostEvent,
    PostResult,
    PostSeat,
    PostWar,
    PublishRecord,
    PublishRuleset,
    Retract,
    Revoke,
    SaveCopy,
    SaveEarlier,
    SaveWar,
)
from bot.model.tournaments import TournamentChanged

_log = get_logger(__name__)


class BlueskyAdapter:
    platform = Platform.BLUESKY
    edits_boards = False
    checks_boards = True
    # Bursts are allowed: over an hour it is the write budget that sets the pace.
    deliveries_per_second = 10

    def __init__(
        self, house: House, workers: Workers, transport: httpx.AsyncBaseTransport | None = None
    ) -> None:
        self.clocks = settings = house.settings.bluesky
        self._house = house
        memory = house.memory(self.platform)
        self._session = Session(settings, memory, house.clock, transport)
        self._poster = Poster(house, self._session, workers)
        self._publisher = Publisher(house, self._poster, workers)
        self._replier = Replier(house, self._session, self._poster, workers)
        self._reporter = Reporter(house, self._session, self._poster, workers)
        self._daily = DailyPoster(house, self._session, self._poster, workers)
        self._inviter = Inviter(house, self._session, self._poster, workers)
        self._inbox = Inbox(house, self._session)
        self._rereader = Rereader(house, self, self._session, self._inbox)
        self._visibility = Visibility(self._session, memory, house.clock)
        self._uptime: Uptime | None = None
        self._were_clocks_running = False
        house.register(self)

    def uptime(self) -> Uptime | None:
        return self._uptime

    def obstacle(self, place: Place) -> None:
        return None

    async def deliver(self, entry: OutboxEntry) -> None:
        try:
            match entry.notice.outcome:
                case PublishRecord(match_id):
                    await self._publisher.record(match_id)
                case BoardCheck() as check:
                    await self._rereader.check(entry, check)
                case PostSeat(match_id):
                    await self._inviter.seat(entry, match_id)
                case PostEvent(tournament_id):
                    await self._inviter.event(entry, tournament_id)
                case SeatFound() | SeatCall() as news:
                    await self._inviter.show_the_way(entry, news)
                case PostWar(update):
                    await self._publisher.shared_war(entry, update)
                case PostResult(match_id) if entry.lane == SHARES_LANE:
                    await self._publisher.shared(entry, match_id)
                case PostResult():
                    await self._publisher.result(entry)
                case PostBracket(tournament_id):
                    await self._publisher.bracket(entry, tournament_id)
                case Retract(uri):
                    await self._poster.retract(uri)
                case PublishRuleset():
                    await self._publisher.ruleset()
                case SaveCopy() | SaveEarlier() | SaveWar() | Revoke() | TournamentChanged():
                    raise ValueError(f"{entry.notice.outcome.kind} is never queued for Bluesky")
                case Silence() | RoomIdle():
                    pass
                case outcome if isinstance(outcome, DailyReport):
                    await self._daily.post(entry, outcome)
                case outcome if isinstance(outcome, Reported):
                    await self._reporter.post(entry, outcome)
                case outcome:
                    await self._replier.reply(entry, outcome)
        except TroubleError:
            self._visibility.doubt()
            raise
        except UnusableError:  # A refused login or a full disk: the notice outlasts both.
            raise RetryLaterError("Bluesky or the store is out of use") from None

    async def login(self) -> None:
        try:
            await self._session.open()
        except TroubleError as error:
            await self._visibility.note(error.trouble)
            raise
        self._session.pds = await find_public_pds(self._session, self._house.settings)
        await self._house.reports.logged_in(self._session.did, self._session.handle)
        keys = await self._house.views.keys.public()
        try:
            await publish_keys(self._session, self._house.budget, keys)
        except (RetryLaterError, UndeliverableError) as error:
            _log.warning("The profile lacks the bot label or the keys", cause=str(error))

    async def poll(self, *, waits: bool = True) -> None:
        """Hear everything up to now. The clocks run only as far as posts have been tried."""
        began, uptime = self._house.clock(), self._uptime
        try:
            may_clocks_run = await self._visibility.check()
            await self._inbox.poll()
            if waits:
                await self._inbox.idle()
        except BaseException:
            self._uptime = None
            self._visibility.doubt()
            raise
        # An uptime that begins anew gives back the time before it, and deliveries go on.
        since = uptime.since if uptime and may_clocks_run and self._were_clocks_running else began
        self._uptime = Uptime(since, self._inbox.tried_through(began))
        self._were_clocks_running = may_clocks_run
        self._house.wake()

    async def sweep(self) -> None:
        await self._rereader.sweep()
        await self._rereader.idle()

    async def run(self, under_way: Callable[[], None] = lambda: None) -> None:
        """Go on through any outage. Only a refused login ends this, with `UnusableError`."""
        await self._persist(self.login, under_way)
        under_way()
        _log.info("Bluesky is ready", handle=self._session.handle)
        try:
            async with asyncio.TaskGroup() as loops:
                loops.create_task(self._repeat(partial(self.poll, waits=False)))
                loops.create_task(self._repeat(self._sweep_unless_deaf))
        except* UnusableError as refused:
            raise refused.exceptions[0] from None

    async def close(self) -> None:
        self._uptime = None
        await self._house.unregister(self)
        await self._rereader.close()
        await self._inbox.close()
        await self._session.close()

    async def _sweep_unless_deaf(self) -> None:
        if not self._visibility.is_deaf:
            await self._rereader.sweep()

    async def _repeat(self, step: Callable[[], Awaitable[None]]) -> None:
        loop = asyncio.get_running_loop()
        while True:
            next_at = loop.time() + self.clocks.poll_seconds
            await self._persist(step)
            await asyncio.sleep(max(0, next_at - loop.time()))

    async def _persist(
        self, step: Callable[[], Awaitable[None]], on_failure: Callable[[], None] = lambda: None
    ) -> None:
        failures = 0
        while True:
            try:
                return await step()
            except (RetryLaterError, XrpcError, StoreFailedError) as error:
                on_failure()
                if not isinstance(error, TroubleError):  # That is logged when it begins.
                    _log.warning("Bluesky must wait", cause=str(error))
                asked = getattr(error, "wait", None)
            except UnusableError:
                raise
            except Exception:
                _log.exception("Bluesky gave an answer that could not be read")
                asked = None
            wait = backoff(failures, first=self.clocks.poll_seconds)
            await asyncio.sleep(asked.total_seconds() if asked else wait)
            failures += 1
