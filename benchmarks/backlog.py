"""What a long outbox does to the CPU that one notice takes."""

import asyncio
import tempfile
import time
from pathlib import Path
from statistics import median

from bot.model.people import Place, Platform
from bot.model.tournaments import TournamentsShown
from tests.support.club import open_club

FEW, MANY = 500, 50_000
DELIVERIES, RUNS = 50, 7
SPREADS = {
    "ten to a channel": lambda number: str(number // 10),
    "all in one channel": lambda _: "1",
}


class _Backlog:
    """An outbox that is topped up after each run, while its adapter is down."""

    def __init__(self, club, size, channel_of):
        self._club = club
        self._size = size
        self._channel_of = channel_of
        self._queued = 0
        club.adapter.up_since = None

    async def cpu_a_notice(self):
        club, adapter = self._club, self._club.adapter
        await self._top_up()
        before = len(adapter.shown)

        def go_down_when_done(entry):
            if len(adapter.shown) + 1 >= before + DELIVERIES:
                adapter.up_since = None

        adapter.up_since, adapter.trouble = club.clock(), go_down_when_done
        club.clock.advance(1)
        began = time.process_time()
        club.house.wake()
        await club.house.idle()
        return (time.process_time() - began) / (len(adapter.shown) - before)

    async def _top_up(self):
        wanted = self._size + len(self._club.adapter.shown)
        async with self._club.house.transaction() as tx:
            for number in range(self._queued, wanted):
                place = Place(Platform.TERMINAL, self._channel_of(number))
                await tx.tell(place, TournamentsShown([]))
        self._queued = wanted
        await self._club.house.idle()


async def _measure(folder, channel_of):
    async with open_club(folder / "few.db") as few, open_club(folder / "many.db") as many:
        backlogs = _Backlog(few, FEW, channel_of), _Backlog(many, MANY, channel_of)
        # In turns, so that a busy moment of the machine falls on both.
        runs = [[await each.cpu_a_notice() for each in backlogs] for _ in range(RUNS)]
    return [median(times) * 1000 for times in zip(*runs, strict=True)]


def run():
    for spread, channel_of in SPREADS.items():
        with tempfile.TemporaryDirectory() as folder:
            few, many = asyncio.run(_measure(Path(folder), channel_of))
        yield (
            f"CPU to deliver a notice, {spread}: {many:.2f} ms with {MANY:,} waiting, "
            f"{few:.2f} ms with {FEW}; {many / few:.1f} times (aim: the same)"
        )
