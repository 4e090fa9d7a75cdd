"""A sign-in link, from the click to the grant."""

import secrets
from datetime import timedelta

from aiohttp import web

from bot.house import House, saving
from bot.logs import get_logger
from bot.model.people import Person, Platform
from bot.model.saving import Ticket
from bot.oauth import Fault, OAuthClient, Pending, SignInError
from bot.records.daisy.shape import COLLECTION as DAISY
from bot.records.sevenup.shape import COLLECTION as SEVENUP
from bot.records.war.shape import COLLECTION as WAR
from bot.web import pages
from bot.web.vault import Vault

_log = get_logger(__name__)

COLLECTIONS = (DAISY, SEVENUP, WAR)
_STATE_LASTS = timedelta(minutes=10)
_TRIES_A_MINUTE = 20
_LONGEST_HANDLE = 300


class SignIn:
    """Opening a link never uses it up, since on Bluesky anyone can open it."""

    def __init__(self, house: House, client: OAuthClient, vault: Vault) -> None:
        self._house = house
        self._client = client
        self._vault = vault

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/oauth/client-metadata.json", self._metadata),
            web.get("/save/{code}", self._begin, allow_head=False),
            web.post("/save/{code}", self._begin),
            web.get("/oauth/callback", self._finish, allow_head=False),
        ]

    async def _metadata(self, request: web.Request) -> web.Response:
        return web.json_response(self._client.metadata())

    async def _begin(self, request: web.Request) -> web.Response:
        store, code, now = self._house.store, request.match_info["code"], self._house.clock()
        if not code.isascii() or (ticket := await store.read.tickets.get(code, now)) is None:
            return pages.expired()
        account = ticket.did or str((await request.post()).get("handle", ""))[:_LONGEST_HANDLE]
        if not account.strip():
            return pages.ask_handle(ticket)
        async with store.transaction() as tables:
            tries = await tables.events.tally(f"sign-in {code}", now + timedelta(minutes=1))
        if tries > _TRIES_A_MINUTE:
            return pages.page(
                "Too many tries", "Wait a minute, and open the link again.", status=429
            )

        state = secrets.token_urlsafe(32)
        try:
            url, pending = await self._client.begin(account, await self._wanted(ticket), state)
        except SignInError as error:
            if ticket.did is None:
                return pages.ask_handle(ticket, pages.FAULTS[error.fault])
            return pages.failed(error.fault)
        async with store.transaction() as tables:
            await tables.tickets.begin(state, code, self._vault.seal(pending), now + _STATE_LASTS)
        return web.Response(status=303, headers={"Location": url, "Cache-Control": "no-store"})

    async def _wanted(self, ticket: Ticket) -> list[str]:
        """Ask for this choice and for any earlier one, since the new tokens replace the old."""
        grant = await self._house.store.read.grants.get(ticket.did) if ticket.did else None
        wants_matches = not ticket.is_for_war or bool(grant and grant.saves_matches)
        wants_war = ticket.is_for_war or bool(grant and grant.war)
        return [DAISY, SEVENUP] * wants_matches + [WAR] * wants_war

    async def _finish(self, request: web.Request) -> web.Response:
        state = request.query.get("state", "")
        async with self._house.store.transaction() as tables:
            taken = (
                await tables.tickets.take(state, self._house.clock()) if state.isascii() else None
            )
        if taken is None or (pending := self._vault.open(taken[1], Pending)) is None:
            return pages.expired()
        ticket = taken[0]
        try:
            tokens = await self._client.finish(pending, request.query)
        except SignInError as error:
            if error.fault is not Fault.DENIED:
                _log.warning("A sign-in failed", cause=error.fault.value)
            return pages.failed(error.fault)

        signer = Person(Platform.BLUESKY, tokens.did, tokens.handle)
        async with self._house.sitting() as sitting:
            is_admitted = await saving.admit(sitting, ticket, signer, self._vault.seal(tokens))
        return pages.signed_in(ticket, tokens.handle) if is_admitted else pages.expired()
