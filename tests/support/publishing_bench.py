"""The real Bluesky adapter and SDK, on an in-memory Bluesky."""

import itertools
import json
import random
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import datetime
from importlib import import_module
from io import BytesIO

import httpx
from PIL import Image

from bot.bluesky.adapter import BlueskyAdapter
from bot.config import Settings
from bot.house import House
from bot.model.outbox import RetryLaterError
from bot.model.people import Origin, Person, Place, Platform
from bot.parsing.commands import parse
from bot.pictures.frame import Picture
from bot.store import open_store
from tests.support.club import Clock, RecordingAdapter

_memory = import_module("tests.fixtures.release-1.network")
Network, LOGIN, mentions = _memory.Network, _memory.LOGIN, _memory.mentions
parent = _memory.parent


def links(post):
    features = [facet["features"][0] for facet in post["record"].get("facets", ())]
    return [each["uri"] for each in features if "uri" in each]


def text(post):
    return post["record"]["text"]


def arrived_at(post):
    return datetime.fromisoformat(post["indexedAt"])


def on_discord(name):
    return Person(Platform.DISCORD, f"id-{name}", name)


class SketchingWorkers:
    """Notes what it is asked to draw, and saves the time of drawing it."""

    def __init__(self):
        self.drawn, self.trouble = [], None

    async def run(self, job, *args):
        if not job.__name__.startswith("draw_"):
            return job(*args)
        if self.trouble:
            await self.trouble()
        self.drawn.append(args)
        Image.new("1", (4, 3)).save(png := BytesIO(), "PNG")
        return Picture(png.getvalue(), "A picture")


class Bench:
    def __init__(self, path, settings):
        self.path, self.settings = path, settings
        self.clock, self.workers = Clock(), SketchingWorkers()
        self.network = Network(self.clock)
        self.life = AsyncExitStack()
        self.say = self.network.say
        self.faults, self.calls, self.requests = [], [], []
        self.fails = lambda method, query: False
        """Which requests are answered 502."""
        self.followers, self.without_handle = set(), set()
        self._entropy, self._events = random.Random(1).randbytes, itertools.count()

    @property
    def posts(self):
        return self.network.by_house

    @property
    def records(self):
        return [each for each in self.network.records.values() if "matchId" in each]

    async def start(self):
        self.store = await self.life.enter_async_context(open_store(self.path))
        self.house = House(self.store, self.settings, self.clock, self._entropy)
        self.life.push_async_callback(self.house.close)
        self.discord = RecordingAdapter(self.clock)
        self.discord.platform = Platform.DISCORD
        self.house.register(self.discord)
        self.adapter = BlueskyAdapter(self.house, self.workers, httpx.MockTransport(self._answer))
        self.life.push_async_callback(self.adapter.close)
        await self.adapter.login()
        await self.wait()

    async def restart(self):
        await self.life.aclose()
        await self.start()

    async def wait(self, seconds=1, times=1):
        for _ in range(times):
            self.clock.advance(seconds)
            await self.adapter.poll()
            await self.house.tick()
            await self.house.idle()

    async def step(self, seconds=1):
        """Like `wait`, but it sweeps too, and outlasts an outage."""
        self.clock.advance(seconds)
        with suppress(RetryLaterError):
            await self.adapter.poll()
            await self.adapter.sweep()
        await self.house.tick()
        await self.house.idle()

    def replies_to(self, post):
        return [each for each in self.posts if parent(each) == _memory.ref(post)]

    async def answer_to(self, name, words, under=None):
        post = self.say(name, words, under)
        await self.step()
        (reply,) = self.replies_to(post)
        return reply

    async def type(self, name, words, server="1"):
        place = Place(Platform.DISCORD, f"table-{server}", server)
        origin = Origin(str(next(self._events)), on_discord(name), place, manages_events=True)
        command = parse(words, on_discord) if isinstance(words, str) else words
        receipt = await self.house.handle(origin, command)
        if receipt.entry_id is not None:
            async with self.store.transaction() as tables:
                await tables.outbox.release(receipt.entry_id)
        return receipt.outcome

    async def post(self, name, words, under=None):
        """Address the bot on Bluesky, and return its last post after that."""
        self.network.say(name, f"@house.test {words}", under)
        await self.wait()
        return self.posts[-1]

    async def finish(self, game="daisy", first="ann", second="ben", server="1"):
        await self.type(first, f"{game} challenge @{second}", server)
        match = (await self.type(second, "accept", server)).match
        while not match.result:
            words = "resign" if game == "daisy" else "roll out"
            match = (await self.type(match.awaited.name, words, server)).match
        await self.wait()
        return match

    async def crown(self, server="1"):
        await self.type("ann", "tournament create daisy to 10 in 2h", server)
        for words in ("join", "tournament start", "ready"):
            for name in ("ann",) if "start" in words else ("ann", "ben"):
                outcome = await self.type(name, words, server)
        while not outcome.match.result:
            outcome = await self.type(outcome.match.awaited.name, "roll out", server)
        await self.wait()

    async def reload(self, match):
        return await self.store.read.matches.get(match.id)

    async def points(self):
        return (await self.store.read.repo.points_spent(self.clock()))[0]

    def inject(self, kind, fault, times=1):
        """`kind` is a method, or "post" or "record". `fault` is given a function that sends."""
        self.faults += [(kind, fault)] * times

    async def _answer(self, request):
        kind = request.url.path.rpartition(".")[2]
        self.requests.append((kind, request.url))
        if self.fails(kind, request.url.query.decode()):
            return httpx.Response(502)
        if kind == "putRecord":
            is_post = json.loads(request.content)["collection"] == "app.bsky.feed.post"
            kind = "post" if is_post else "record"
        self.calls.append(kind)

        async def send():
            response = await self.network.transport.handle_async_request(request)
            body = json.loads(await response.aread(), object_hook=self._as_seen)
            return httpx.Response(response.status_code, json=body)

        for index, (wanted, fault) in enumerate(self.faults):
            if wanted == kind:
                del self.faults[index]
                return await fault(send)
        return await send()

    def _as_seen(self, value):
        if "handle" in value:
            name = value["handle"].partition(".")[0]
            value["did"] = f"did:plc:{name}"
            if name in self.followers:
                value["viewer"] = {"followedBy": f"at://{value['did']}/app.bsky.graph.follow/1"}
            if name in self.without_handle:
                value["handle"] = "handle.invalid"
        return value


@asynccontextmanager
async def open_bench(path, bluesky=None, **more):
    bench = Bench(path / "bot.db", Settings(bluesky=LOGIN | (bluesky or {}), **more))
    try:
        await bench.start()
        yield bench
    finally:
        await bench.life.aclose()
