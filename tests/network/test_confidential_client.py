"""The client at an HTTPS address, against the reference PDS's own OAuth endpoints."""

import asyncio
import json
from contextlib import asynccontextmanager
from pathlib import Path
from subprocess import PIPE

import pytest

from bot.atproto.fetch import Fetcher
from bot.atproto.oauth.client import OAuthClient
from bot.atproto.oauth.errors import RevokedError, SignInError, UnreachableError
from bot.atproto.oauth.registration import PUBLIC_PATH, Registration, longest_idle
from bot.atproto.oauth.signing import ClientKey
from bot.config import BlueskySettings
from tests.support.club import Clock
from tests.support.oauth_server import DID, NOTES, RESOURCE, open_oauth_server

HOME = "https://dice.example.com"


@asynccontextmanager
async def open_provider(network, documents):
    node, validator = network._addresses["validate"]
    # Given as text, so that its imports are found from the folder that the network is in.
    script = Path(__file__).with_name("authorization-server.mjs").read_text(encoding="utf-8")
    command = [node, "--input-type=module", "--eval", script]
    child = await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, cwd=Path(validator).parent
    )
    try:
        served = {HOME + path: document for path, document in documents.items()}
        child.stdin.write(json.dumps({"documents": served, "did": DID}).encode() + b"\n")
        yield (await child.stdout.readline()).decode().strip()
    finally:
        child.stdin.close()
        await child.wait()


async def test_each_kind_of_grant_lasts_as_long_as_players_are_told(network, monkeypatch):
    def client_with(key):
        settings = BlueskySettings(service=pds.url, plc=pds.url)
        return OAuthClient(fetcher, settings, HOME, [NOTES], Clock(), key)

    async def sign_in(as_released=False):
        with monkeypatch.context() as patch:
            if as_released:
                patch.setattr(Registration, "client_id", HOME + PUBLIC_PATH)
            url, pending = await client.begin(DID, [NOTES], "state")
        callback = (await fetcher.request("GET", url)).body
        assert callback["prompt"] == "consent"
        return await client.finish(pending, callback)

    async def refresh_after(days, tokens):
        await fetcher.request("GET", f"{issuer}/age?days={days}")
        return await client.refresh(tokens)

    async with Fetcher(allow_private_hosts=True) as fetcher, open_oauth_server() as pds:
        client, impostor = client_with(ClientKey()), client_with(ClientKey())
        async with open_provider(network, client.registration.documents()) as issuer:
            pds.bodies[RESOURCE]["authorization_servers"] = [issuer]

            for as_released in (False, True):
                tokens = await sign_in(as_released)
                idle = longest_idle(tokens.client_id).days
                await client.revoke(tokens := await refresh_after(idle - 1, tokens))
                with pytest.raises(RevokedError):
                    await client.refresh(tokens)
                with pytest.raises(RevokedError):
                    await refresh_after(idle + 1, await sign_in(as_released))

            # However often it is renewed: two weeks, or two years.
            for as_released, days, times in ((True, 6, 2), (False, 90, 8)):
                tokens = await sign_in(as_released)
                for _ in range(times):
                    tokens = await refresh_after(days, tokens)
                with pytest.raises(RevokedError):
                    await refresh_after(days, tokens)

            tokens = await sign_in()
            with pytest.raises(SignInError):
                await impostor.begin(DID, [NOTES], "state")
            with pytest.raises(UnreachableError):
                await impostor.refresh(tokens)
            assert (await client.refresh(tokens)).refresh_token != tokens.refresh_token
