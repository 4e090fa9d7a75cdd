from datetime import datetime, timedelta

from bot.model.deadlines import Alarm, Deadline, Uptime
from bot.model.people import Platform
from bot.store.table import Table, from_millis, to_millis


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
            to_millis(allowance),
            prompt_id,
        )

    async def clear(self, subject: str) -> None:
        await self._write("DELETE FROM deadlines WHERE subject = ?", subject)

    async def take(self, deadline: Deadline) -> bool:
        """Remove a deadline, and say whether it still stood."""
        row = await self._one(
            "DELETE FROM deadlines WHERE subject = ? AND alarm = ? AND move = ? RETURNING 1",
            deadline.subject,
            deadline.alarm,
            deadline.move,
        )
        return row is not None

    async def due(self, platform: Platform, by: datetime, limit: int) -> list[Deadline]:
        rows = await self._run(
            "SELECT subject, alarm, move, due_at FROM deadlines WHERE platform = ? AND due_at <= ?"
            " ORDER BY due_at LIMIT ?",
            platform,
            to_millis(by),
            limit,
        )
        return [
            Deadline(subject, Alarm(alarm), move, from_millis(at))
            for subject, alarm, move, at in rows
        ]

    async def last_beat(self, platform: Platform) -> datetime | None:
        row = await self._one("SELECT beat_at FROM heartbeats WHERE platform = ?", platform)
        return from_millis(row[0]) if row else None

    async def beat(self, platform: Platform, uptime: Uptime) -> None:
        """Record a heartbeat, and give back any time that the platform was down before it."""
        last = await self._one("SELECT beat_at FROM heartbeats WHERE platform = ?", platform)
        since = to_millis(uptime.since)
        if last and since > last[0]:
            # A clock that started during the outage gets back only its part of it.
            await self._write(
                "UPDATE deadlines SET due_at = due_at + ?2 - max(?3, due_at - allowance)"
                " WHERE platform = ?1 AND due_at - allowance < ?2",
                platform,
                since,
                last[0],
            )
        await self._write(
            "INSERT OR REPLACE INTO heartbeats VALUES (?, ?)",
            platform,
            max(since, to_millis(uptime.through)),
        )
