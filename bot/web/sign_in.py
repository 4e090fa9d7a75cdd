"""A sign-in, from the click to the grant, and the cookies that tie it to one browser."""

import secrets
from dataclasses import replace
from datetime import timedelta
from hashlib import sha256

from aiohttp import web

from bot.atproto.oauth.client import OAuthClient
from bot.atproto.oauth.errors import Fault, SignInError
from bot.atproto.oauth.grants import NO_HANDLE, PendingSignIn
from bot.atproto.oauth.registration import CALLBACK_PATH, is_confidential
from bot.house import LINK_LASTS, House
from bot.logs import get_logger
from bot.model.people import THE_HOUSE, Person, Platform
from bot.model.saving import Ticket
from bot.records.check import COLLECTIONS
from bot.records.ids import GUEST_HANDLE
from bot.records.war.shape import COLLECTION as WAR
from bot.repo_sync.token_writer import Sealer
from bot.text import sign_in as words
from bot.web import pages

_log = get_logger(__name__)

_STATE_LASTS = timedelta(minutes=10)
_TRIES_A_MINUTE = 20
_LONGEST_HANDLE = 300
_FORM = "daisychain-form"


class SignIn:
    """Opening a link only shows a page, since on Bluesky anyone can, and previews do."""

    def __init__(self, house: House, client: OAuthClient, sealer: Sealer) -> None:
        self._house = house
        self._client = client
        self._sealer = sealer
        self._is_confidential = is_confidential(client.registration.client_id)

    def routes(self) -> list[web.RouteDef]:
        return [
            *(web.get(path, self._metadata) for path in self._client.registration.documents()),
            web.get("/save/{code}", self._open, allow_head=False),
            web.post("/save/{code}", self._begin),
            web.get(CALLBACK_PATH, self._finish, allow_head=False),
        ]

    async def _metadata(self, request: web.Request) -> web.Response:
        return web.json_response(self._client.registration.documents()[request.path])

    async def _ticket(self, request: web.Request) -> Ticket | None:
        code, tickets = request.match_info["code"], self._house.views.tickets
        return await tickets.get(code, self._house.clock()) if code.isascii() else None

    async def _open(self, request: web.Request) -> web.Response:
        if not self._is_confidential and request.url.host == "localhost":
            # The browser can only come back to this address, so its cookie must be set there.
            return pages.redirect(str(request.url.with_host("127.0.0.1")))
        ticket = await self._ticket(request)
        return await self._ask(request, ticket) if ticket else pages.expired()

    async def _ask(
        self, request: web.Request, ticket: Ticket, problem: str = "", typed: str = ""
    ) -> web.Response:
        # Keep the one that the browser has, so that a link opened twice works in both tabs.
        held = request.cookies.get(_FORM, "")
        secret = held if held.isascii() and held.isalnum() else secrets.token_hex(32)
        response = pages.ask(await self._consent(ticket), fingerprint(secret), problem, typed)
        self._set_cookie(response, _FORM, secret, request.path, LINK_LASTS)
        return response

    async def _consent(self, ticket: Ticket) -> pages.Consent:
        accounts, bluesky = self._house.views.accounts, self._house.settings.bluesky
        own, house = await accounts.find(ticket.asker), await accounts.find(THE_HOUSE)
        bot = house.handle if house and house.handle != GUEST_HANDLE else bluesky.handle
        return pages.Consent(
            ticket,
            _name(own.did, own.handle) if own and own.did == ticket.did else ticket.did,
            bot if bluesky.is_on else None,
            self._is_confidential,
        )

    async def _begin(self, request: web.Request) -> web.Response:
        reports, code, now = self._house.reports, request.match_info["code"], self._house.clock()
        if (ticket := await self._ticket(request)) is None:
            return pages.expired()
        try:
            form = await request.post()
        except (ValueError, LookupError):
            return await self._ask(request, ticket, words.NOT_PRESSED_HERE)
        # To SameSite a sibling subdomain is no stranger, but this header tells them apart.
        is_ours = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
        if not (is_ours and _holds(request, _FORM, str(form.get("token", "")))):
            return await self._ask(request, ticket, words.NOT_PRESSED_HERE)
        typed = str(form.get("handle", ""))[:_LONGEST_HANDLE]
        if ticket.asker.platform is Platform.DISCORD and "mine" not in form:
            return await self._ask(request, ticket, words.NOT_CONFIRMED, typed)
        account = ticket.did or typed
        if await reports.sign_in_tried(code) > _TRIES_A_MINUTE:
            return pages.page(words.TOO_MANY_TRIES, words.WAIT, status=429)

        state = secrets.token_urlsafe(32)
        try:
            url, pending = await self._client.begin(account, await self._wanted(ticket), state)
        except SignInError as error:
            if ticket.did is None:
                return await self._ask(request, ticket, words.FAULTS[error.fault], typed)
            return pages.failed(error.fault)
        secret = secrets.token_hex(32)
        pending = pending.model_copy(update={"browser": fingerprint(secret)})
        await reports.sign_in_begun(state, code, self._sealer.seal(pending), now + _STATE_LASTS)
        response = pages.redirect(url)
        self._set_cookie(response, _sign_in_name(state), secret, CALLBACK_PATH, _STATE_LASTS)
        return response

    async def _wanted(self, ticket: Ticket) -> list[str]:
        """Ask for this choice and for any earlier one, since the new tokens replace the old."""
        grant = await self._house.views.grants.get(ticket.did) if ticket.did else None
        wants_matches = not ticket.is_for_war or bool(grant and grant.saves_matches)
        wants_war = ticket.is_for_war or bool(grant and grant.war)
        return [each for each in COLLECTIONS if (wants_war if each == WAR else wants_matches)]

    async def _finish(self, request: web.Request) -> web.Response:
        state = request.query.get("state", "")
        taken = await self._house.reports.sign_in_returned(state) if state.isascii() else None
        if taken is None or (pending := self._sealer.open(taken[1], PendingSignIn)) is None:
            return pages.expired()
        # The first release marked no browser. Its sign-ins run out minutes after an upgrade.
        browser = pending.browser
        if browser is not None and not _holds(request, _sign_in_name(pending.state), browser):
            # The state is spent by now, so the address is no use to the first browser either.
            return pages.page(*words.OTHER_BROWSER, status=403)
        response = await self._admit(request, taken[0], pending)
        self._set_cookie(response, _sign_in_name(state), "", CALLBACK_PATH, timedelta())
        return response

    async def _admit(
        self, request: web.Request, ticket: Ticket, pending: PendingSignIn
    ) -> web.Response:
        try:
            tokens = await self._client.finish(pending, request.query)
        except SignInError as error:
            if error.fault is not Fault.DENIED:
                _log.warning("A sign-in failed", cause=error.fault.value)
            return pages.failed(error.fault)

        signer = Person(Platform.BLUESKY, tokens.did, tokens.handle)
        if not await self._house.reports.signed_in(ticket, signer, self._sealer.seal(tokens)):
            return pages.expired()
        consent = replace(
            await self._consent(ticket),
            account=_name(tokens.did, tokens.handle),
            is_confidential=is_confidential(tokens.client_id),
        )
        return pages.signed_in(consent)

    def _set_cookie(
        self, response: web.Response, name: str, value: str, path: str, lasts: timedelta
    ) -> None:
        age, is_https = int(lasts.total_seconds()), self._is_confidential
        # Lax, because the browser comes to both routes from another site.
        response.set_cookie(
            name, value, path=path, max_age=age, secure=is_https, httponly=True, samesite="Lax"
        )


def _name(did: str, handle: str) -> str:
    return did if handle in (NO_HANDLE, did) else f"@{handle}"


def fingerprint(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def _sign_in_name(state: str) -> str:
    """Each sign-in has its own, so that a second one does not spoil the first."""
    return f"daisychain-sign-in-{fingerprint(state)[:12]}"


def _holds(request: web.Request, name: str, expected: str) -> bool:
    held = request.cookies.get(name, "")
    return bool(held) and expected.isascii() and secrets.compare_digest(fingerprint(held), expected)
