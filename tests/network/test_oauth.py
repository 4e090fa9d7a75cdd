"""The OAuth client against the reference PDS, with a browser on its real pages."""

import secrets
from datetime import timedelta

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import Error as BrowserError
from yarl import URL

from bot.atproto.fetch import Fetcher
from bot.atproto.oauth.client import OAuthClient
from bot.atproto.oauth.errors import (
    Fault,
    RevokedError,
    SignInError,
    StaleTokenError,
    SwapError,
    WriteRefusedError,
)
from bot.atproto.oauth.grants import PendingSignIn, Tokens
from bot.atproto.oauth.signing import ClientKey
from bot.config import BlueskySettings
from tests.support.bluesky import DAISY, SEVENUP
from tests.support.browser import consent, open_browser, revoke_grant
from tests.support.network_table import AheadClock


@pytest.fixture
async def browser():
    async with open_browser() as browser:
        yield browser


@pytest.fixture
async def site():
    async def callback(_):
        return web.Response(text="Back again")

    app = web.Application()
    app.router.add_get("/oauth/callback", callback)
    async with TestServer(app, host="127.0.0.1") as server:
        yield f"http://localhost:{server.port}"


@pytest.fixture
def clock():
    return AheadClock()


@pytest.fixture
async def client_at(network, clock):
    settings = BlueskySettings(service=network.pds, plc=network.plc)
    async with Fetcher(allow_private_hosts=True) as fetcher:
        yield lambda url: OAuthClient(fetcher, settings, url, [DAISY, SEVENUP], clock, ClientKey())


@pytest.fixture
def client(client_at, site):
    return client_at(site)


@pytest.fixture
def sign_in(client, browser):
    async def run(account, typed=None, collections=(DAISY,), allow=True):
        url, pending = await client.begin(typed or account.did, collections, secrets.token_hex())
        page = await browser.page()
        await page.goto(url)
        await consent(page, account, allow=allow)
        kept = PendingSignIn.model_validate_json(pending.model_dump_json())
        tokens = await client.finish(kept, URL(page.url).query)
        return Tokens.model_validate_json(tokens.model_dump_json())

    return run


def note(number, collection=DAISY):
    return {"$type": collection, "number": number}


async def test_someone_signs_in_and_only_what_they_allowed_is_written(client, sign_in, alice):
    tokens = await sign_in(alice, f" @{alice.handle.upper()} ")
    assert (tokens.did, tokens.handle) == (alice.did, alice.handle)
    assert tokens.scope == f"atproto repo:{DAISY}?action=create&action=update"

    cid = await client.put_record(tokens, DAISY, "one", note(1))
    assert [(each.cid, each.value) for each in alice.records(DAISY)] == [(cid, note(1))]

    with pytest.raises(WriteRefusedError):
        await client.put_record(tokens, SEVENUP, "one", note(1, SEVENUP))
    assert alice.records(SEVENUP) == []

    alice.call("com.atproto.server.deactivateAccount", {"deleteAfter": "2100-01-01T00:00:00Z"})
    with pytest.raises(WriteRefusedError):
        await client.put_record(tokens, DAISY, "two", note(2))


async def test_a_sign_in_may_ask_for_no_collection(client, sign_in, alice):
    tokens = await sign_in(alice, collections=())
    assert tokens.scope == "atproto"
    with pytest.raises(WriteRefusedError):
        await client.put_record(tokens, DAISY, "one", note(1))


async def test_a_swap_replaces_only_what_it_expects(client, sign_in, alice):
    tokens = await sign_in(alice)
    first = await client.put_record(tokens, DAISY, "one", note(1), swap=None)
    assert await client.put_record(tokens, DAISY, "one", note(1), swap=None) == first
    with pytest.raises(SwapError):
        await client.put_record(tokens, DAISY, "one", note(2), swap=None)
    await client.put_record(tokens, DAISY, "one", note(2), swap=first)
    for key in ("one", "absent"):
        with pytest.raises(SwapError):
            await client.put_record(tokens, DAISY, key, note(3), swap=first)
    await client.put_record(tokens, DAISY, "one", note(4))
    assert [each.value for each in alice.records(DAISY)] == [note(4)]


async def test_a_refresh_outlives_a_restart_and_works_once(client_at, sign_in, alice, clock):
    old = await sign_in(alice)
    alice.change_handle("alicia")
    clock.advance(7200)
    client = client_at("http://localhost:1")
    new = await client.refresh(old)
    assert (new.handle, new.scope) == (alice.handle, old.scope)
    assert timedelta() < new.expires_at - clock() <= timedelta(hours=1)
    await client.put_record(new, DAISY, "one", note(1))
    with pytest.raises(StaleTokenError):
        await client.put_record(old, DAISY, "two", note(2))

    for tokens in (old, new):
        with pytest.raises(RevokedError):
            await client.refresh(tokens)


@pytest.mark.parametrize("side", ["ours", "theirs"])
async def test_a_revoked_grant_is_dead(client, browser, sign_in, alice, side):
    tokens = await sign_in(alice)
    await (client.revoke(tokens) if side == "ours" else revoke_grant(browser, alice))
    with pytest.raises(StaleTokenError):
        await client.put_record(tokens, DAISY, "one", note(1))
    with pytest.raises(RevokedError):
        await client.refresh(tokens)
    await client.revoke(tokens)


async def test_someone_says_no(sign_in, alice):
    with pytest.raises(SignInError) as caught:
        await sign_in(alice, allow=False)
    assert caught.value.fault is Fault.DENIED


async def test_the_wrong_account_is_turned_away_and_its_grant_revoked(
    client, sign_in, alice, bob, monkeypatch
):
    revoke, revoked = client.revoke, []
    monkeypatch.setattr(client, "revoke", lambda tokens: revoked.append(tokens) or revoke(tokens))
    with pytest.raises(SignInError) as caught:
        await sign_in(bob, alice.handle)
    assert caught.value.fault is Fault.WRONG_ACCOUNT
    with pytest.raises(StaleTokenError):
        await client.put_record(revoked[0], DAISY, "one", note(1))


@pytest.mark.parametrize("typed", ["nobody.test", "did:plc:" + "a" * 24])
async def test_an_account_that_does_not_exist(client, typed):
    with pytest.raises(SignInError) as caught:
        await client.begin(typed, [DAISY], "state")
    assert caught.value.fault is Fault.UNKNOWN_ACCOUNT


async def test_the_browser_reaches_no_other_address(browser):
    async with TestServer(web.Application(), host="127.0.0.2") as other:
        page = await browser.page()
        with pytest.raises(BrowserError, match="ERR_NAME_NOT_RESOLVED"):
            await page.goto(str(other.make_url("/")))
