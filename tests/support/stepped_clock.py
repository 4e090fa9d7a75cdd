"""Lets a test move the real process's clocks: the child's half, and the test's."""

import asyncio
import json
import os
import time
from datetime import UTC, datetime, timedelta

PORT_VARIABLE = "LOOPBACK_CLOCK_PORT"
SKIPPED_VARIABLE = "LOOPBACK_CLOCK_SKIPPED"
# Short of what the ticker takes for a stall.
_STEP = 5


def install(port):
    """In the child: stop the wall clock, and tick only when the test says so."""
    from bot import ticker
    from bot.model.people import Platform

    skipped = float(os.environ.get(SKIPPED_VARIABLE, 0))
    wall = datetime.now(UTC) + timedelta(seconds=skipped)

    async def settle(house, sequence):
        adapter = house._adapters.get(Platform.DISCORD)
        while adapter and adapter.uptime():
            if adapter.shards[0]._parent.ws.sequence >= sequence:
                break
            await asyncio.sleep(0.001)
        while handlers := [each for each in asyncio.all_tasks() if _is_handler(each)]:
            await asyncio.wait(handlers)
        await house.idle()

    async def run(self):
        nonlocal wall, skipped
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        while line := await reader.readline():
            seconds, wall_seconds, offset, sequence = json.loads(line)
            await settle(self._house, sequence)
            wall, skipped = wall + timedelta(seconds=wall_seconds + offset), skipped + seconds
            # However long the test took between two steps, that was no stall of the bot's.
            self._last_seconds = ticker.monotonic() - seconds
            if seconds > _STEP:
                self._last_tick, self._last_seconds = wall, ticker.monotonic()
            await self.tick()
            if self._house.beacon:
                await self._house.beacon.idle()
            await self._house.idle()
            writer.write(b"\n")

    ticker.wall_clock = lambda: wall
    ticker.monotonic = lambda: time.monotonic() + skipped
    ticker.Ticker.run = run


def _is_handler(task):
    return task.get_name().startswith(("discord.py: on_", "CommandTree"))


class SteppedClock:
    """In the test: moves the loopback Discord's time and the bot's together."""

    def __init__(self, discord):
        self._discord = discord
        self._children = asyncio.Queue()
        self._elapsed = 0
        self.skipped = 0

    async def __aenter__(self):
        self._server = await asyncio.start_server(
            lambda *streams: self._children.put_nowait(streams), "127.0.0.1"
        )
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()

    async def attach(self):
        """Take over the clock of a process that has just started."""
        self._reader, self._writer = await self._children.get()
        await self._send(0, 0, self._elapsed)

    async def wait(self, seconds=0):
        """Let time pass, and return once the bot has done all that it can."""
        for step in [_STEP] * int(seconds // _STEP) + [seconds % _STEP]:
            self._discord.advance(step)
            self._elapsed += step
            await self._send(step, step)

    async def skip(self, seconds, *, is_bot_running=True):
        """Let any time pass in one tick, which a running bot does not take for a stall."""
        self._discord.advance(seconds)
        self.skipped += seconds
        if is_bot_running:
            await self._send(seconds, seconds)

    async def set_back(self, seconds):
        await self._send(0, -seconds)

    async def _send(self, seconds, wall_seconds, offset=0):
        step = [seconds, wall_seconds, offset, self._discord.gateway.sequence]
        self._writer.write(f"{json.dumps(step)}\n".encode())
        assert await asyncio.wait_for(self._reader.readline(), 60), "the bot has exited"
