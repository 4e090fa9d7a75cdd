"""Starts the bot, and kills it at bad moments."""

import asyncio
import signal
import time
from contextlib import suppress

from bot.games.daily import ROLLED_AFTER_SECONDS
from tests.soak.pace import CLOCK_SECONDS

_IN_START_UP = 0.15
_GATEWAY_DROPS = 0.12
_LONG_EVERY = 50
_COLD_EVERY = 20
_READY_SECONDS = 90


class Reaper:
    def __init__(self, host, settings, weather, pace, chance, tally, closes_at):
        self._host = host
        self._settings = settings
        self._weather = weather
        self._pace = pace
        self._chance = chance
        self._tally = tally
        self._closes_at = closes_at
        self._process = None
        self._start_up_seconds = 0
        self.logs = []
        self.mishaps = []

    async def start(self):
        began = time.monotonic()
        process = await self._launch()
        while process.is_running and process.output.count(" is ready") < 2:
            if time.monotonic() - began > _READY_SECONDS:
                self.mishaps.append(f"run {len(self.logs)} was not ready in {_READY_SECONDS} s")
                break
            self._pace.is_bot_up = " is ready" in process.output
            await asyncio.sleep(0.05)
        self._pace.is_bot_up = True
        self._start_up_seconds = time.monotonic() - began

    async def reap(self, kills):
        """Leave the bot running. Even a short soak has a gateway drop and a long outage."""
        for number in range(kills):
            if number and self._chance.random() < _IN_START_UP:
                await self._launch()
                await asyncio.sleep(self._chance.random() * self._start_up_seconds)
                await self._kill("in start-up")
            else:
                if number:
                    await self.start()
                await self._live(number)
                await self._kill("while busy" if await self._until_writing() else "while idle")
            if number % _LONG_EVERY == 0:
                self._tally["Outages: longer than any clock"] += 1
                await asyncio.sleep(CLOCK_SECONDS + 1)
            if number % 20 == 19:
                print(f"{number + 1} kills", flush=True)
        await self.start()

    async def stop(self):
        if status := await self._process.stop():
            self.mishaps.append(f"the last run ended with status {status}")
        self.logs.append(self._process.output)

    async def _launch(self):
        """Most runs are forked with their imports done, which would be most of a soak's time."""
        self._host.is_forked = len(self.logs) % _COLD_EVERY != _COLD_EVERY - 1
        self._process = await self._host.start("run", **self._settings)
        self._host.is_forked = True
        return self._process

    async def _live(self, number):
        if number == 0 or self._chance.random() < _GATEWAY_DROPS:
            await asyncio.sleep(self._chance.random())
            can_resume = number == 0 or self._chance.random() < 0.7
            self._tally[f"Discord: gateway drop{'' if can_resume else ' with no resume'}"] += 1
            await self._host.discord.gateway.drop(can_resume=can_resume)
            await asyncio.sleep(1)
        # A long life lets the bot's own time-outs and back-offs run their course.
        is_long = number % _LONG_EVERY == _LONG_EVERY // 2
        await asyncio.sleep(CLOCK_SECONDS if is_long else self._chance.uniform(0.3, 5))

    async def _until_writing(self):
        self._weather.writing.clear()
        delay = self._chance.uniform(0, 0.03)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._weather.writing.wait(), 1)
            await asyncio.sleep(delay)
        return self._weather.writing.is_set()

    async def _kill(self, when):
        if not self._process.is_running:
            self.mishaps.append(f"run {len(self.logs)} ended by itself")
        # Read first: what its orphaned workers say as they die is not the bot's.
        self.logs.append(self._process.output)
        await self._process.stop(signal.SIGKILL)
        self._pace.is_bot_up = False
        self._tally[f"Kills: {when}"] += 1
        if 0 < time.time() - self._closes_at < ROLLED_AFTER_SECONDS:
            self._tally["Daily: kills between the close and the dice"] += 1
        if self._chance.random() < 0.5:
            self._host.discord.rest.forget_nonces()
