"""Settling a large day in the real process, while people click."""

import asyncio
import gc
import random
import sqlite3
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

from benchmarks.crowd import Crowd
from bot.house import daily_standings
from bot.house.accounts.players import enrol
from bot.model.daily import DailyPeriod
from bot.model.people import Place, Platform
from bot.store import read_store
from tests.support.beacon import BeaconServer
from tests.support.daily import open_daily_club
from tests.support.process import hosting

ENTRIES, LIVE, RATE = 10_000, 50, 50
_PROGRESS = (
    "SELECT EXISTS (SELECT 1 FROM daily_entries WHERE day = 2 AND score IS NOT NULL),"
    " signature IS NOT NULL FROM daily_days WHERE number = 2"
)


async def _fill(path):
    """Half enter from one server and half from Bluesky. All have a streak from the day before."""
    chance = random.Random(1)
    async with open_daily_club(path, datetime.now(UTC) - timedelta(days=3)) as game:
        for day in (1, 2):
            async with game.house.transaction() as tx:
                for number in range(ENTRIES):
                    tx.origin = game.origin(f"p{number}" + ".test" * (number % 2))
                    numbers = tuple(chance.randint(2, 40) for _ in range(5))
                    account = await enrol(tx, tx.origin.person)
                    await tx.tables.daily.entries.put(account, day, numbers, tx.origin)
                    if tx.origin.place.community:
                        league = tx.origin.place.league
                        await tx.tables.daily.places.note_member(league, account.id, day)
            if day == 1:
                await game.roll()


async def _settling(path):
    """Return the seconds from the commit of the first scores to that of the last."""
    began = None
    with closing(sqlite3.connect(path)) as store:
        async with asyncio.timeout(60):
            while True:
                has_begun, is_done = store.execute(_PROGRESS).fetchone()
                if has_begun:
                    began = began or time.perf_counter()
                if is_done:
                    return time.perf_counter() - began
                await asyncio.sleep(0.01)


async def _slowest_table(path, server):
    seconds = []
    async with read_store(path) as tables:
        for period in DailyPeriod:
            began = time.perf_counter()
            await daily_standings(tables, period, server=server)
            seconds.append(time.perf_counter() - began)
    return max(seconds)


def _words(waits):
    return f"median {median(waits) * 1000:.0f} ms, longest {max(waits) * 1000:.0f} ms"


async def _measure():
    with tempfile.TemporaryDirectory() as folder:
        async with hosting(Path(folder)) as host, BeaconServer() as beacon:
            await _fill(host.store)
            host.discord.limits.is_on, beacon.is_down = False, True
            bot = await host.start_bot(**beacon.variables, discord__presses_per_minute=1_000_000)
            crowd = Crowd(host.discord)
            await crowd.seat(LIVE, bot.pid)
            gc.disable()
            before = await crowd.click_for(4, RATE)
            beacon.is_down = False
            seconds, during = await asyncio.gather(_settling(host.store), crowd.click_for(4, RATE))
            gc.enable()
            public = await _slowest_table(host.store, None)
            server = await _slowest_table(host.store, Place(Platform.DISCORD, "", "1"))
    return [
        f"Settling {ENTRIES:,} daily entries, under {RATE} clicks a second: {seconds:.2f} s "
        "(reach: 2)",
        f"  a click in the 4 s around it: {_words(during)}; before: {_words(before)}",
        f"  the slowest standings: {public * 1000:.0f} ms for everyone, "
        f"{server * 1000:.0f} ms for a server of {ENTRIES // 2:,}",
    ]


def run():
    yield from asyncio.run(_measure())
