"""Keeps one person from using up what everyone shares. It is in memory, so refusing is free."""

from collections.abc import Callable

_SWEEP_ABOVE = 10_000


class RateLimiter:
    """A leaky bucket for each person, kept as the time at which it will be empty."""

    def __init__(self, monotonic: Callable[[], float], seconds_each: float, burst: int) -> None:
        self._monotonic = monotonic
        self._seconds_each = seconds_each
        self._burst = burst
        self._empty_at: dict[str, float] = {}
        self._sweep_above = _SWEEP_ABOVE

    def admits(self, person: str, cost: int = 1) -> bool:
        now = self._now()
        empty_at = max(self._empty_at.get(person, now), now) + cost
        if round(empty_at - now, 3) > self._burst:
            return False
        self._empty_at[person] = empty_at
        if len(self._empty_at) > self._sweep_above:
            self._empty_at = {each: at for each, at in self._empty_at.items() if at > now}
            self._sweep_above = max(_SWEEP_ABOVE, 2 * len(self._empty_at))
        return True

    def is_busy(self, person: str) -> bool:
        """Say whether someone has used enough of their burst that others should go first."""
        now = self._now()
        return self._empty_at.get(person, now) - now > self._burst / 5

    def _now(self) -> float:
        """Time is counted in the units that one press or post takes to leak away."""
        return self._monotonic() / self._seconds_each
