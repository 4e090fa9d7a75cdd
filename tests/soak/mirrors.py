"""The beacon's two mirrors: one always lies, and the other is down, silent or late now and then."""

from contextlib import asynccontextmanager
from itertools import cycle

from tests.support.beacon import LIES, BeaconServer

_OUTAGES = {"down": ("is_down", True), "late": ("late_seconds", 9), "silent": ("is_hanging", True)}


class Mirrors:
    def __init__(self, liar, honest, pace, chance, tally):
        self._liar, self._honest = liar, honest
        self._pace = pace
        self._chance = chance
        self._tally = tally
        self._lies = cycle(LIES)
        liar.lie = next(self._lies)

    @property
    def variables(self):
        """Each run asks the liar first."""
        return self._honest.variables | {"beacon__urls": f"{self._liar.url},{self._honest.url}"}

    async def fail(self):
        """No outage lasts the minute after which a match is rightly called off."""
        for name, (field, value) in cycle(_OUTAGES.items()):
            await self._pace.unless_closing(self._chance.uniform(8, 40))
            if self._pace.is_closing:
                return
            self._liar.lie, asked = next(self._lies), len(self._honest.asked)
            setattr(self._honest, field, value)
            await self._pace.unless_closing(self._chance.uniform(4, 10))
            setattr(self._honest, field, False)
            self._tally[f"Beacon: requests while {name}"] += len(self._honest.asked) - asked

    def count_lies(self):
        self._tally["Beacon: requests to the liar"] = len(self._liar.asked)


@asynccontextmanager
async def open_mirrors(pace, chance, tally):
    async with BeaconServer() as liar, BeaconServer() as honest:
        yield Mirrors(liar, honest, pace, chance, tally)
