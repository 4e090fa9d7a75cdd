"""What the release stored and said, and today's house to hold against it."""

import json
import shutil
import sqlite3
from base64 import urlsafe_b64encode
from contextlib import asynccontextmanager, closing
from datetime import datetime
from functools import cache
from hashlib import sha256
from importlib import import_module
from pathlib import Path

from cryptography.fernet import Fernet
from pydantic import TypeAdapter

from bot.bluesky.adapter import BlueskyAdapter
from bot.config import Settings
from bot.house import House
from bot.store import open_store
from tests.support.club import Clock, FirstPictureWorkers

FOLDER = Path(__file__).parents[1] / "fixtures" / "release-1"
STORE = FOLDER / "store.sqlite"
FACTS = json.loads((FOLDER / "store.json").read_bytes())
CIPHER = Fernet(urlsafe_b64encode(sha256(FACTS["settings"]["web"]["token_key"].encode()).digest()))
network = import_module("tests.fixtures.release-1.network")
reader = import_module("tests.fixtures.release-1.reader")


def copy_of_store(folder):
    return Path(shutil.copy(STORE, folder / "released.db"))


def clock_of_store():
    return Clock(datetime.fromisoformat(FACTS["now"]))


def rows(sql, *parameters, path=STORE, mode="ro"):
    with (
        closing(sqlite3.connect(f"{path.as_uri()}?mode={mode}", uri=True)) as connection,
        connection,
    ):
        return connection.execute(sql, parameters).fetchall()


_adapter = cache(TypeAdapter)


def dumped(value):
    return _adapter(type(value)).dump_python(value, mode="json")


def cut_to(released, today):
    """Leave out the fields that today's value has gained, so that the rest can be compared."""
    if isinstance(released, dict) and isinstance(today, dict):
        return {key: cut_to(released[key], today[key]) for key in released if key in today}
    if isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        return list(map(cut_to, released, today))
    return today


def assert_whole(stored, today):
    released = json.loads(stored)
    assert cut_to(released, today) == released


class BlueskyHouse:
    def __init__(self, store, settings, clock, posts):
        self.store, self.clock = store, clock
        self.network = network.Network(clock, posts)
        self.house = House(store, Settings(**settings), clock, self.network.entropy)
        self.adapter = BlueskyAdapter(self.house, FirstPictureWorkers(), self.network.transport)

    async def wait(self, seconds=1):
        self.clock.advance(seconds)
        await self.adapter.poll()
        await self.house.idle()
        await self.house.tick()
        await self.house.idle()


@asynccontextmanager
async def open_bluesky(path, settings, clock, posts=()):
    async with open_store(path) as store:
        opened = BlueskyHouse(store, settings, clock, posts)
        try:
            await opened.adapter.login()
            yield opened
        finally:
            await opened.adapter.close()
            await opened.house.close()
