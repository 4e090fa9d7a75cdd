from datetime import date, datetime, time, timedelta

from bot.model.daily import Day, close_of
from bot.model.people import Platform
from bot.store.table import Table, from_millis


class Days(Table):
    """The days, and which of them a streak may miss."""

    async def save(self, day: Day) -> None:
        await self._write(
            "INSERT INTO daily_days VALUES (?1, ?2, ?3, ?4) ON CONFLICT (number)"
            " DO UPDATE SET closes_at = ?2, round = ?3, signature = ?4",
            day.number,
            day.closes_at,
            day.round,
            day.signature,
        )

    async def get(self, number: int) -> Day | None:
        return await self._first("number = ?", number)

    async def on(self, day: date) -> Day | None:
        midnight = close_of(day, time())
        return await self._first("closes_at - ? BETWEEN 0 AND ? - 1", midnight, timedelta(days=1))

    async def latest(self) -> Day | None:
        return await self._first("1 ORDER BY number DESC")

    async def last_settled(self) -> Day | None:
        return await self._first("signature IS NOT NULL ORDER BY number DESC")

    async def first_unsettled(self) -> Day | None:
        return await self._first("signature IS NULL ORDER BY number")

    async def all(self) -> list[Day]:
        return await self._days("1 ORDER BY number")

    async def last_beat(self, platform: Platform) -> datetime | None:
        row = await self._one("SELECT beat_at FROM daily_heartbeats WHERE platform = ?", platform)
        return from_millis(row[0]) if row else None

    async def beat(self, platform: Platform, at: datetime) -> None:
        await self._write("INSERT OR REPLACE INTO daily_heartbeats VALUES (?, ?)", platform, at)

    async def excuse(self, platform: Platform, after: datetime, through: datetime) -> None:
        """Let streaks on a platform miss the days that close between two times."""
        await self._write(
            "INSERT OR IGNORE INTO daily_excused"
            " SELECT ?, number FROM daily_days WHERE closes_at > ? AND closes_at <= ?",
            platform,
            after,
            through,
        )

    async def last_required(self, platform: Platform, through: int) -> int:
        """Return the last day up to `through` that could be entered there throughout, or 0."""
        row = await self._one(
            "SELECT number FROM daily_days JOIN daily_heartbeats ON platform = ?1"
            " WHERE number <= ?2 AND closes_at <= beat_at"
            " AND NOT EXISTS (SELECT 1 FROM daily_excused WHERE platform = ?1 AND day = number)"
            " ORDER BY number DESC LIMIT 1",
            platform,
            through,
        )
        return row[0] if row else 0

    async def _first(self, where: str, *parameters: object) -> Day | None:
        return next(iter(await self._days(f"{where} LIMIT 1", *parameters)), None)

    async def _days(self, where: str, *parameters: object) -> list[Day]:
        rows = await self._run(f"SELECT * FROM daily_days WHERE {where}", *parameters)
        return [Day(number, from_millis(at), *dice) for number, at, *dice in rows]
