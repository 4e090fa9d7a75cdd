from datetime import datetime

from bot.model.people import Platform
from bot.store.table import Table, to_millis


class Events(Table):
    """The clicks and posts already handled."""

    async def claim(self, platform: Platform, event_id: str, forget_at: datetime) -> bool:
        """Note an event, and say whether it is new."""
        row = await self._one(
            "INSERT INTO events VALUES (?, ?, ?) ON CONFLICT DO NOTHING RETURNING 1",
            platform,
            event_id,
            to_millis(forget_at),
        )
        return row is not None

    async def forget_old(self, now: datetime) -> None:
        await self._run("DELETE FROM events WHERE forget_at <= ?", to_millis(now))
