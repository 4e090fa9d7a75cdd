import pytest

from bot.atproto.fetch import Fetcher
from bot.atproto.oauth.client import OAuthClient
from bot.atproto.oauth.signing import ClientKey
from bot.config import BlueskySettings
from tests.support.club import Clock
from tests.support.oauth_server import HANDLE, NOTES, open_oauth_server


@pytest.fixture
async def server():
    async with open_oauth_server() as server:
        yield server


@pytest.fixture
async def other_server():
    async with open_oauth_server() as server:
        yield server


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def client(server, clock):
    settings = BlueskySettings(service=server.url, plc=server.url)
    async with Fetcher(allow_private_hosts=True) as fetcher:
        yield OAuthClient(
            fetcher, settings, "https://dice.example.com", [NOTES], clock, ClientKey()
        )


@pytest.fixture
def callback(server):
    return {"state": "state", "iss": server.url, "code": "code"}


@pytest.fixture
def sign_in(client, callback):
    async def run(typed=HANDLE):
        _, pending = await client.begin(typed, [NOTES], "state")
        return await client.finish(pending, callback)

    return run


@pytest.fixture
async def tokens(sign_in):
    return await sign_in()
