"""Keeps one person from using up what everyone shares. It is in memory, so refusing is free."""

from datetime import datetime, timedelta

from bot.model.ports import Clock

_SWEEP_ABOVE = 10_000


class Floodgate:
    """A leaky bucket for each person, kept as the time at which it will be empty."""

    def __init__(self, clock: Clock, interval: timedelta, burst: int) -> None:
        self._clock = clock
        self._interval = interval
        self._burst = burst
        self._empty_at: dict[str, datetime] = {}
        self._sweep_above = _SWEEP_ABOVE

    def admits(self, person: str, cost: int = 1) -> bool:
        now = self._clock()
        empty_at = max(self._empty_at.get(person, now), now) + cost * self._interval
        if empty_at - now > self._burst * self._interval:
            return False
        self._empty_at[person] = empty_at
        if len(self._empty_at) > self._sweep_above:
            self._empty_at = {each: at for each, at in self._empty_at.items() if at > now}
            self._sweep_above = max(_SWEEP_ABOVE, 2 * len(self._empty_at))
        return True

    def is_busy(self, person: str) -> bool:
        """Say whether someone has used enough of their burst that others should go first."""
        now = self._clock()
        return self._empty_at.get(person, now) - now > self._burst * self._interval / 5
