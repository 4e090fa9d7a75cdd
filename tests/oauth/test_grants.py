import time
from datetime import timedelta

import pytest

from bot.atproto.oauth.errors import (
    RevokedError,
    StaleTokenError,
    SwapError,
    UnreachableError,
    WriteRefusedError,
)
from tests.support.oauth_server import (
    CID,
    DOCUMENT,
    HANDLE,
    NOTES,
    PUT,
    RESOLVE,
    RESOURCE,
    REVOKE,
    TOKEN,
)


@pytest.fixture
def put(client, tokens):
    return lambda **options: client.put_record(tokens, NOTES, "key", {}, **options)


async def test_a_nonce_is_kept_until_the_server_changes_it(server, put):
    await put()
    server.nonce = "second"
    await put()
    await put()
    proofs = [each.proof for each in server.posts(PUT)]
    assert [each["nonce"] for each in proofs] == ["first", "first", "second", "second"]
    assert len({each["jti"] for each in proofs}) == 4


async def test_a_nonce_is_retried_only_once(server, put):
    server.answer(PUT, 401, {"error": "use_dpop_nonce"}, {"DPoP-Nonce": "next"})
    with pytest.raises(UnreachableError):
        await put()
    assert len(server.posts(PUT)) == 2


@pytest.mark.parametrize(("swap", "sent"), [(False, "nothing"), (None, None), (CID, CID)])
async def test_what_a_swap_sends(server, put, swap, sent):
    assert await put(swap=swap) == CID
    assert server.posts(PUT)[-1].body.get("swapRecord", "nothing") == sent


@pytest.mark.parametrize(
    ("status", "name", "error"),
    [
        (401, "invalid_token", StaleTokenError),
        (401, None, StaleTokenError),
        (400, "ExpiredToken", StaleTokenError),
        (400, "InvalidSwap", SwapError),
        (401, "AccountTakedown", WriteRefusedError),
        (403, "ScopeMissingError", WriteRefusedError),
        (413, None, WriteRefusedError),
        (200, None, UnreachableError),
        (500, "InvalidSwap", UnreachableError),
    ],
)
async def test_why_a_write_failed(server, put, status, name, error):
    server.answer(PUT, status, {"error": name})
    with pytest.raises(error):
        await put()


@pytest.mark.parametrize(
    ("status", "headers", "wait"),
    [
        (429, {"Retry-After": "30"}, timedelta(seconds=30)),
        (503, {"Retry-After": "9" * 12}, timedelta(days=1)),
        (429, {"Retry-After": "nan"}, None),
        (429, {"RateLimit-Reset": "5"}, timedelta(seconds=1)),
        (500, {"RateLimit-Reset": "5"}, None),
    ],
)
async def test_how_long_to_wait(server, put, status, headers, wait):
    server.answer(PUT, status, headers=headers)
    with pytest.raises(UnreachableError) as caught:
        await put()
    assert caught.value.wait == wait


async def test_a_rate_limit_ends_at_a_moment(server, put):
    server.answer(PUT, 429, headers={"RateLimit-Reset": str(int(time.time()) + 600)})
    with pytest.raises(UnreachableError) as caught:
        await put()
    assert caught.value.wait.total_seconds() == pytest.approx(600, abs=30)


async def test_a_server_that_is_gone(client, server, tokens, put):
    await server.stop()
    for attempt in (put(), client.refresh(tokens), client.revoke(tokens)):
        with pytest.raises(UnreachableError):
            await attempt


@pytest.mark.parametrize(
    ("path", "status", "name", "error"),
    [
        (TOKEN, 400, "invalid_grant", RevokedError),
        (TOKEN, 400, "invalid_client_metadata", UnreachableError),
        (TOKEN, 429, None, UnreachableError),
        (TOKEN, 500, "invalid_grant", UnreachableError),
        (TOKEN, 200, None, UnreachableError),
        (RESOURCE, 404, None, UnreachableError),
        (DOCUMENT, 503, None, UnreachableError),
    ],
)
async def test_a_grant_is_given_up_only_when_it_is_dead(
    client, server, tokens, path, status, name, error
):
    server.answer(path, status, {"error": name})
    with pytest.raises(error):
        await client.refresh(tokens)


async def test_a_refresh_keeps_what_it_cannot_replace(client, server, tokens):
    server.answer(RESOLVE, 503)
    del server.bodies[TOKEN]["refresh_token"]
    renewed = await client.refresh(tokens)
    assert (renewed.handle, renewed.refresh_token) == (HANDLE, tokens.refresh_token)


async def test_a_grant_ends_when_its_account_moves(client, server, other_server, tokens):
    server.bodies[DOCUMENT] = other_server.bodies[DOCUMENT]
    with pytest.raises(RevokedError):
        await client.refresh(tokens)
    assert server.posts(REVOKE)
    assert other_server.heard == []


async def test_a_refresh_cannot_change_the_account(client, server, tokens):
    server.bodies[TOKEN]["sub"] = "did:plc:" + "b" * 24
    with pytest.raises(RevokedError):
        await client.refresh(tokens)
    assert server.posts(REVOKE)
