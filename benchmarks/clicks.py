"""From a click to its acknowledgement, through the real process and the loopback Discord."""

import asyncio
import gc
import json
import os
import sqlite3
import sys
import tempfile
import time
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import mean, quantiles

from benchmarks.crowd import Crowd
from benchmarks.history import with_finished
from tests.support.discord_server import DiscordServer
from tests.support.process import hosting

RATE = int(os.environ.get("BENCH_CLICKS", "100"))
LIVE = int(os.environ.get("BENCH_MATCHES", "1000"))
RUNS = int(os.environ.get("BENCH_RUNS", "3"))
SECONDS = float(os.environ.get("BENCH_SECONDS", "15"))
FINISHED = 100_000
_TURNS = 5
_BARE_BOARDS = 50
# Enough matches to 100 that none ends during the runs.
_LONG_MATCHES = 150
# About what one move adds to the log.
_SYNCED_BYTES = 15 * 4096


def _cpu_seconds(pid):
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e9


@dataclass
class _Timing:
    waits: list[float] = field(default_factory=list)
    cpu_seconds: float = 0
    ended: int = 0

    @property
    def p99(self):
        return quantiles(self.waits, n=100)[98]

    @property
    def cpu(self):
        return self.cpu_seconds / len(self.waits)

    def __str__(self):
        median = quantiles(self.waits, n=100)[49]
        cpu = f", {self.cpu * 1000:.2f} ms of CPU a click" if self.cpu else ""
        ends = f" ({self.ended} of {len(self.waits)} ended a match)" if self.ended else ""
        return f"median {median * 1000:.1f} ms, p99 {self.p99 * 1000:.1f} ms{cpu}{ends}"


@dataclass
class _Bot:
    crowd: Crowd
    pid: int
    store: Path | None = None

    async def click(self, timing, seconds, *, replaces=True):
        """Add to a timing. Its CPU includes all that the clicks leave in the outbox."""
        # This process keeps every request, and collecting them would count as the bot's wait.
        gc.disable()
        before, finished = _cpu_seconds(self.pid), self.crowd.finished
        timing.waits += await self.crowd.click_for(seconds, RATE, replaces=replaces)
        await self._until_idle()
        timing.cpu_seconds += _cpu_seconds(self.pid) - before
        timing.ended += self.crowd.finished - finished
        await self.crowd.replace_finished()
        await self._until_idle()
        gc.enable()

    async def _until_idle(self):
        while self.store:
            with closing(sqlite3.connect(self.store)) as connection:
                if not connection.execute("SELECT 1 FROM outbox").fetchall():
                    return
            await asyncio.sleep(0.05)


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
            yield _Bot(crowd, bot.pid, host.store)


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
            yield _Bot(crowd, bot.pid)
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


async def _one_run(bare_bot, long_matches, one, many):
    bare, unended, alone, ended, crowded = (_Timing() for _ in range(5))
    # In short turns, since a shared machine's speed drifts from one second to the next.
    seconds = SECONDS / _TURNS
    for _ in range(_TURNS):
        await bare_bot.click(bare, seconds / 2)
        await long_matches.click(unended, seconds / 3)
        await one.click(alone, seconds)
        await many.click(ended, seconds / 2, replaces=False)
        await bare_bot.click(bare, seconds / 2)
        await many.click(crowded, seconds)
    ratios = [each.cpu / bare.cpu for each in (unended, ended, crowded)]
    return ratios, [
        f"  bare discord.py: {bare}",
        f"  one match: {alone}",
        f"  {LIVE:,} live, {FINISHED:,} finished:",
        f"    no match ending: {unended}; {ratios[0]:.2f} times bare",
        f"    matches ending: {ended}; {ratios[1]:.2f} times bare",
        f"    each replaced by a command: {crowded}; {ratios[2]:.2f} times bare, and "
        f"{crowded.p99 / alone.p99:.1f} times one match's p99 (reach: 3)",
        f"  a bare sync: {await asyncio.to_thread(_syncs)}",
    ]


async def _measure():
    lines, cpu_ratios = [], []
    async with _ours(1) as one, _ours(LIVE, FINISHED) as many:
        [board] = many.crowd.idle[0][1].components
        long_matches = replace(many, crowd=Crowd(many.crowd.discord, target=100))
        await long_matches.crowd.seat(_LONG_MATCHES, many.pid)
        async with _bare(board) as bare_bot:
            os.sync()
            for number in range(1, RUNS + 1):
                lines.append(f"Click to acknowledgement at {RATE} a second, run {number}")
                ratios, told = await _one_run(bare_bot, long_matches, one, many)
                cpu_ratios.append(ratios)
                lines += told
    means = ", ".join(f"{mean(each):.2f}" for each in zip(*cpu_ratios, strict=True))
    return [
        *lines,
        f"CPU a click over all runs, for those three loads: {means} times bare (reach: 2)",
    ]


def run():
    yield from asyncio.run(_measure())
