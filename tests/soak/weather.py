"""Faults at random, on every request to either platform."""

import asyncio
import math
from dataclasses import dataclass

from tests.support.discord_faults import error, rate_limit

_FAULTY_WRITES, _FAULTY_READS = 0.1, 0.02
_DISCORD_STALL_SECONDS = 2


@dataclass(frozen=True)
class Fault:
    name: str
    status: int | None
    """None is no answer at all."""
    lands: bool = False


_FAULTS = (
    Fault("429", 429),
    Fault("5xx", 500),
    Fault("5xx", 503),
    Fault("5xx after landing", 502, lands=True),
    Fault("5xx after landing", 503, lands=True),
    Fault("time-out", None),
    Fault("time-out after landing", None, lands=True),
)


class Weather:
    def __init__(self, chance, tally):
        self._chance = chance
        self._tally = tally
        self.is_foul = False
        self.writing = asyncio.Event()
        """Set whenever the bot begins a write."""

    def draw(self, platform, method):
        """Return the fault that a request meets, if any."""
        if is_write := method != "GET":
            self.writing.set()
        odds = _FAULTY_WRITES if is_write else _FAULTY_READS
        if not self.is_foul or self._chance.random() >= odds:
            return None
        fault = self._chance.choice(_FAULTS)
        self._tally[f"{platform}: {fault.name}"] += 1
        return fault

    def settle_over(self, discord):
        for method in ("GET", "POST", "PUT", "PATCH", "DELETE"):
            discord.inject(self._on_discord(method), method, "", times=math.inf)

    def _on_discord(self, method):
        async def serve(apply):
            if (fault := self.draw("Discord", method)) is None:
                return apply()
            if fault.lands:
                apply()
            if fault.status is None:
                # discord.py would wait five minutes, so the connection is cut for it.
                return await asyncio.sleep(_DISCORD_STALL_SECONDS)
            return await (rate_limit(0.3) if fault.status == 429 else error(fault.status))(apply)

        return serve
