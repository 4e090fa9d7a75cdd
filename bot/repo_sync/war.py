"""Shares the key `self` with the web game, and never writes over what it has not seen."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from bot.atproto.fetch import Fetcher
from bot.atproto.oauth.errors import SwapError
from bot.atproto.repos import MissingError, Repos, StoredRecord, cid_of
from bot.house import House
from bot.house.accounts import saving
from bot.house.matches import lifecycle
from bot.house.transaction import Transaction
from bot.model.outbox import RetryLaterError, UndeliverableError
from bot.model.saving import Grant, SaveStatus, Step, WarCopy
from bot.records.war.check import take_state
from bot.records.war.read import ImpossibleError
from bot.records.war.shape import COLLECTION, KEY
from bot.records.war.write import write_state
from bot.repo_sync.token_writer import TokenWriter

_UNCONFIRMED_KEPT = 20


class WarSync:
    def __init__(self, house: House, fetcher: Fetcher, writer: TokenWriter) -> None:
        self._house = house
        self._fetcher = fetcher
        self._writer = writer

    async def bring_up_to_date(self, did: str) -> None:
        grant = await self._house.store.read.grants.get(did)
        if not grant or not grant.war or grant.war.step is Step.ASK:
            return
        if grant.war.step is not Step.SWAP:
            found = await self._read(did)
            if found and grant.war.step is Step.ADOPT:
                await self._adopt(did, found)
                return
            async with self._changing(did) as (_, _, war):
                war.step, war.cid = Step.SWAP, found.cid if found else None
        await self._swap(did)

    async def _swap(self, did: str) -> None:
        async with self._changing(did) as (tx, _, war):
            state = await tx.tables.war_states.get(war.account_id)
            if state is None or (cid := cid_of(record := write_state(state))) in (None, war.cid):
                return
            war.unconfirmed = [*war.unconfirmed[-_UNCONFIRMED_KEPT:], str(cid)]
        try:
            written: str | None = await self._writer.put(did, KEY, record, swap=war.cid)
        except SwapError:
            found = await self._read(did)
            written = found.cid if found and found.cid in war.unconfirmed else None
        async with self._changing(did) as (tx, grant, war):
            if written:
                war.cid, war.unconfirmed = written, []
            else:
                war.step = Step.ASK
                await saving.tell(tx, grant, SaveStatus.MOVED_ON)
        if written not in (None, cid):
            raise RetryLaterError("an earlier write had landed", timedelta(seconds=1))

    async def _adopt(self, did: str, found: StoredRecord) -> None:
        async with self._changing(did) as (tx, grant, war):
            try:
                state = take_state(found.value, await lifecycle.new_match_id(tx))
            except ImpossibleError:
                war.step = Step.ASK
                await saving.tell(tx, grant, SaveStatus.UNREADABLE)
            else:
                war.step, war.cid, war.unconfirmed = Step.SWAP, found.cid, []
                await tx.tables.war_states.save(war.account_id, state)
                await saving.tell(tx, grant, SaveStatus.ADOPTED)

    async def _read(self, did: str) -> StoredRecord | None:
        try:
            repos = Repos(self._fetcher, self._house.settings.bluesky)
            return await repos.record(did, COLLECTION, KEY)
        except MissingError:
            return None

    @asynccontextmanager
    async def _changing(self, did: str) -> AsyncIterator[tuple[Transaction, Grant, WarCopy]]:
        async with self._house.transaction() as tx:
            grant = await tx.tables.grants.get(did)
            if grant is None or grant.war is None:
                raise UndeliverableError("its player has signed out")
            yield tx, grant, grant.war
            await tx.tables.grants.save(grant)
