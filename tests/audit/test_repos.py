"""Look-ups, against a PLC and PDS started here on loopback."""

import asyncio
from datetime import UTC, datetime

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from pydantic import SecretStr

from bot.atproto.fetch import Fetcher, FetchError
from bot.atproto.oauth.client import OAuthClient
from bot.atproto.oauth.errors import Fault, SignInError
from bot.atproto.oauth.signing import ClientKey
from bot.atproto.repos import MissingError, Repos
from bot.audit.urls import check_url
from bot.config import Settings
from bot.errors import UnusableError
from bot.seat.connect import connect
from bot.seat.journal import MatchRequest, PrivateFile

ANN, BEN = (f"did:plc:{letter * 24}" for letter in "ab")
DIDS = {"ann.test": ANN, "ben.test": BEN}


@pytest.fixture
async def server():
    async def serve(request):
        asked = request.query.get("handle") or request.path[1:]
        server.heard.append((asked, dict(request.query)))
        if asked in server.held:
            server.is_holding.set()
            await server.held[asked].wait()
        if asked in server.statuses:
            return web.json_response({"error": "Error"}, status=server.statuses[asked])
        if asked in DIDS:
            return web.json_response({"did": DIDS[asked]})
        if asked.endswith("listRecords"):
            return web.json_response({"records": []})
        (handle,) = [name for name, did in DIDS.items() if did == asked]
        pds = {"id": "#atproto_pds", "serviceEndpoint": address}
        return web.json_response({"id": asked, "alsoKnownAs": [f"at://{handle}"], "service": [pds]})

    app = web.Application()
    app.router.add_get("/{path:.*}", serve)
    async with TestServer(app, host="127.0.0.1") as server, Fetcher(True) as fetcher:
        address = f"http://127.0.0.1:{server.port}"
        server.heard, server.statuses, server.held = [], {}, {}
        server.is_holding, server.fetcher = asyncio.Event(), fetcher
        hosts = {"service": address, "plc": address}
        server.settings = Settings(allow_private_hosts=True, bluesky=hosts)
        server.repos = Repos(fetcher, server.settings.bluesky)
        yield server


async def test_only_a_refusal_means_that_nobody_has_a_handle(server):
    server.statuses["ann.test"] = 400
    with pytest.raises(MissingError, match="nobody has the handle"):
        await server.repos.identity("ann.test")


@pytest.mark.parametrize("failing", ["ann.test", ANN])
@pytest.mark.parametrize("status", [403, 429, 500, 503])
async def test_an_outage_is_named_as_one_and_not_remembered(server, tmp_path, failing, status):
    server.statuses[failing] = status
    cause = f"cannot be looked up now .HTTP {status}"
    with pytest.raises(FetchError, match=cause) as raised:
        await server.repos.identity("ann.test")
    assert not isinstance(raised.value, MissingError)

    (checked,) = await check_url("at://ann.test", server.settings)
    assert checked.verdict.problem == str(raised.value)

    vault = PrivateFile(tmp_path / "seat.json", "ann.test")
    vault.state.house = "ben.test"
    with pytest.raises(UnusableError, match=cause):
        async with connect(server.settings, vault, MatchRequest(), SecretStr("unused"), None):
            pass

    server.statuses.clear()
    assert (await server.repos.identity("ann.test")).did == ANN


@pytest.mark.parametrize(
    ("status", "fault"),
    [(400, Fault.UNKNOWN_ACCOUNT), (429, Fault.UNREACHABLE), (502, Fault.UNREACHABLE)],
)
async def test_a_sign_in_tells_an_outage_from_an_unknown_handle(server, status, fault):
    server.statuses["ann.test"] = status
    bluesky = server.settings.bluesky
    client = OAuthClient(
        server.fetcher, bluesky, "http://127.0.0.1", [], lambda: datetime.now(UTC), ClientKey()
    )
    with pytest.raises(SignInError) as raised:
        await client.begin("ann.test", [], "state")
    assert raised.value.fault is fault


async def test_a_handle_that_could_not_be_confirmed_is_asked_for_again(server):
    server.statuses["ann.test"] = 429
    assert await server.repos.name(ANN) == ANN
    server.statuses.clear()
    assert await server.repos.name(ANN) == "ann.test"


async def test_a_slow_look_up_holds_up_only_those_of_the_same_name(server):
    server.held[ANN] = release = asyncio.Event()
    slow = asyncio.gather(server.repos.identity(ANN), server.repos.identity(ANN))
    await server.is_holding.wait()
    assert (await server.repos.identity(BEN)).did == BEN
    release.set()
    assert [each.did for each in await slow] == [ANN, ANN]
    assert [asked for asked, _ in server.heard] == [ANN, BEN]


async def test_a_caller_chooses_the_size_of_a_page(server):
    await anext(server.repos.pages(ANN, "app.bsky.feed.post", limit=7))
    assert server.heard[-1][1]["limit"] == "7"
