"""What a long history does to `stats`, `leaderboard` and the tick."""

import asyncio
import tempfile
import time
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

from benchmarks.history import with_finished
from bot.model.stats import ShowLeaderboard, ShowStats
from tests.support.club import open_club

SIZES, RUNS = (10_000, 100_000), 300
ACTS = {
    "stats": lambda club, n: club.house.handle(
        club.origin(f"p{100 + n}", event=f"s{n}"), ShowStats()
    ),
    "leaderboard": lambda club, n: club.house.handle(
        club.origin("p", event=f"l{n}"), ShowLeaderboard()
    ),
    "tick()": lambda club, n: club.wait(1),
}


async def _measure(folder):
    lines = []
    async with AsyncExitStack() as stack:
        clubs = []
        for size in SIZES:
            await with_finished(folder / f"{size}.db", size)
            clubs.append(await stack.enter_async_context(open_club(folder / f"{size}.db")))
            clubs[-1].clock.now = datetime.now(UTC)
        for name, act in ACTS.items():
            times = [[], []]
            # In turns, so that a busy moment of the machine falls on both.
            for n in range(RUNS):
                for club, own in zip(clubs, times, strict=True):
                    began = time.perf_counter()
                    await act(club, n)
                    own.append(time.perf_counter() - began)
            small, large = (median(own) * 1000 for own in times)
            lines.append(
                f"{name}: {large:.2f} ms with 100,000 finished matches, {small:.2f} ms with "
                f"10,000; {large / small:.2f} times (reach: 1.5)"
            )
    return lines


def run():
    with tempfile.TemporaryDirectory() as folder:
        yield from asyncio.run(_measure(Path(folder)))
