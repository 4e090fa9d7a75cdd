from datetime import datetime

from bot.model.people import Platform
from bot.store.table import Table, hashed


class Events(Table):
    """The clicks and posts already handled, and counts of them."""

    async def claim(self, platform: Platform, event_id: str, forget_at: datetime) -> bool:
        """Note an event, and say whether it is new."""
        return await self._changes(
            "INSERT INTO events VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
            platform,
            hashed(event_id),
            forget_at,
        )

    async def unseen(self, platform: Platform, event_ids: list[str]) -> set[str]:
        unseen = {hashed(event_id): event_id for event_id in event_ids}
        seen = await self._column(
            f"SELECT id FROM events WHERE platform = ? AND id IN ({', '.join('?' * len(unseen))})",
            platform,
            *unseen,
        )
        return {unseen[each] for each in unseen.keys() - seen}

    async def tally(self, key: str, forget_at: datetime) -> int:
        """Count one more, and return the count. Only the first of a run sets when it ends."""
        count = await self._value(
            "INSERT INTO tallies VALUES (?, 1, ?)"
            " ON CONFLICT DO UPDATE SET count = count + 1 RETURNING count",
            hashed(key),
            forget_at,
        )
        return int(count)

    async def tallied(self, key: str) -> int:
        row = await self._one("SELECT count FROM tallies WHERE key_hash = ?", hashed(key))
        return int(row[0]) if row else 0

    async def reset_tally(self, key: str) -> None:
        await self._write("DELETE FROM tallies WHERE key_hash = ?", hashed(key))

    async def forget_old(self, now: datetime) -> None:
        await self._write("DELETE FROM events WHERE forget_at <= ?", now)
        await self._write("DELETE FROM tallies WHERE forget_at <= ?", now)
