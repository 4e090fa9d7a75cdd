"""What falls due: players' clocks, and scheduled jobs."""

from datetime import datetime, timedelta

from bot.model.deadlines import Deadline, DeadlineKind, Uptime
from bot.model.people import Platform
from bot.store.table import Table, from_millis, to_millis

# Heartbeats come a second apart, so a longer gap is an outage that is yet to be given back.
_BETWEEN_BEATS_MS = 2000


class Deadlines(Table):
    async def set(
        self, deadline: Deadline, platform: Platform, allowance: timedelta, prompt_id: int
    ) -> None:
        await self._write(
            "INSERT OR REPLACE INTO deadlines VALUES (?, ?, ?, ?, ?, ?, NULL)",
            deadline.subject,
            deadline.alarm,
            platform,
            deadline.move,
            allowance,
            prompt_id,
        )

    async def clear(self, subject: str) -> None:
        await self._write("DELETE FROM deadlines WHERE subject = ?", subject)

    async def take(self, deadline: Deadline) -> bool:
        """Remove a deadline, and say whether it still stood."""
        return await self._changes(
            "DELETE FROM deadlines WHERE subject = ? AND alarm = ? AND move = ?",
            deadline.subject,
            deadline.alarm,
            deadline.move,
        )

    async def due(self, platform: Platform, by: datetime, limit: int) -> list[Deadline]:
        rows = await self._run(
            "SELECT subject, alarm, move FROM deadlines WHERE platform = ? AND due_at <= ?"
            " ORDER BY due_at LIMIT ?",
            platform,
            by,
            limit,
        )
        return [Deadline(subject, DeadlineKind(alarm), move) for subject, alarm, move in rows]

    async def subjects(self, platform: Platform) -> list[str]:
        """Return the matches whose clocks are running, the one with most time left first."""
        return await self._column(
            "SELECT subject FROM deadlines WHERE platform = ? AND due_at IS NOT NULL"
            " GROUP BY subject ORDER BY min(due_at) DESC",
            platform,
        )

    async def is_running(self, subject: str) -> bool:
        return await self._any(
            "SELECT 1 FROM deadlines WHERE subject = ? AND due_at IS NOT NULL", subject
        )

    async def time_left(self, subject: str, now: datetime) -> timedelta | None:
        """Return what a move's clock has left, or None if it has none."""
        row = await self._one(
            "SELECT allowance, due_at, beat_at FROM deadlines LEFT JOIN heartbeats USING (platform)"
            " WHERE subject = ? AND alarm = ?",
            subject,
            DeadlineKind.EXPIRY,
        )
        if row is None:
            return None
        left, due_at, beat_at = row
        if due_at is not None:
            at, started = to_millis(now), due_at - left
            vouched = [started] if beat_at is None else [started, beat_at]
            if not any(0 <= at - each <= _BETWEEN_BEATS_MS for each in vouched):
                at = vouched[-1]
            left = max(0, min(left, due_at - at))
        return timedelta(milliseconds=left)

    async def pause(self, subject: str, prompt_id: int) -> None:
        """Stop a match's clocks at the last heartbeat, until that entry leaves the outbox."""
        await self._write(
            "UPDATE deadlines SET prompt_id = ?, due_at = NULL,"
            " allowance = max(0, min(allowance, due_at - beat_at)) FROM heartbeats"
            " WHERE subject = ? AND heartbeats.platform = deadlines.platform",
            prompt_id,
            subject,
        )

    async def waiting_for(self, prompt_id: int) -> dict[Deadline, timedelta]:
        """Return the clocks that start with an entry, and what each has left."""
        rows = await self._run(
            "SELECT subject, alarm, move, allowance FROM deadlines"
            " WHERE prompt_id = ? AND due_at IS NULL",
            prompt_id,
        )
        return {
            Deadline(subject, DeadlineKind(alarm), move): timedelta(milliseconds=left)
            for subject, alarm, move, left in rows
        }

    async def set_back(self, platform: Platform, last_beat: datetime, now: datetime) -> None:
        """Follow a wall clock that was set back. A clock that has only just started needs not."""
        await self._write(
            "UPDATE deadlines SET due_at = due_at - ?2 + ?3"
            " WHERE platform = ?1 AND due_at - allowance NOT BETWEEN ?3 - 2000 AND ?3",
            platform,
            last_beat,
            now,
        )
        await self._write("UPDATE heartbeats SET beat_at = ? WHERE platform = ?", now, platform)

    async def last_beat(self, platform: Platform) -> datetime | None:
        row = await self._one("SELECT beat_at FROM heartbeats WHERE platform = ?", platform)
        return from_millis(row[0]) if row else None

    async def beat(self, platform: Platform, uptime: Uptime) -> None:
        """Record a heartbeat, and give back any time that the platform was down before it."""
        last, since = await self.last_beat(platform), uptime.since
        if last and to_millis(since) > to_millis(last):
            # A clock that started during the outage gets back only its part of it.
            await self._write(
                "UPDATE deadlines SET due_at = due_at + ?2 - max(?3, due_at - allowance)"
                " WHERE platform = ?1 AND due_at - allowance < ?2",
                platform,
                since,
                last,
            )
        await self._write(
            "INSERT OR REPLACE INTO heartbeats VALUES (?, ?)", platform, max(since, uptime.through)
        )


class ScheduledJobs(Table):
    """Times on the wall clock. Unlike deadlines, they are not moved by downtime."""

    async def set(
        self, subject: str, platform: Platform, at: datetime, *, unless_set: bool = False
    ) -> None:
        await self._write(
            f"INSERT OR {'IGNORE' if unless_set else 'REPLACE'} INTO appointments VALUES (?, ?, ?)",
            subject,
            platform,
            at,
        )

    async def clear(self, subject: str) -> None:
        await self._write("DELETE FROM appointments WHERE subject = ?", subject)

    async def due(self, platform: Platform, by: datetime, limit: int) -> list[str]:
        """The house's own are kept whichever platform is up."""
        return await self._column(
            "SELECT subject FROM appointments WHERE platform IN (?, 'house') AND due_at <= ?"
            " ORDER BY due_at LIMIT ?",
            platform,
            by,
            limit,
        )

    async def take(self, subject: str, by: datetime) -> bool:
        return await self._changes(
            "DELETE FROM appointments WHERE subject = ? AND due_at <= ?", subject, by
        )
