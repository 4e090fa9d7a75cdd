"""Writes to players' repos. Nothing waits on it, so no PDS can hold up a match."""

from datetime import timedelta
from typing import assert_never

from bot.atproto.fetch import Fetcher, FetchError
from bot.atproto.oauth.errors import UnreachableError, WriteRefusedError
from bot.games.table import SEATS
from bot.house import House
from bot.house.accounts import saving
from bot.logs import get_logger
from bot.model.deadlines import Uptime
from bot.model.outbox import OutboxEntry, RetryLaterError, UndeliverableError, backoff
from bot.model.people import Place, Platform
from bot.model.repo_tasks import PlayerRepoTask, Revoke, SaveCopy, SaveEarlier, SaveWar
from bot.model.saving import SaveStatus
from bot.records.build import copy_for
from bot.records.check import check_record
from bot.repo_sync.token_writer import TokenWriter
from bot.repo_sync.war import WarSync

_log = get_logger(__name__)

_EARLIER_AT_ONCE = 10
_TRIES_BEFORE_TELLING = 5
_LONGEST_WAIT = timedelta(hours=1)
# An access token may outlast the grant's last renewal by this much.
_GRACE = timedelta(days=1)


class RepoSync:
    """The platform adapter whose notices are tasks for players' repos."""

    platform = Platform.WEB
    edits_boards = False
    checks_boards = False
    deliveries_per_second = 10

    def __init__(self, house: House, fetcher: Fetcher, writer: TokenWriter) -> None:
        self.clocks = house.settings.bluesky
        self._house = house
        self._writer = writer
        self._war = WarSync(house, fetcher, writer)
        self._since = house.clock()
        house.register(self)

    def uptime(self) -> Uptime:
        return Uptime(self._since, self._house.clock())

    def obstacle(self, place: Place) -> None:
        return None

    async def deliver(self, entry: OutboxEntry) -> None:
        task = entry.notice.outcome
        assert isinstance(task, PlayerRepoTask)
        did = None if isinstance(task, Revoke) else task.did
        try:
            match task:
                case SaveCopy():
                    await self._save(task.did, task.match_id)
                case SaveEarlier():
                    await self._save_earlier(task.did)
                case SaveWar():
                    await self._war.bring_up_to_date(task.did)
                case Revoke():
                    await self._writer.revoke(task.sealed)
                case _:
                    assert_never(task)
        except (UnreachableError, WriteRefusedError, FetchError) as error:
            tokens = await self._tokens_for(task)
            if self._house.clock() - entry.queued_at > self._writer.longest_idle(tokens) + _GRACE:
                await self._writer.end_if_run_out(tokens)
                raise UndeliverableError(str(error)) from None
            if entry.attempts >= _TRIES_BEFORE_TELLING and did:
                await self._note_reach(did, is_out=True)
            soonest = timedelta(seconds=backoff(entry.attempts, _LONGEST_WAIT.total_seconds()))
            asked = getattr(error, "wait", None) or soonest
            raise RetryLaterError(str(error), min(max(asked, soonest), _LONGEST_WAIT)) from None
        if entry.attempts and did:
            await self._note_reach(did, is_out=False)

    async def _tokens_for(self, task: PlayerRepoTask) -> str | None:
        if isinstance(task, Revoke):
            return task.sealed
        grant = await self._house.store.read.grants.get(task.did)
        return grant.sealed if grant else None

    async def _save_earlier(self, did: str) -> None:
        for _ in range(_EARLIER_AT_ONCE):
            if (match_id := await self._house.store.read.grants.next_uncopied(did)) is None:
                return
            await self._save(did, match_id)
        async with self._house.transaction() as tx:
            await saving.go_on_with_earlier(tx, did)

    async def _save(self, did: str, match_id: str) -> None:
        record = await self._house.store.read.records.get(match_id) or {}
        for seat, player in zip(SEATS, record.get("players", ()), strict=False):
            if player["did"] == did and not player.get("bot"):
                copy = copy_for(record, seat)
                if problem := check_record(copy).problem:
                    _log.error("A copy failed its check", match=match_id, problem=problem)
                else:
                    await self._writer.put(did, match_id, copy)
        async with self._house.store.transaction() as tables:
            await tables.grants.note_copy(did, match_id)

    async def _note_reach(self, did: str, is_out: bool) -> None:
        async with self._house.transaction() as tx:
            grant = await tx.tables.grants.get(did)
            if grant and grant.is_told_of_outage != is_out:
                grant.is_told_of_outage = is_out
                await tx.tables.grants.save(grant)
                if is_out:
                    await saving.tell(tx, grant, SaveStatus.OUT_OF_REACH)
