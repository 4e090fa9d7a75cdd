"""The AppView falls behind, now for a moment and now for longer than any clock."""

import asyncio
from itertools import cycle

from tests.soak.pace import CLOCK_SECONDS, NUDGE_SECONDS

# In seconds of the bot's uptime, since no clock runs without it.
_LAGS = {
    "past a reminder": NUDGE_SECONDS + 2,
    "past a whole clock": CLOCK_SECONDS + 5,
    "for a moment": 1,
}


async def lag(network, pace, chance, tally, after):
    """Even a short soak has one lag, which begins `after` an event."""
    await after.wait()
    for name, seconds in cycle(_LAGS.items()):
        tally[f"Bluesky: lag {name}"] += 1
        await asyncio.to_thread(network.stall)
        try:
            await pace.uptime(seconds)
        finally:
            await asyncio.to_thread(network.resume)
        await pace.unless_closing(chance.uniform(20, 60))
        if pace.is_closing:
            return
