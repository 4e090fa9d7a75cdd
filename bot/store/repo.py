from collections.abc import Iterable
from datetime import datetime, timedelta

from bot.store.table import Table, to_millis

_MINUTE = 60_000
_KEPT = timedelta(days=2)


class Repo(Table):
    """What the bot has written to its Bluesky repo, and what that has cost."""

    async def note(self, uri: str, uids: Iterable[str]) -> None:
        for uid in uids:
            await self._write("INSERT OR IGNORE INTO publications VALUES (?, ?)", uid, uri)

    async def is_noted(self, uri: str, uid: str) -> bool:
        return await self._any("SELECT 1 FROM publications WHERE ref = ? AND uri = ?", uid, uri)

    async def take_naming(self, uid: str) -> list[str]:
        return await self._column("DELETE FROM publications WHERE ref = ? RETURNING uri", uid)

    async def spend(self, now: datetime, points: int, blobs: int) -> None:
        await self._write(
            "INSERT INTO spending VALUES (?, ?, ?) ON CONFLICT DO UPDATE"
            " SET points = points + excluded.points, blobs = blobs + excluded.blobs",
            to_millis(now) // _MINUTE,
            points,
            blobs,
        )
        await self._write(
            "DELETE FROM spending WHERE minute < ?", to_millis(now - _KEPT) // _MINUTE
        )

    async def points_spent(self, now: datetime) -> tuple[int, int]:
        """Return the points of the last hour, and of the last day."""
        hour, day = [await self.spent(now - timedelta(hours=hours)) for hours in (1, 24)]
        return hour[0], day[0]

    async def spent(self, since: datetime) -> tuple[int, int]:
        """Return points and blobs, counting the whole of the first minute."""
        [(points, blobs)] = await self._run(
            "SELECT total(points), total(blobs) FROM spending WHERE minute >= ?",
            to_millis(since) // _MINUTE,
        )
        return int(points), int(blobs)
