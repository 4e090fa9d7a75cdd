"""From a click to its acknowledgement, through the real process and the loopback Discord."""

import asyncio
import gc
import os
import tempfile
from pathlib import Path
from statistics import quantiles

from benchmarks.crowd import Crowd
from benchmarks.history import with_finished
from tests.support.process import hosting

RATE = int(os.environ.get("BENCH_CLICKS", "100"))
LIVE = int(os.environ.get("BENCH_MATCHES", "1000"))
CLICKS = 3000


def _cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def _measure(live, finished):
    with tempfile.TemporaryDirectory() as folder:
        async with hosting(Path(folder)) as host:
            # No real server could start a thousand matches in the time that this has to set up.
            host.discord.limits.is_on = False
            if finished:
                await with_finished(host.store, finished)
            # One player stands in for many when there is one match.
            bot = await host.start_bot(
                discord__presses_per_minute=1_000_000, discord__matches_per_hour=1_000_000
            )
            crowd = Crowd(host.discord)
            await crowd.seat(live)
            # This process keeps every request, and collecting them would count as the bot's wait.
            gc.disable()
            seconds, before = CLICKS / RATE, _cpu_seconds(bot.pid)
            waits = await crowd.click_for(seconds, RATE)
            cpu = _cpu_seconds(bot.pid) - before
            gc.enable()
    cuts = quantiles(waits, n=100)
    words = (
        f"median {cuts[49] * 1000:.1f} ms, p99 {cuts[98] * 1000:.1f} ms "
        f"({len(waits) / seconds:.0f} clicks and {crowd.finished / seconds:.1f} cards a second, "
        f"{cpu / len(waits) * 1000:.1f} ms of CPU a click)"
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
