"""Adds the online checks to a record's offline ones, and says whose copy it is."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from bot.atproto.fetch import FetchError
from bot.atproto.repos import Repos
from bot.audit.order import DisprovedError, OrderCheck
from bot.audit.referee import RefereeCheck, Trust
from bot.audit.stored import compare_with_stored
from bot.model.evidence import Evidence
from bot.model.ports import Workers
from bot.records.check import check_value
from bot.records.claims import Claim, claim_of, is_house_copy
from bot.records.ids import GUEST_HANDLE, is_guest
from bot.records.titles import shown_did
from bot.records.verdict import Checked, Status
from bot.records.war.shape import COLLECTION as WAR_STATE
from bot.records.war.shape import KEY as WAR_KEY
from bot.text import audit as words


class Auditor:
    def __init__(
        self,
        repos: Repos,
        trust: Trust,
        beacon_key: str,
        workers: Workers | None,
        evidence: Evidence | None,
    ) -> None:
        """Only the house itself has `evidence`."""
        self._repos = repos
        self._keys = trust.keys or ()
        self._beacon_key = beacon_key
        self._referee = RefereeCheck(repos, trust)
        self._workers = workers
        self._evidence = evidence

    async def offline(self, record: object) -> Checked:
        asked = record, words.A_RECORD, self._keys, self._beacon_key
        if self._workers:
            return await self._workers.run(check_value, *asked)
        return check_value(*asked)

    async def extend(
        self, checked: Checked, record: Any, held_at: tuple[str, str] | None = None
    ) -> Checked:
        """`held_at` is the DID and the key under which the record was found, if it was."""
        verdict = checked.verdict
        if verdict.checks["shape"] is not Status.PASSED:
            return checked
        if held_at:
            holder, key = held_at
            checked.about.add(holder)
            checked.notes.append(await self._whose(record, holder))
            if key != (WAR_KEY if record["$type"] == WAR_STATE else record["matchId"]):
                verdict.note("shape", words.WRONG_KEY)
        verdict.checks |= {"order": Status.NOT_PROVABLE, "referee": verdict.checks.pop("referee")}
        stored = self._evidence and await compare_with_stored(checked, record, self._evidence)
        claim = claim_of(record)
        pledger = await self._order(checked, claim) if claim else None
        checked.about.update(claim.humans.values() if claim else ())
        if record["$type"] != WAR_STATE:
            checked.about.update(player["did"] for player in record["players"])
            if not checked.are_names_known:
                await self._name_by_did(checked, record)
        if not (stored and verdict.checks["referee"] is Status.PASSED):
            # Without a claim too: our field may have been cut out to dodge this very check.
            await self._referee.check(checked, record, pledger)
        return checked

    async def _name_by_did(self, checked: Checked, record: Mapping[str, Any]) -> None:
        """Nothing binds a record's handles, so they could be swapped to claim the other's win."""
        names, is_any_found = [], False
        for seat, player in enumerate(record["players"], start=1):
            did = name = player["did"]
            if player["handle"] != GUEST_HANDLE:
                with suppress(FetchError):
                    name = await self._repos.name(did)
            is_any_found |= name != did
            unnamed = words.A_GUEST if is_guest(did) else words.BY_DID
            names.append(unnamed.format(seat=seat, did=shown_did(did)) if name == did else name)
        if is_any_found:
            checked.name_players(*names)

    async def _whose(self, record: Mapping[str, Any], holder: str) -> str:
        name = await self._repos.name(holder)
        if record["$type"] == WAR_STATE:
            return words.KEPT_BY.format(name=name)
        if is_house_copy(record):
            return words.HOUSE_COPY.format(name=name)
        seat = record["seat"]
        if record["players"][seat - 1]["did"] == holder:
            return words.OWN_COPY.format(name=name, seat=seat)
        return words.OTHERS_COPY.format(seat=seat, name=name)

    async def _order(self, checked: Checked, claim: Claim) -> str | None:
        """Return the DID of the pledge's author, if it was found and is not a player."""
        if claim.salt_post is None:
            return None
        order = OrderCheck(self._repos, claim, claim.salt_post)
        try:
            await order.check()
        except DisprovedError as disproof:
            checked.verdict.note("order", str(disproof))
        except FetchError as error:
            checked.notes.append(words.NO_ORDER.format(cause=error))
        else:
            checked.verdict.note("order", None)
        if order.pledger:
            checked.notes.append(words.PLEDGER.format(name=await self._repos.name(order.pledger)))
        return None if order.pledger in claim.humans.values() else order.pledger
