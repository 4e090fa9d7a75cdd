from datetime import datetime

from pydantic import TypeAdapter

from bot.model.notices import Notice, Parcel
from bot.model.people import Person, Platform
from bot.store.table import Table, from_millis, to_millis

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
        gives_way: bool = False,
    ) -> int:
        [(parcel_id,)] = await self._run(
            "INSERT INTO outbox (platform, lane, outdated_by, notice, queued_at, not_before,"
            " gives_way) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
            notice.place.platform,
            lane,
            outdated_by,
            _NOTICE.dump_json(notice).decode(),
            to_millis(now),
            to_millis(not_before),
            gives_way,
        )
        return int(parcel_id)

    async def drop_outdated(self, subject: str) -> None:
        await self._write("DELETE FROM outbox WHERE outdated_by = ?", subject)

    async def drop_naming(self, person: Person) -> None:
        await self._write("DELETE FROM outbox WHERE instr(notice, ?)", f'"key":"{person.key}"')

    async def ready(self, platform: Platform, now: datetime, limit: int) -> list[Parcel]:
        """Return the first parcel of each lane whose time has come, oldest first."""
        return await self._parcels(
            "not_before <= ?2 AND id IN"
            " (SELECT min(id) FROM outbox WHERE platform = ?1 GROUP BY lane)"
            " ORDER BY gives_way, id LIMIT ?3",
            platform,
            to_millis(now),
            limit,
        )

    async def in_lane(self, platform: Platform, lane: str, limit: int) -> list[Parcel]:
        return await self._parcels(
            "platform = ? AND lane = ? ORDER BY id LIMIT ?", platform, lane, limit
        )

    async def keep_draft(self, parcel_id: int, draft: str | None) -> bool:
        """Store what will be sent, and say whether the parcel is still wanted."""
        row = await self._one(
            "UPDATE outbox SET draft = ? WHERE id = ? RETURNING 1", draft, parcel_id
        )
        return row is not None

    async def release(self, parcel_id: int) -> None:
        await self._write("UPDATE outbox SET not_before = 0 WHERE id = ?", parcel_id)

    async def retry(self, parcel_id: int, at: datetime) -> None:
        await self._write(
            "UPDATE outbox SET not_before = ?, attempts = attempts + 1 WHERE id = ?",
            to_millis(at),
            parcel_id,
        )

    async def settle(self, parcel_id: int, now: datetime) -> None:
        """Take a parcel out, and start the clocks that waited for it."""
        await self._write("DELETE FROM outbox WHERE id = ?", parcel_id)
        await self._write(
            "UPDATE deadlines SET due_at = ? + allowance WHERE prompt_id = ? AND due_at IS NULL",
            to_millis(now),
            parcel_id,
        )

    async def backlog(self) -> tuple[int, datetime | None]:
        """Return how many parcels wait, and since when the oldest has."""
        [(count, oldest)] = await self._run("SELECT count(*), min(queued_at) FROM outbox")
        return count, from_millis(oldest) if count else None

    async def _parcels(self, where: str, *parameters: object) -> list[Parcel]:
        rows = await self._run(
            f"SELECT id, lane, notice, attempts, queued_at, draft FROM outbox WHERE {where}",
            *parameters,
        )
        return [
            Parcel(number, lane, _NOTICE.validate_json(notice), tries, from_millis(at), draft)
            for number, lane, notice, tries, at, draft in rows
        ]
