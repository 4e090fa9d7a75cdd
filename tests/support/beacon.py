"""A drand network on loopback, with a key of its own, that can be late, down or lying."""

import asyncio
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from functools import cache
from hashlib import sha256

from aiohttp import web
from discord.utils import snowflake_time
from py_arkworks_bls12381 import G2Point, Scalar

from bot.beacon import BeaconClient
from bot.config import BeaconSettings
from bot.games.beacon import CHAIN_HASH, BeaconRound, due_at, signed_point
from bot.games.pledge import Salt
from tests.support.loopback_only import NOWHERE

_SECRET = 0xDA15C4A1
TEST_KEY = (G2Point() * Scalar(_SECRET)).to_compressed_bytes().hex()
NO_BEACON = NOWHERE
# As published by drand's quicknet.
REAL_ROUNDS = [
    BeaconRound(
        123,
        "b75c69d0b72a5d906e854e808ba7e2accb1542ac355ae486"
        "d591aa9d43765482e26cd02df835d3546d23c4b13e0dfc92",
    ),
    BeaconRound(
        1000,
        "b44679b9a59af2ec876b1a6b1ad52ea9b1615fc3982b1957"
        "6350f93447cb1125e342b73a8dd2bacbe47e4b6b63ed5e39",
    ),
]


@cache
def signed_round(number, secret=_SECRET):
    return BeaconRound(number, (signed_point(number) * Scalar(secret)).to_compressed_bytes().hex())


def promised_by(message):
    """Work out the round as a player would, from the message's id alone."""
    sent_at = snowflake_time(message.id).timestamp()
    guess = int(sent_at - due_at(1)) // 3
    return next(number for number in range(guess, guess + 4) if due_at(number) >= sent_at + 1)


def salt_of(message):
    return Salt.of_beacon(signed_round(promised_by(message)))


def as_drand_sends(given):
    randomness = sha256(bytes.fromhex(given.signature)).hexdigest()
    return {"round": given.round, "randomness": randomness, "signature": given.signature}


LIES = {
    "another key": lambda number: as_drand_sends(signed_round(number, secret=7)),
    "an earlier round": lambda number: as_drand_sends(signed_round(number - 100)),
    "a renumbered round": lambda number: (
        as_drand_sends(signed_round(number - 1)) | {"round": number}
    ),
    "upper case": lambda number: {
        "round": number,
        "signature": signed_round(number).signature.upper(),
    },
    "nothing": lambda number: "",
}


class BeaconServer:
    """One mirror. Like drand's, it answers 404 for a round that is not out."""

    def __init__(self, clock=lambda: datetime.now(UTC)):
        self.clock = clock
        self.is_down = False
        self.is_hanging = False
        self.late_seconds = 0
        self.lie = None
        """One of `LIES`, by name."""
        self.asked = []

    async def __aenter__(self):
        app = web.Application()
        app.add_routes([web.get(f"/{CHAIN_HASH}/public/{{round}}", self._answer)])
        self._runner = web.AppRunner(app, handler_cancellation=True, access_log=None)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    @property
    def settings(self):
        return BeaconSettings(on=True, urls=[self.url], public_key=TEST_KEY)

    @property
    def variables(self):
        """For `Host.start`."""
        return {"beacon__on": True, "beacon__urls": self.url, "beacon__public_key": TEST_KEY}

    async def _answer(self, request):
        wanted = request.match_info["round"]
        self.asked.append(wanted)
        if self.is_hanging:
            await asyncio.Future()
        if self.is_down:
            raise web.HTTPBadGateway
        newest = int(self.clock().timestamp() - self.late_seconds - due_at(1)) // 3 + 1
        number = newest if wanted == "latest" else int(wanted)
        if number > newest:
            raise web.HTTPNotFound
        return web.json_response(
            LIES[self.lie](number) if self.lie else as_drand_sends(signed_round(number))
        )


@asynccontextmanager
async def beacon_for(house):
    """Give a house the real client, and a mirror that keeps the house's time."""
    async with (
        BeaconServer(house.clock) as server,
        BeaconClient(server.settings, house.clock) as client,
    ):
        await client.probe()
        house.beacon = client
        yield server
