"""Decides which live matches to read again, within the PDS's request limit."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.model.match import Phase

THREADS_PER_SWEEP = 2
_HIDDEN_PER_SWEEP = 3
# In polls. An answer to a challenge often notifies nobody, whereas a move nearly always does.
_SOONEST = {Phase.CHALLENGE: 1}
_SOONEST_OTHERWISE = 10
_LATEST = timedelta(minutes=5)
_SHARE_OF_IDLE_TIME = 0.1


@dataclass(slots=True)
class _LastRead:
    move: int
    changed_at: datetime
    read_at: datetime


class RereadSchedule:
    def __init__(self, poll: timedelta) -> None:
        self._poll = poll
        self._watched: dict[str, _LastRead] = {}
        self._hidden: dict[str, None] = {}

    def note_hidden(self, match_id: str) -> None:
        """Have a player's repo stand in for their notifications, for the rest of a match."""
        self._hidden.setdefault(match_id)

    def due(self, live: list[tuple[str, int, Phase]], now: datetime) -> tuple[list[str], list[str]]:
        """Pick the matches most overdue for a reading, and those with hidden players in turn."""
        watched: dict[str, _LastRead] = {}
        overdue: dict[str, float] = {}
        for match_id, move, phase in live:
            known = self._watched.get(match_id)
            each = watched[match_id] = (
                known if known and known.move == move else _LastRead(move, now, now)
            )
            soonest = self._poll * _SOONEST.get(phase, _SOONEST_OTHERWISE)
            interval = max(soonest, min((now - each.changed_at) * _SHARE_OF_IDLE_TIME, _LATEST))
            if (lateness := abs(now - each.read_at) / interval) >= 1:
                overdue[match_id] = lateness
        self._watched = watched
        picked = sorted(overdue, key=overdue.__getitem__, reverse=True)[:THREADS_PER_SWEEP]
        for match_id in picked:
            watched[match_id].read_at = now
        hidden = [each for each in self._hidden if each in watched]
        first, rest = hidden[:_HIDDEN_PER_SWEEP], hidden[_HIDDEN_PER_SWEEP:]
        self._hidden = dict.fromkeys(rest + first)
        return picked, first
