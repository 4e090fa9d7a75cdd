"""From a click to its acknowledgement, through the real process and the loopback Discord."""

import asyncio
import gc
import tempfile
from pathlib import Path
from statistics import quantiles

from benchmarks.crowd import Crowd
from benchmarks.history import with_finished
from tests.support.process import hosting

RATE, SECONDS, LIVE = 100, 30, 1000


async def _measure(live, finished):
    with tempfile.TemporaryDirectory() as folder:
        async with hosting(Path(folder)) as host:
            if finished:
                await with_finished(host.store, finished)
            # One player stands in for many when there is one match.
            await host.start_bot(discord__presses_per_minute=1_000_000)
            crowd = Crowd(host.discord)
            await crowd.seat(live)
            # This process keeps every request, and collecting them would count as the bot's wait.
            gc.disable()
            waits = await crowd.click_for(SECONDS, RATE)
            gc.enable()
    cuts = quantiles(waits, n=100)
    words = (
        f"median {cuts[49] * 1000:.1f} ms, p99 {cuts[98] * 1000:.1f} ms "
        f"({len(waits) / SECONDS:.0f} clicks and {crowd.finished / SECONDS:.1f} cards a second)"
    )
    return cuts[98], words


def run():
    alone, words = asyncio.run(_measure(1, 0))
    yield f"Click to acknowledgement, one match: {words}"
    crowded, words = asyncio.run(_measure(LIVE, 10_000))
    yield (
        f"  {LIVE:,} live, 10,000 finished: {words}; "
        f"{crowded / alone:.1f} times (reach: 3 times, and 100 ms)"
    )
    aged, words = asyncio.run(_measure(LIVE, 100_000))
    yield f"  {LIVE:,} live, 100,000 finished: {words}; {aged / crowded:.1f} times (reach: 1.5)"
