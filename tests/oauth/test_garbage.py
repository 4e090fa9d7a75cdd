"""Whatever a server answers, each call raises only its own errors, and repeats none of it."""

import traceback
from contextlib import contextmanager

import pytest

from bot.atproto.oauth.errors import (
    RevokedError,
    SignInError,
    StaleTokenError,
    UnreachableError,
    WriteRefusedError,
)
from bot.atproto.oauth.grants import Tokens
from tests.support.oauth_server import (
    DOCUMENT,
    NOTES,
    PAR,
    PUT,
    RESOLVE,
    RESOURCE,
    REVOKE,
    SECRET,
    SERVER,
    TOKEN,
)

# None of these names a host, so no request can leave the server that the test started.
URLS = [
    "http://[",
    "http://[::1",
    "http://:",
    "https://[]:99999",
    "http://[::1.]",
    "http://[xn--:::]",
]
TEXTS = ["", SECRET, f"{SECRET}\r\nX: y", "\ud800", "é" * 10_000, *URLS]
NUMBERS = [True, -1, 10**400, 1e308, float("nan"), float("inf")]
VALUES = [None, {}, [], [[]], *NUMBERS, *TEXTS, *([each] for each in TEXTS)]
BODIES = [b"", b"\xff\xfe", b"[" * 100_000, [SECRET], {"error": [SECRET]}, {"error": SECRET}]
HEADERS = dict.fromkeys(["DPoP-Nonce", "Retry-After", "WWW-Authenticate"], f"é {SECRET}")

every_path = pytest.mark.parametrize(
    "path", [RESOLVE, DOCUMENT, RESOURCE, SERVER, PAR, TOKEN, REVOKE, PUT]
)


@contextmanager
def only(*errors):
    try:
        yield
    except errors as error:
        assert SECRET not in "".join(traceback.format_exception(error, limit=0))


@pytest.fixture
def try_everything(client, tokens, sign_in):
    async def run():
        held = tokens
        with only(SignInError):
            held = Tokens.model_validate_json((await sign_in()).model_dump_json())
        with only(RevokedError, UnreachableError):
            Tokens.model_validate_json((await client.refresh(held)).model_dump_json())
        with only(StaleTokenError, UnreachableError, WriteRefusedError):
            await client.put_record(held, NOTES, "key", {})
        with only(UnreachableError):
            await client.revoke(held)

    return run


@every_path
async def test_a_whole_answer(server, try_everything, path):
    for status in (200, 302, 400, 401, 429, 500):
        for body in BODIES:
            server.answer(path, status, body, HEADERS)
            await try_everything()


@every_path
async def test_one_field(server, try_everything, path):
    sound = server.bodies[path]
    for field in sound:
        for value in VALUES:
            server.bodies[path] = sound | {field: value}
            await try_everything()


async def test_the_address_of_a_pds(server, try_everything):
    for value in VALUES:
        server.bodies[DOCUMENT]["service"][0]["serviceEndpoint"] = value
        await try_everything()
