"""How long players think. They are never late, unless downtime is counted against them."""

import asyncio

CLOCK_SECONDS = 20
NUDGE_SECONDS = 4
_DAWDLE_SECONDS = 6
_DAWDLERS = 0.04
_STEP = 0.1


class Pace:
    def __init__(self, chance):
        self._chance = chance
        self.is_bot_up = False
        self.is_closing = False
        """Whether to finish what is under way and begin nothing more."""

    async def think(self):
        """Now and then use a third of the clock, which with downtime is often all of it."""
        await self.unless_closing(_DAWDLE_SECONDS if self._chance.random() < _DAWDLERS else 0)

    async def unless_closing(self, seconds):
        """Wait until the bot has been up for so long, or the soak is closing."""
        left = seconds
        while left > 0 and not self.is_closing:
            await asyncio.sleep(_STEP)
            left -= _STEP * self.is_bot_up

    async def uptime(self, seconds):
        """Wait until the bot has been up for so long."""
        while seconds > 0:
            await asyncio.sleep(_STEP)
            seconds -= _STEP * self.is_bot_up
