"""Shares the key `self` with the web game, and never writes over what it has not seen."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from bot.atproto.fetch import Fetcher
from bot.atproto.oauth import SwapError
from bot.atproto.repos import MissingError, Repos, Stored, cid_of
from bot.house import House
from bot.house.accounts import saving
from bot.house.matches import lifecycle
from bot.house.transaction import Sitting
from bot.model.outbox import RetryLaterError, UndeliverableError
from bot.model.saving import Grant, Step, Tidings, WarCopy
from bot.records.war.read import ImpossibleError
from bot.records.war.shape import COLLECTION
from bot.records.war.take import take_state
from bot.records.war.write import write_state
from bot.repo_sync.token_writer import Keys

_KEY = "self"
_UNCONFIRMED_KEPT = 20


class WarCopier:
    def __init__(self, house: House, fetcher: Fetcher, keys: Keys) -> None:
        self._house = house
        self._fetcher = fetcher
        self._keys = keys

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
        async with self._changing(did) as (sitting, _, war):
            state = await sitting.tables.war_states.get(war.account_id)
            if state is None or (cid := cid_of(record := write_state(state))) in (None, war.cid):
                return
            war.unconfirmed = [*war.unconfirmed[-_UNCONFIRMED_KEPT:], str(cid)]
        try:
            written: str | None = await self._keys.put(did, _KEY, record, swap=war.cid)
        except SwapError:
            found = await self._read(did)
            written = found.cid if found and found.cid in war.unconfirmed else None
        async with self._changing(did) as (sitting, grant, war):
            if written:
                war.cid, war.unconfirmed = written, []
            else:
                war.step = Step.ASK
                await saving.tell(sitting, grant, Tidings.MOVED_ON)
        if written not in (None, cid):
            raise RetryLaterError("an earlier write had landed", timedelta(seconds=1))

    async def _adopt(self, did: str, found: Stored) -> None:
        async with self._changing(did) as (sitting, grant, war):
            try:
                state = take_state(found.value, await lifecycle.new_match_id(sitting))
            except ImpossibleError:
                war.step = Step.ASK
                await saving.tell(sitting, grant, Tidings.UNREADABLE)
            else:
                war.step, war.cid, war.unconfirmed = Step.SWAP, found.cid, []
                await sitting.tables.war_states.save(war.account_id, state)
                await saving.tell(sitting, grant, Tidings.ADOPTED)

    async def _read(self, did: str) -> Stored | None:
        try:
            repos = Repos(self._fetcher, self._house.settings.bluesky)
            return await repos.record(did, COLLECTION, _KEY)
        except MissingError:
            return None

    @asynccontextmanager
    async def _changing(self, did: str) -> AsyncIterator[tuple[Sitting, Grant, WarCopy]]:
        async with self._house.sitting() as sitting:
            grant = await sitting.tables.grants.get(did)
            if grant is None or grant.war is None:
                raise UndeliverableError("its player has signed out")
            yield sitting, grant, grant.war
            await sitting.tables.grants.save(grant)
