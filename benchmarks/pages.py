"""What visitors to the site do to the wait after a click, in the real process."""

import asyncio
import gc
import logging
import multiprocessing
import os
import random
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median, quantiles

import aiohttp

from benchmarks.crowd import Crowd
from tests.support.ports import reserved_port
from tests.support.privacy import link, settle
from tests.support.process import hosting
from tests.support.publishing_bench import open_bench
from tests.support.site import with_bracket

CLICK_RATE = int(os.environ.get("BENCH_CLICKS", "40"))
LIVE = int(os.environ.get("BENCH_MATCHES", "300"))
SECONDS = float(os.environ.get("BENCH_SECONDS", "10"))
PAGE_RATE, PUBLISHED, TURNS = 200, 40, 3


async def _publish(folder):
    """Return a store, and its addresses as often as each is to be asked for."""
    async with open_bench(folder) as bench:
        await link(bench, "ann", "ivy")
        paths = []
        for number in range(PUBLISHED):
            server = str(number)
            await bench.type("ann", "daisy challenge @ben", server)
            match = (await bench.type("ben", "accept", server)).match
            while not match.result:
                match = (await bench.type(match.awaited.name, "roll to 20", server)).match
            await bench.wait(60)
            paths += [f"/m/{match.id}{suffix}" for suffix in ("", "", "", ".png", ".json")]
        await settle(bench)
        await bench.post("ivy", "tournament create daisy in 2h")
        (planned,) = await bench.store.read.tournaments.live()
        event = await with_bracket(bench, planned, 256, "double", 300)
        return bench.path, paths + ["/", "/p/ivy.test", f"/t/{event.id}"] * (PUBLISHED // 2)


async def _visit(port, paths, seconds):
    rng, waits, statuses = random.Random(1), [], Counter()
    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:

        async def get(path):
            began = time.perf_counter()
            async with http.get(path) as answer:
                await answer.read()
            waits.append(time.perf_counter() - began)
            statuses[answer.status] += 1

        due = time.perf_counter()
        end = due + seconds
        async with asyncio.TaskGroup() as visits:
            while (due := due + rng.expovariate(PAGE_RATE)) < end:
                await asyncio.sleep(due - time.perf_counter())
                visits.create_task(get(rng.choice(paths)))
    return waits, statuses


def _visitors(*args):
    """In a process of their own, since real ones share no loop or core with the clicks."""
    os.nice(10)
    return asyncio.run(_visit(*args))


async def _measure(folder, port, pool):
    # The publisher would say of each result that it must wait its turn.
    logging.disable(logging.WARNING)
    store, paths = await _publish(folder)
    logging.disable(logging.NOTSET)
    quiet, busy, page_waits, statuses = [], [], [], Counter()
    async with hosting(folder) as host:
        host.discord.limits.is_on = False
        bot = await host.start_bot(
            database=store,
            discord__presses_per_minute=1_000_000,
            discord__matches_per_hour=1_000_000,
            web__host="127.0.0.1",
            web__port=port,
        )
        crowd, loop = Crowd(host.discord), asyncio.get_running_loop()
        await loop.run_in_executor(pool, _visitors, port, paths, 0)
        await crowd.seat(LIVE, bot.pid)
        gc.disable()
        # In turns, so that a drift in the machine or the matches falls on both. Caches start cold.
        for _ in range(TURNS):
            quiet += await crowd.click_for(SECONDS, CLICK_RATE)
            visits = loop.run_in_executor(pool, _visitors, port, paths, SECONDS)
            busy += await crowd.click_for(SECONDS, CLICK_RATE)
            waits, seen = await visits
            page_waits += waits
            statuses += seen
        gc.enable()
    return quiet, busy, page_waits, statuses


def run():
    with (
        tempfile.TemporaryDirectory() as folder,
        reserved_port() as port,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool,
    ):
        *waits, statuses = asyncio.run(_measure(Path(folder), port, pool))
    quiet, busy, pages = (quantiles(each, n=100)[98] * 1000 for each in waits)
    yield (
        f"Click p99 with {statuses.total() / TURNS / SECONDS:.0f} page requests a second: "
        f"{busy:.1f} ms, and {quiet:.1f} ms with none; {busy / quiet:.2f} times (reach: 1.5)"
    )
    yield (
        f"  {CLICK_RATE} clicks a second, {LIVE:,} live; pages: median "
        f"{median(waits[2]) * 1000:.1f} ms, p99 {pages:.0f} ms, by status {dict(statuses)}"
    )
