"""From a click to its acknowledgement, through the real process and the loopback Discord."""

import asyncio
import gc
import json
import os
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import quantiles

from benchmarks.crowd import Crowd
from benchmarks.history import with_finished
from tests.support.discord_server import DiscordServer
from tests.support.process import hosting

RATE = int(os.environ.get("BENCH_CLICKS", "100"))
LIVE = int(os.environ.get("BENCH_MATCHES", "1000"))
RUNS = int(os.environ.get("BENCH_RUNS", "3"))
SECONDS = float(os.environ.get("BENCH_SECONDS", "15"))
FINISHED = 100_000
_BARE_BOARDS = 50
# Enough matches to 100 that none ends during the runs.
_LONG_MATCHES = 150
# About what one move adds to the log.
_SYNCED_BYTES = 10 * 4096


def _cpu_seconds(pid):
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


@dataclass
class _Timing:
    waits: list[float]
    cpu_seconds: float = 0

    @property
    def p99(self):
        return quantiles(self.waits, n=100)[98]

    @property
    def cpu(self):
        return self.cpu_seconds / len(self.waits)

    def __str__(self):
        median = quantiles(self.waits, n=100)[49]
        cpu = f", {self.cpu * 1000:.2f} ms of CPU a click" if self.cpu else ""
        return f"median {median * 1000:.1f} ms, p99 {self.p99 * 1000:.1f} ms{cpu}"


async def _click(crowd, pid, seconds=SECONDS):
    # This process keeps every request, and collecting them would count as the bot's wait.
    gc.disable()
    before = _cpu_seconds(pid)
    waits = await crowd.click_for(seconds, RATE)
    timing = _Timing(waits, _cpu_seconds(pid) - before)
    gc.enable()
    return timing


@asynccontextmanager
async def _ours(live, finished=0):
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
            await crowd.seat(live, bot.pid)
            yield crowd, bot.pid


@asynccontextmanager
async def _bare(board):
    async with DiscordServer() as discord:
        discord.limits.is_on = False
        given = discord.url, discord.token, discord.channel.id, _BARE_BOARDS, json.dumps(board)
        bot = await asyncio.create_subprocess_exec(
            sys.executable, "-m", "benchmarks.bare_bot", *map(str, given)
        )
        try:
            await discord.until(lambda: len(discord.channel.messages) == _BARE_BOARDS)
            crowd = Crowd(discord)
            crowd.idle.extend((discord.user("player"), each) for each in discord.channel.messages)
            yield crowd, bot.pid
        finally:
            bot.kill()
            await bot.wait()


def _syncs():
    """Write and sync as a commit does, at the same rate, with nothing else."""
    waits = []
    with tempfile.TemporaryFile(buffering=0) as file:
        for number in range(RATE * 3):
            time.sleep(1 / RATE)
            began = time.perf_counter()
            os.pwrite(file.fileno(), bytes(_SYNCED_BYTES), number % 100 * _SYNCED_BYTES)
            os.fdatasync(file.fileno())
            waits.append(time.perf_counter() - began)
    return _Timing(waits)


async def _measure():
    lines = []
    async with _ours(1) as one, _ours(LIVE, FINISHED) as (crowd, pid):
        [board] = crowd.idle[0][1].components
        long_matches = Crowd(crowd.discord, target=100)
        await long_matches.seat(_LONG_MATCHES, pid)
        async with _bare(board) as least:
            os.sync()
            for number in range(1, RUNS + 1):
                bare = await _click(*least, SECONDS / 3)
                clicks = await _click(long_matches, pid, SECONDS / 3)
                alone, crowded = await _click(*one), await _click(crowd, pid)
                lines += [
                    f"Click to acknowledgement at {RATE} a second, run {number}",
                    f"  bare discord.py: {bare}",
                    f"  clicks alone, no match ending: {clicks}; "
                    f"{clicks.cpu / bare.cpu:.2f} times its CPU (reach: 2)",
                    f"  one match: {alone}",
                    f"  {LIVE:,} live, {FINISHED:,} finished: {crowded}; "
                    f"{crowded.cpu / bare.cpu:.2f} times bare discord.py's CPU, and "
                    f"{crowded.p99 / alone.p99:.1f} times one match's p99 (reach: 3)",
                    f"  a bare sync: {await asyncio.to_thread(_syncs)}",
                ]
    return lines


def run():
    yield from asyncio.run(_measure())
