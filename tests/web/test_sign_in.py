"""A sign-in through the real web server and store, from the link to the end of the grant."""

import html
import itertools
import re
import socket
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import timedelta
from http.cookies import SimpleCookie

import httpx
import jwt
import pytest
from pydantic import SecretStr

from bot.atproto.oauth.grants import PendingSignIn, Tokens
from bot.atproto.oauth.signing import ClientKey
from bot.house import PlatformMemory
from bot.model.commands import UnlinkAccount
from bot.model.outbox import Notice, OutboxEntry, RetryLaterError, UndeliverableError
from bot.model.people import Origin, Person, Place, Platform
from bot.model.repo_tasks import Revoke, SaveWar
from bot.model.saving import Save, SaveStatus, WarCopy
from bot.repo_sync.token_writer import Sealer
from bot.store import open_store
from bot.web.server import load_client_key, open_web
from bot.web.sign_in import COLLECTIONS
from tests.support.club import RecordingAdapter, open_club
from tests.support.oauth_server import DID, HANDLE, PAR, REVOKE, TOKEN, open_oauth_server

HOME = "https://dice.example.com"
CONFIDENTIAL, PUBLIC = f"{HOME}/oauth-client-metadata.json", f"{HOME}/oauth/client-metadata.json"
VAULT = Sealer(SecretStr("k" * 32))
DANA = Person(Platform.DISCORD, "80351110224678912", "Dana <script>{body}")
ALICE = Person(Platform.BLUESKY, DID, HANDLE)


class Proxy(httpx.AsyncHTTPTransport):
    """Passes what a browser asks of the public address to the bot's port."""

    def __init__(self, port):
        super().__init__(verify=False)
        self._port = port

    async def handle_async_request(self, request):
        url = request.url.copy_with(scheme="http", host="127.0.0.1", port=self._port)
        passed = httpx.Request(request.method, url, headers=request.headers, stream=request.stream)
        return await super().handle_async_request(passed)


class Site:
    def __init__(self, club, pds):
        self.club, self.pds, self.read = club, pds, club.store.read
        self._events = itertools.count()

    def browser(self):
        proxy = Proxy(self.club.house.settings.web.port)
        return httpx.AsyncClient(base_url=HOME, transport=proxy, trust_env=False)

    async def command(self, person, command):
        origin = Origin(f"event-{next(self._events)}", person, Place(person.platform, "here"))
        return (await self.club.house.handle(origin, command)).outcome

    async def link(self, person=DANA):
        return (await self.command(person, Save())).url

    async def begin(self, http, link):
        """Press the button, and return the address that the PDS would send the browser back to."""
        assert (await http.post(link, data=filled_in(await http.get(link)))).status_code == 303
        return self.callback()

    def callback(self):
        state = self.pds.posts(PAR)[-1].body["state"]
        query = {"state": state, "iss": self.pds.url, "code": "c"}
        return httpx.URL("/oauth/callback", params=query)

    async def sign_in(self, person=DANA):
        async with self.browser() as http:
            return await http.get(await self.begin(http, await self.link(person)))

    async def is_linked(self):
        return (await self.read.accounts.find(DANA)).did == DID

    async def as_released(self):
        """Make the half-done sign-ins what the first release would have stored."""
        async with self.club.store.transaction() as tables:
            for (sealed,) in await tables.tickets._run("SELECT sealed FROM sign_ins"):
                pending = VAULT.open(sealed, PendingSignIn).model_copy(update={"client_id": PUBLIC})
                old = VAULT._fernet.encrypt(pending.model_dump_json(exclude={"browser"}).encode())
                await tables.tickets._write(
                    "UPDATE sign_ins SET sealed = ? WHERE sealed = ?", old.decode(), sealed
                )

    async def sign_in_as(self, client_id):
        async with self.browser() as http:
            callback = await self.begin(http, await self.link())
            if client_id == PUBLIC:
                await self.as_released()
                http.cookies.clear()
            self.pds.heard.clear()
            return await http.get(callback)


def filled_in(page):
    token = re.search(r'name="token" value="(\w+)"', page.text)[1]
    return {"token": token, "handle": HANDLE, "mine": "on"}


def words(page):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page.text)).split())


@asynccontextmanager
async def open_site(path, pds, **bluesky):
    with socket.create_server(("127.0.0.1", 0)) as free:
        web = {"host": "127.0.0.1", "port": free.getsockname()[1]}
    web |= {"public_url": HOME, "token_key": "k" * 32}
    bluesky |= {"service": pds.url, "plc": pds.url}
    async with open_club(path, web=web, bluesky=bluesky, allow_private_hosts=True) as club:
        site = Site(club, pds)
        for platform in (Platform.BLUESKY, Platform.DISCORD):
            site.discord = RecordingAdapter(club.clock)
            site.discord.platform = platform
            club.house.register(site.discord)
        async with open_web(club.house):
            site.copier = club.house._adapters[Platform.WEB]
            yield site


@pytest.fixture
async def pds():
    async with open_oauth_server() as server:
        granted = " ".join(f"repo:{each}" for each in COLLECTIONS)
        server.bodies[TOKEN]["scope"] = f"atproto {granted}"
        yield server


@pytest.fixture
async def site(tmp_path, pds):
    async with open_site(tmp_path / "s.db", pds, handle="bot.test", app_password="x") as site:
        yield site


@pytest.fixture
async def http(site):
    async with site.browser() as http:
        yield http


@pytest.mark.parametrize("person", [DANA, ALICE])
async def test_opening_a_link_starts_nothing_and_uses_nothing_up(site, http, person):
    link = await site.link(person)
    async with site.browser() as preview:
        for _ in range(25):
            assert (await preview.get(link, params={"handle": HANDLE})).status_code == 200
    assert site.pds.heard == []
    assert (await http.get(await site.begin(http, link))).status_code == 200


@pytest.mark.parametrize("undoer", [DANA, ALICE])
async def test_both_pages_say_what_is_linked_and_how_to_undo_it(site, http, undoer):
    link = await site.link()
    before = await http.get(link)
    after = await http.get(await site.begin(http, link))
    for page in (before, after):
        assert "<script>" not in page.text
        assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]
        for said in (f"Discord account {DANA.name} ID {DANA.key}", "/unlink", "@bot.test unlink"):
            assert said in words(page)
    assert "If someone sent you this link" in words(before)
    assert f"Bluesky account @{HANDLE}" in words(after)
    assert await site.is_linked()
    again = await http.get((await site.command(DANA, Save(is_for_war=True))).url)
    assert f"{DANA.key} Bluesky account @{HANDLE}" in words(again)

    await site.command(undoer, UnlinkAccount())
    assert (await site.is_linked(), await site.read.grants.get(DID)) == (False, None)


async def test_a_page_names_only_what_there_is(tmp_path, pds):
    async with open_site(tmp_path / "off.db", pds) as site:
        assert "unlink” on Bluesky" not in words(await site.sign_in())
        await site.command(DANA, UnlinkAccount())
        assert "Discord" not in words(await site.sign_in(ALICE))


@pytest.mark.parametrize("person", [DANA, ALICE])
async def test_only_a_press_on_the_page_itself_begins_a_sign_in(site, http, person):
    link = await site.link(person)
    own = filled_in(await http.get(link))
    async with site.browser() as other, site.browser() as fresh:
        theirs = filled_in(await other.get(link))
        refused = [await fresh.post(link, data=own)]
    refused += [
        await http.post(link, data=theirs),
        await http.post(link),
        *[await http.post(link, data=own | {"token": token}) for token in ("", "é")],
        *[
            await http.post(link, data=own, headers={"Sec-Fetch-Site": each})
            for each in ("cross-site", "same-site", "none")
        ],
        *[
            await http.post(link, content=b"\xff", headers={"Content-Type": each})
            for each in ("application/x-www-form-urlencoded", "multipart/form-data; boundary=a")
        ],
    ]
    assert {(each.status_code, "Nothing has happened" in each.text) for each in refused} == {
        (400, True)
    }
    assert site.pds.heard == []
    assert (await http.post(link, data=own)).status_code == 303


async def test_a_discord_account_must_be_claimed_and_what_was_typed_is_kept(site, http):
    link = await site.link()
    token = filled_in(await http.get(link))["token"]
    page = await http.post(link, data={"token": token, "handle": '"><b>'})
    assert ("Tick the box" in page.text, site.pds.heard) == (True, [])
    assert 'value="&#34;&gt;&lt;b&gt;"' in page.text


@pytest.mark.parametrize("held", ["nothing", "its own sign-in", "a made-up cookie"])
async def test_another_browser_links_nothing_and_spends_the_sign_in(site, http, held):
    link = await site.link()
    callback = await site.begin(http, link)
    async with site.browser() as other:
        if held == "its own sign-in":
            await site.begin(other, link)
        elif held == "a made-up cookie":
            other.headers["Cookie"] = "; ".join(f"{name}=abc" for name in http.cookies)
        page = await other.get(callback)
    assert (page.status_code, "open the bot's link again" in words(page)) == (403, True)
    assert (await http.get(callback)).status_code == 410
    assert (await site.is_linked(), site.pds.posts(TOKEN)) == (False, [])

    await http.get(await site.begin(http, link))
    assert await site.is_linked()


async def test_a_second_sign_in_in_one_browser_does_not_spoil_the_first(site, http):
    link = await site.link()
    first, _ = await site.begin(http, link), await site.begin(http, link)
    assert (await http.get(first)).status_code == 200


async def test_cookies_are_brief_and_kept_to_their_routes(site, http):
    link = await site.link()
    shown = await http.get(link)
    begun = await http.post(link, data=filled_in(shown))
    ended = await http.get(site.callback())
    for page, path, age in (
        (shown, link.removeprefix(HOME), "3600"),
        (begun, "/oauth/callback", "600"),
        (ended, "/oauth/callback", "0"),
    ):
        (cookie,) = SimpleCookie(page.headers["Set-Cookie"]).values()
        assert (cookie["path"], cookie["max-age"], cookie["samesite"]) == (path, age, "Lax")
        assert (cookie["httponly"], cookie["secure"]) == (True, True)
    for path in ("/healthz", CONFIDENTIAL, PUBLIC):
        page = await http.get(path)
        assert ("Cookie" in page.request.headers, "Set-Cookie" in page.headers) == (False, False)


@pytest.mark.parametrize(
    ("client_id", "lasts"), [(CONFIDENTIAL, "two years"), (PUBLIC, "two weeks")]
)
async def test_a_grant_stays_with_its_client_across_a_restart(tmp_path, pds, client_id, lasts):
    async with open_site(tmp_path / "s.db", pds) as site, site.browser() as http:
        assert lasts in words(await site.sign_in_as(client_id))
        metadata = (await http.get(client_id)).json()
    async with open_site(tmp_path / "s.db", pds) as site:
        client = site.copier._writer._client
        await client.revoke(await client.refresh(await tokens_at(site)))

    heard = pds.posts(TOKEN) + pds.posts(REVOKE)
    assert {each.body.get("grant_type") for each in heard} == {
        *("authorization_code", "refresh_token", None)
    }
    assert {each.body["client_id"] for each in heard} == {metadata["client_id"]} == {client_id}
    assertions = [each.body.get("client_assertion") for each in heard]
    if client_id == PUBLIC:
        assert (metadata["token_endpoint_auth_method"], set(assertions)) == ("none", {None})
    else:
        (jwk,) = metadata["jwks"]["keys"]
        assert "d" not in jwk
        checks = {"audience": pds.url, "issuer": client_id, "options": {"verify_exp": False}}
        claims = [jwt.decode(each, jwt.PyJWK(jwk), **checks) for each in assertions]
        assert len({each["jti"] for each in claims}) == len(heard)


async def tokens_at(site):
    return VAULT.open((await site.read.grants.get(DID)).sealed, Tokens)


@pytest.mark.parametrize(("client_id", "days"), [(CONFIDENTIAL, 92), (PUBLIC, 14)])
async def test_a_write_waits_for_as_long_as_its_grant_could_last(site, client_id, days):
    await site.sign_in_as(client_id)
    await site.club.wait(1)
    sealed = (await site.read.grants.get(DID)).sealed
    async with site.club.store.transaction() as tables:
        grant = await tables.grants.get(DID)
        grant.war = WarCopy((await tables.accounts.find(DANA)).id)
        await tables.grants.save(grant)
    await site.pds.stop()
    entries = [
        OutboxEntry(1, "lane", Notice(Place(Platform.WEB, ""), task), 0, site.club.clock(), None)
        for task in (SaveWar(DID), Revoke(sealed))
    ]
    for wait, outcome in ((days, RetryLaterError), (2, UndeliverableError)):
        assert (await site.read.grants.get(DID)).sealed == sealed
        site.club.clock.now += timedelta(days=wait)
        for entry in entries:
            with pytest.raises(outcome):
                await site.copier.deliver(entry)
    await site.club.wait(1)
    assert [news.tidings for news in site.discord.shown].count(SaveStatus.REVOKED) == 1
    assert (await site.command(DANA, Save())).tidings is SaveStatus.SIGN_IN


async def test_the_client_key_is_sealed_in_a_backup_and_outlives_a_wrong_token_key(tmp_path):
    async with open_store(tmp_path / "s.db") as store:
        key = await load_client_key(PlatformMemory(store, Platform.WEB), VAULT)
        assert (
            await load_client_key(
                PlatformMemory(store, Platform.WEB), Sealer(SecretStr("a mistake"))
            )
            != key
        )
        with (
            closing(sqlite3.connect(tmp_path / "s.db")) as source,
            closing(sqlite3.connect(tmp_path / "copy.db")) as copy,
        ):
            source.backup(copy)
            assert key.secret not in "".join(copy.iterdump()) + repr(key)
    async with open_store(tmp_path / "copy.db") as store:
        assert (
            await load_client_key(PlatformMemory(store, Platform.WEB), VAULT) == key != ClientKey()
        )
