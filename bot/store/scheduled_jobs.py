from datetime import datetime

from bot.model.people import Platform
from bot.store.table import Table, to_millis


class ScheduledJobs(Table):
    """Times on the wall clock. Unlike deadlines, they are not moved by downtime."""

    async def set(
        self, subject: str, platform: Platform, at: datetime, *, unless_set: bool = False
    ) -> None:
        await self._write(
            f"INSERT OR {'IGNORE' if unless_set else 'REPLACE'} INTO appointments VALUES (?, ?, ?)",
            subject,
            platform,
            to_millis(at),
        )

    async def clear(self, subject: str) -> None:
        await self._write("DELETE FROM appointments WHERE subject = ?", subject)

    async def due(self, platform: Platform, by: datetime, limit: int) -> list[str]:
        """The house's own are kept whichever platform is up."""
        rows = await self._run(
            "SELECT subject FROM appointments WHERE platform IN (?, 'house') AND due_at <= ?"
            " ORDER BY due_at LIMIT ?",
            platform,
            to_millis(by),
            limit,
        )
        return [subject for (subject,) in rows]

    async def take(self, subject: str, by: datetime) -> bool:
        row = await self._one(
            "DELETE FROM appointments WHERE subject = ? AND due_at <= ? RETURNING 1",
            subject,
            to_millis(by),
        )
        return row is not None
