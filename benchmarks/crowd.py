"""People who keep matches against the bot going on the loopback Discord."""

import asyncio
import os
import random
import time
from collections import deque
from itertools import takewhile

from tests.support.run_on_loopback import LIFT_PACE, RESTORE_PACE

AT_ONCE = 20


class Crowd:
    def __init__(self, discord, target=50):
        self.discord, self._target = discord, target
        self.idle = deque()
        self.finished = 0
        self._empty_seats = 0
        self._rng = random.Random(1)

    async def seat(self, count, pid):
        """Start matches, and play each some way in so that they do not all end together."""
        slots = asyncio.Semaphore(AT_ONCE)

        async def one():
            async with slots:
                user, board = await self._open()
                for _ in range(self._rng.randrange(1, 12)):
                    if "Roll" in board.buttons:
                        await self.discord.click(user, board, "Roll")
                self.idle.append((user, board) if "Roll" in board.buttons else await self._open())

        os.kill(pid, LIFT_PACE)
        await asyncio.gather(*(one() for _ in range(count)))
        os.kill(pid, RESTORE_PACE)
        self._rng.shuffle(self.idle)

    async def click_for(self, seconds, rate, *, replaces=True):
        """Click at random times, whatever the answers do. Return each one's wait in seconds."""
        waits, clicks, due = [], [], time.perf_counter()
        end = due + seconds
        while (due := due + self._rng.expovariate(rate)) < end:
            await asyncio.sleep(due - time.perf_counter())
            if self.idle:
                clicks.append(
                    asyncio.create_task(self._click(waits, replaces, *self.idle.popleft()))
                )
        await asyncio.gather(*clicks)
        return waits

    async def replace_finished(self):
        """Open a match for each that ended while none was being replaced."""
        count, self._empty_seats = self._empty_seats, 0
        self.idle.extend(await asyncio.gather(*(self._open() for _ in range(count))))

    async def _click(self, waits, replaces, user, board):
        began = time.perf_counter()
        await self.discord.click(user, board, "Roll")
        waits.append(time.perf_counter() - began)
        if "Roll" in board.buttons:
            self.idle.append((user, board))
            return
        self.finished += 1
        if replaces:
            self.idle.append(await self._open())
        else:
            self._empty_seats += 1

    async def _open(self):
        discord = self.discord
        user = discord.user("player")
        header = (
            await discord.slash(user, "daisy solo", level="easy", target=self._target)
        ).message
        # Polled, since `until` would search again at every request of every other player.
        while True:
            await asyncio.sleep(0.02)
            if (thread := discord.channels.get(header.id)) and (board := self._first(thread)):
                return user, board

    def _first(self, thread):
        """Searching all messages would stall this loop, and count as the bot's wait."""
        since = takewhile(lambda m: m.id > thread.id, reversed(self.discord.messages.values()))
        return next((each for each in since if each.channel is thread), None)
