"""Starts what waits for a round of the beacon, or calls it off. No other salt is ever tried."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from functools import partial

from bot.games.pledge import Salt
from bot.house.matches import lifecycle
from bot.house.transaction import Step
from bot.house.war import games as war_games
from bot.model.beacon_waits import BEACON_WAIT_SECONDS, BeaconWait
from bot.model.ports import Beacon

# A mirror usually answers sooner, and then the start need not wait for the next tick.
_SECONDS_FOR_AN_ANSWER = 0.3


class BeaconWatch:
    """One platform's waits. Their time is counted afresh after a restart or an outage."""

    def __init__(self, monotonic: Callable[[], float]) -> None:
        self._monotonic = monotonic
        self._up_since: datetime | None = None
        self._waiting_since: dict[str, float] = {}

    async def due(
        self, waits: list[BeaconWait], beacon: Beacon | None, up_since: datetime, most: int
    ) -> dict[str, Step]:
        """Return what is to be done now, by subject."""
        if beacon and None in [beacon.ask(wait.round) for wait in waits]:
            with suppress(TimeoutError):
                await asyncio.wait_for(beacon.idle(), _SECONDS_FOR_AN_ANSWER)
        now = self._monotonic()
        earlier = self._waiting_since if up_since == self._up_since else {}
        self._up_since, self._waiting_since = up_since, {}
        steps: dict[str, Step] = {}
        for wait in waits:
            given = beacon.ask(wait.round) if beacon else None
            since = earlier.get(wait.subject, now)
            if len(steps) < most and (given or now - since >= BEACON_WAIT_SECONDS):
                end_wait = war_games.end_wait if wait.account_id else lifecycle.end_wait
                salt = Salt.of_beacon(given) if given else None
                steps[wait.subject] = partial(end_wait, wait=wait, salt=salt)
            else:
                self._waiting_since[wait.subject] = since
        return steps
