from datetime import datetime

from pydantic import TypeAdapter

from bot.model.notices import Notice, Parcel
from bot.model.people import Platform
from bot.store.table import Table, to_millis

_NOTICE = TypeAdapter(Notice)


class Outbox(Table):
    async def add(
        self,
        notice: Notice,
        *,
        lane: str,
        now: datetime,
        not_before: datetime,
        outdated_by: str | None = None,
    ) -> int:
        [(parcel_id,)] = await self._run(
            "INSERT INTO outbox (platform, lane, outdated_by, notice, queued_at, not_before)"
            " VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
            notice.place.platform,
            lane,
            outdated_by,
            _NOTICE.dump_json(notice).decode(),
            to_millis(now),
            to_millis(not_before),
        )
        return int(parcel_id)

    async def drop_outdated(self, subject: str) -> None:
        await self._run("DELETE FROM outbox WHERE outdated_by = ?", subject)

    async def ready(self, platform: Platform, now: datetime, limit: int) -> list[Parcel]:
        """Return the first parcel of each lane whose time has come, oldest first."""
        rows = await self._run(
            "SELECT id, lane, notice, attempts FROM outbox WHERE not_before <= ?2 AND id IN"
            " (SELECT min(id) FROM outbox WHERE platform = ?1 GROUP BY lane) ORDER BY id LIMIT ?3",
            platform,
            to_millis(now),
            limit,
        )
        return [
            Parcel(parcel_id, lane, _NOTICE.validate_json(notice), attempts)
            for parcel_id, lane, notice, attempts in rows
        ]

    async def release(self, parcel_id: int) -> None:
        await self._run("UPDATE outbox SET not_before = 0 WHERE id = ?", parcel_id)

    async def retry(self, parcel_id: int, at: datetime) -> None:
        await self._run(
            "UPDATE outbox SET not_before = ?, attempts = attempts + 1 WHERE id = ?",
            to_millis(at),
            parcel_id,
        )

    async def settle(self, parcel_id: int, now: datetime) -> None:
        """Take a parcel out, and start the clocks that waited for it."""
        await self._run("DELETE FROM outbox WHERE id = ?", parcel_id)
        await self._run(
            "UPDATE deadlines SET due_at = ? + allowance WHERE prompt_id = ? AND due_at IS NULL",
            to_millis(now),
            parcel_id,
        )

    async def depth(self) -> int:
        [(count,)] = await self._run("SELECT count(*) FROM outbox")
        return int(count)
