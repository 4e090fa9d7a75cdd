"""Adds the online checks to a record's offline ones, and says whose copy it is."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from bot.atproto.fetch import FetchError
from bot.atproto.repos import MissingError, Repos
from bot.audit.order import DisprovedError, OrderCheck
from bot.model.ports import Workers
from bot.records.check import check_value
from bot.records.claims import Claim, claim_of, differences, is_house_copy
from bot.records.ids import GUEST_HANDLE
from bot.records.verdict import Checked, Status
from bot.records.war.shape import COLLECTION as WAR_STATE
from bot.records.war.shape import KEY as WAR_KEY
from bot.text import audit as words


class Auditor:
    def __init__(self, repos: Repos, trusted: str | None, workers: Workers | None) -> None:
        """`trusted` is the handle or DID of a house whose word counts as the referee's."""
        self._repos = repos
        self._trusted = trusted
        self._workers = workers

    async def offline(self, record: object) -> Checked:
        if self._workers:
            return await self._workers.run(check_value, record, words.A_RECORD)
        return check_value(record, words.A_RECORD)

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
        verdict.checks |= dict.fromkeys(("order", "referee"), Status.NOT_PROVABLE)
        claim = claim_of(record)
        pledger = await self._order(checked, claim) if claim else None
        if record["$type"] != WAR_STATE:
            await self._name_by_did(checked, record)
            # Without a claim too: our field may have been cut out to dodge this very check.
            if claim or self._trusted:
                await self._referee(checked, record, pledger)
        return checked

    async def _name_by_did(self, checked: Checked, record: Mapping[str, Any]) -> None:
        """Nothing binds a record's handles, so they could be swapped to claim the other's win."""
        players = []
        for player in record["players"]:
            did = name = player["did"]
            checked.about.add(did)
            if player["handle"] != GUEST_HANDLE:
                with suppress(FetchError):
                    name = await self._repos.name(did)
            players.append(player | {"handle": GUEST_HANDLE if name == did else name})
        if players != record["players"]:
            checked.title = (await self.offline({**record, "players": players})).title
            checked.notes.append(words.NAMED_BY_DID)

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

    async def _referee(
        self, checked: Checked, record: Mapping[str, Any], pledger: str | None
    ) -> None:
        why = words.NO_HOUSE
        for house in filter(None, (self._trusted, pledger)):
            no_copy = words.NO_HOUSE_COPY.format(house=house)
            try:
                stored = await self._repos.record(house, record["$type"], record["matchId"])
            except FetchError as error:
                why = no_copy if isinstance(error, MissingError) else str(error)
                continue
            copy = stored.value
            fits = (
                copy == record
                or (await self.offline(copy)).verdict.checks["shape"] is Status.PASSED
            )
            if fits and copy["$type"] == record["$type"] and is_house_copy(copy):
                fields = ", ".join(name for name in differences(record, copy) if name.isalnum())
                problem = words.DIFFERS.format(house=house, fields=fields[:80]) if fields else None
                checked.verdict.note("referee", problem)
                return
            why = no_copy
        checked.notes.append(words.NO_REFEREE.format(cause=why))
