"""The real house on the reference network, a step at a time, with faults on its line."""

import random
import re
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta

import httpx

from bot.bluesky.adapter import BlueskyAdapter
from bot.config import Settings
from bot.house import House
from bot.model.outbox import RetryLaterError
from bot.store import open_store
from tests.support.club import InlineWorkers
from tests.support.simulated import open_server


class AheadClock:
    """The real time, which the network keeps too, plus whatever a test has skipped."""

    def __init__(self):
        self.lead = timedelta()
        self._held_at = None

    def __call__(self):
        return (self._held_at or datetime.now(UTC)) + self.lead

    def hold(self):
        """From now on count skipped time alone, so that nothing depends on the machine."""
        self._held_at = datetime.now(UTC)

    def advance(self, seconds):
        self.lead += timedelta(seconds=seconds)


class FaultyTransport(httpx.AsyncHTTPTransport):
    def __init__(self):
        super().__init__(verify=False)  # Loopback has no TLS, and loading certificates is slow.
        self.calls = []
        self._faults = []

    def inject(self, method, fault, times=1):
        """`fault` is given a function that sends the request for real."""
        self._faults += [(method, fault)] * times

    def mend(self):
        self._faults.clear()

    async def handle_async_request(self, request):
        assert request.url.host in ("localhost", "127.0.0.1"), request.url
        called = request.url.path.rpartition(".")[2]
        self.calls.append(called)

        async def send():
            response = await super(FaultyTransport, self).handle_async_request(request)
            await response.aread()
            return response

        for index, (method, fault) in enumerate(self._faults):
            if method in (called, "*"):
                del self._faults[index]
                return await fault(send)
        return await send()


def answer(status, error="Error", **headers):
    async def fault(send):
        return httpx.Response(status, json={"error": error, "message": ""}, headers=headers)

    return fault


def lost(*, landed, error=httpx.ReadTimeout):
    async def fault(send):
        if landed:
            await send()
        raise error("injected")

    return fault


def network_settings(bot, bluesky=None, **more):
    return Settings(allow_private_hosts=True, bluesky=bot.settings(**bluesky or {}), **more)


class NetworkTable:
    def __init__(self, path, bot, seed, settings):
        self.path, self.bot, self.settings = path, bot, settings
        self.clock, self.line = AheadClock(), FaultyTransport()
        self.entropy = random.Random(seed).randbytes
        self.life = AsyncExitStack()
        self.is_stepping = False
        self.clock.hold()

    async def start(self):
        self.store = await self.life.enter_async_context(open_store(self.path))
        await self.join(House(self.store, self.settings, self.clock, self.entropy))

    async def join(self, house):
        self.house, self.store = house, house.store
        self.adapter = BlueskyAdapter(house, InlineWorkers(), self.line)
        self.life.push_async_callback(self.adapter.close)
        await self.adapter.login()
        await self.step()

    async def restart(self, down_for=0):
        await self.life.aclose()
        self.clock.advance(down_for)
        await self.start()

    async def step(self, seconds=1):
        """Let time pass, then poll, run the clocks and deliver all that can be."""
        self.clock.advance(seconds)
        self.is_stepping = True
        with suppress(RetryLaterError):
            await self.adapter.poll()
            await self.adapter.sweep()
        await self.house.tick()
        await self.house.idle()
        self.is_stepping = False
        self.bot.network.settle()

    async def reply_to(self, post):
        await self.step()
        (reply,) = self.bot.replies_to(post)
        return reply

    async def mention(self, person, words):
        return await self.reply_to(person.post(f"{self.bot} {words}"))

    async def say(self, person, under, words):
        return await self.reply_to(person.reply(under, words))

    async def begin(self, first, second, game="daisy to 100"):
        return await self.say(second, await self.mention(first, f"{game} vs {second}"), "accept")

    async def play_out(self, post, *people, words="roll to 12", between=None):
        while "rematch" not in post.text:
            post = await self.say(up(post, *people), post, words)
            if between:
                await between()
        return post

    async def match(self, post):
        """Return the match that a pledge or result post names."""
        return await self.store.read.matches.get(match_id(post))


def match_id(post):
    return re.search(r"match ([2-7a-z]{13})", post.text)[1]


def up(post, *people):
    return next((each for each in people if each.did in post.mentions), people[0])


@asynccontextmanager
async def open_network_table(path, bot, seed=1, **settings):
    table = NetworkTable(path, bot, seed, network_settings(bot, **settings))
    try:
        await table.start()
        yield table
    finally:
        await table.life.aclose()


@asynccontextmanager
async def both_platforms(path, bot, **options):
    """Give one house a Discord server under simcord, and its Bluesky account."""
    settings = network_settings(bot, **options)
    table = NetworkTable(path, bot, 1, settings)
    async with open_server(path, clock=table.clock, **settings.model_dump()) as server:
        try:
            await table.join(server.house)
            # Simcord would take a delivery that waits on the network for a stalled bot.
            sender = server.house._senders["bluesky"]
            wake, sender.wake = sender.wake, lambda: table.is_stepping and wake()
            yield server, table
        finally:
            await table.life.aclose()
