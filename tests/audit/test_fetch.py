"""The guard, against servers started here on loopback."""

import asyncio
import gzip

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.atproto import fetch
from bot.atproto.addresses import Address
from bot.atproto.fetch import MAX_BYTES, Fetcher, FetchError, is_public


@pytest.fixture
async def server():
    async def serve(request):
        server.heard.append(request.path)
        match request.path:
            case "/to":
                raise web.HTTPFound(request.query.get("url", "/to"))
            case "/bomb":
                packed = gzip.compress(b" " * (MAX_BYTES + 1))
                return web.Response(body=packed, headers={"Content-Encoding": "gzip"})
            case "/drip":
                response = web.StreamResponse()
                await response.prepare(request)
                while True:
                    await response.write(b" ")
                    await asyncio.sleep(0.01)
        return web.json_response({"fine": True})

    app = web.Application()
    app.router.add_get("/{path:.*}", serve)
    async with TestServer(app, host="127.0.0.1") as server:
        server.heard = []
        yield server


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ("http://127.0.0.1", "not HTTPS"),
        ("https://127.0.0.1", "private address"),
        ("https://localhost", "private address"),
    ],
)
async def test_plain_http_and_private_addresses_are_never_dialled(server, start, cause):
    async with Fetcher(allow_private_hosts=False) as fetcher:
        with pytest.raises(FetchError, match=cause):
            await fetcher.request("GET", f"{start}:{server.port}/")
    assert server.heard == []


@pytest.mark.parametrize(
    ("schemes", "cause"), [({"http"}, "private address"), ({"https"}, "not HTTPS")]
)
async def test_a_redirect_is_judged_like_a_first_request(server, monkeypatch, schemes, cause):
    """The first server stands in for a public one, and sends us on to a second."""
    async with (
        TestServer(web.Application(), host="127.0.0.1") as second,
        Fetcher(allow_private_hosts=False) as fetcher,
    ):
        fetcher._schemes = {"http"}

        def public_once(host):
            fetcher._schemes = schemes
            return not server.heard

        monkeypatch.setattr(fetch, "is_public", public_once)
        with pytest.raises(FetchError, match=cause):
            await fetcher.request(
                "GET", str(server.make_url("/to")), params={"url": str(second.make_url("/"))}
            )
    assert server.heard == ["/to"]


@pytest.mark.parametrize(
    ("path", "cause"), [("/bomb", "over 4 MB"), ("/drip", "did not answer"), ("/to", "too often")]
)
async def test_size_time_and_redirects_are_capped(server, path, cause):
    async with Fetcher(allow_private_hosts=True, seconds=60) as fetcher:
        assert (await fetcher.request("GET", str(server.make_url("/")))).body == {"fine": True}
    # Only the answer that never ends meets a short limit, so a slow machine changes nothing.
    seconds = 0.2 if path == "/drip" else 60
    async with Fetcher(allow_private_hosts=True, seconds=seconds) as fetcher:
        with pytest.raises(FetchError, match=cause):
            await fetcher.request("GET", str(server.make_url(path)))


def test_which_addresses_are_public():
    private = "10.0.0.1 100.64.0.1 169.254.0.1 0.0.0.0 224.0.0.1 ::1 fd00::1 ::ffff:10.0.0.1"
    assert not any(map(is_public, [*private.split(), "64:ff9b::a00:1", "2002:a00:1::"]))
    assert all(map(is_public, ["9.9.9.9", "2620:fe::fe", "64:ff9b::909:909"]))


@pytest.mark.parametrize(
    "link",
    [
        "at://did:plc:abc/app.bsky.feed.post/3k",
        " <at://did:plc:abc/app.bsky.feed.post/3k/> ",
        "https://bsky.app/profile/did%3Aplc%3Aabc/post/3k?ref=share",
        "bsky.app/profile/did:plc:abc/post/3k",
        "https://a.test/xrpc/com.atproto.repo.getRecord?rkey=3k&repo=did:plc:abc"
        "&collection=app.bsky.feed.post",
    ],
)
def test_every_spelling_of_a_link_is_one_address(link):
    assert Address.read(link) == Address("did:plc:abc", "app.bsky.feed.post", "3k")
