"""The real house and store, with a clock that the test moves and an adapter that takes notes."""

import itertools
import pickle
import random
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from functools import cache

from bot.config import DiscordSettings, Settings
from bot.house import House
from bot.model.deadlines import Uptime
from bot.model.people import Origin, Place, Platform
from bot.parsing.commands import parse
from bot.store import open_store
from bot.terminal.speakers import person_named


class Clock:
    def __init__(self, now=datetime(2027, 1, 4, 12, tzinfo=UTC)):
        self.now = now

    def __call__(self):
        return self.now

    def advance(self, seconds):
        self.now += timedelta(seconds=seconds)


class InlineWorkers:
    async def run(self, job, *args):
        return job(*args)


class FirstPictureWorkers:
    """Pictures are slow to draw, so its first of each kind stands in for the rest."""

    def __init__(self):
        self._drawn = {}

    async def run(self, job, *args):
        if ".pictures." not in job.__module__:
            return job(*args)
        kind = job, type(args[0])
        if kind not in self._drawn:
            self._drawn[kind] = _draw(pickle.dumps((job, args)))
        return self._drawn[kind]


@cache
def _draw(pickled):
    """Seeded tests often end in the very same picture."""
    job, args = pickle.loads(pickled)
    return job(*args)


class RecordingAdapter:
    platform = Platform.TERMINAL
    clocks = DiscordSettings()
    edits_boards = False
    checks_boards = False
    deliveries_per_second = 10_000

    def __init__(self, clock):
        self.clock = clock
        self.up_since = clock()
        self.shown = []
        self.trouble = lambda entry: None

    def uptime(self):
        return self.up_since and Uptime(self.up_since, self.clock())

    def obstacle(self, place):
        return None

    async def deliver(self, entry):
        self.trouble(entry)
        self.shown.append(entry.notice.outcome)


class Club:
    def __init__(self, store, seed, settings):
        self.store = store
        self.clock = Clock()
        self.adapter = RecordingAdapter(self.clock)
        self.house = House(store, settings, self.clock, random.Random(seed).randbytes)
        self.house.register(self.adapter)
        self._events = itertools.count()

    def origin(self, name, channel="table", event=None):
        place = Place(Platform.TERMINAL, channel)
        return Origin(event or f"event-{next(self._events)}", person_named(name), place)

    async def send(self, name, command, channel="table", event=None):
        """Handle a command, and let the outbox deliver its outcome."""
        receipt = await self.house.handle(self.origin(name, channel, event), command)
        if receipt.entry_id is not None:
            async with self.store.transaction() as tables:
                await tables.outbox.release(receipt.entry_id)
        self.house.wake()
        await self.house.idle()
        return receipt.outcome

    async def say(self, name, words, channel="table"):
        return await self.send(name, parse(words, person_named), channel)

    async def start(self, game="daisy", channel="table", first="alice", second="bob"):
        await self.say(first, f"{game} challenge @{second}", channel)
        return (await self.say(second, "accept", channel)).match

    async def finish(self, match, words="roll to 12"):
        while match.result is None:
            match = (await self.say(match.awaited.name, words, match.place.channel)).match
        return match

    async def wait(self, seconds):
        self.clock.advance(seconds)
        await self.house.tick()
        await self.house.idle()

    async def reload(self, match):
        return await self.store.read.matches.get(match.id)


@asynccontextmanager
async def open_club(path, seed=1, **settings):
    async with open_store(path) as store:
        club = Club(store, seed, Settings(**settings))
        await club.house.tick()
        try:
            yield club
        finally:
            await club.house.close()
