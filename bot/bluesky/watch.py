"""Decides which live threads to read again, within the PDS's request limit."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.model.match import Phase

THREADS_PER_SWEEP = 2
# In polls. An answer to a challenge often notifies nobody, whereas a move nearly always does.
_SOONEST = {Phase.CHALLENGE: 1}
_SOONEST_OTHERWISE = 10
_LATEST = timedelta(minutes=5)
_SHARE_OF_IDLE_TIME = 0.1


@dataclass(slots=True)
class _Watched:
    move: int
    changed_at: datetime
    read_at: datetime


class Watch:
    def __init__(self, poll: timedelta) -> None:
        self._poll = poll
        self._watched: dict[str, _Watched] = {}

    def due(self, live: list[tuple[str, int, Phase]], now: datetime) -> list[str]:
        """Pick the matches most overdue for a reading, and count them as read."""
        watched: dict[str, _Watched] = {}
        overdue: dict[str, float] = {}
        for match_id, move, phase in live:
            known = self._watched.get(match_id)
            each = watched[match_id] = (
                known if known and known.move == move else _Watched(move, now, now)
            )
            soonest = self._poll * _SOONEST.get(phase, _SOONEST_OTHERWISE)
            interval = max(soonest, min((now - each.changed_at) * _SHARE_OF_IDLE_TIME, _LATEST))
            if (lateness := (now - each.read_at) / interval) >= 1:
                overdue[match_id] = lateness
        self._watched = watched
        picked = sorted(overdue, key=overdue.__getitem__, reverse=True)[:THREADS_PER_SWEEP]
        for match_id in picked:
            watched[match_id].read_at = now
        return picked
