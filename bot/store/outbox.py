from datetime import datetime, timedelta

from pydantic import TypeAdapter

from bot.model.outbox import EntryHeader, Notice, OutboxEntry, Priority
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
        priority: Priority = Priority.TIMELY,
    ) -> int:
        entry_id = await self._value(
            "INSERT INTO outbox (platform, lane, outdated_by, notice, queued_at, not_before,"
            " priority, community, channel) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            notice.place.platform,
            lane,
            outdated_by,
            _NOTICE.dump_json(notice).decode(),
            to_millis(now),
            to_millis(not_before),
            priority,
            notice.place.community,
            notice.place.channel,
        )
        return int(entry_id)

    async def drop_outdated(self, subject: str) -> None:
        await self._write("DELETE FROM outbox WHERE outdated_by = ?", subject)

    async def drop_naming(self, person: Person) -> None:
        """Drop every notice that holds this person, at whatever depth its outcome has them."""
        await self._write(
            "DELETE FROM outbox WHERE EXISTS ("
            " SELECT 1 FROM json_tree(iif(json_valid(notice), notice, 'null')) WHERE (?, ?) ="
            " (json_extract(iif(type = 'object', value, NULL), '$.platform'),"
            " json_extract(iif(type = 'object', value, NULL), '$.key')))",
            person.platform,
            person.key,
        )

    async def added_after(self, entry_id: int) -> list[EntryHeader]:
        return await self._pending("id > ? ORDER BY id", entry_id)

    async def first_in(self, platform: Platform, lane: str) -> EntryHeader | None:
        found = await self._pending("platform = ? AND lane = ? ORDER BY id LIMIT 1", platform, lane)
        return next(iter(found), None)

    async def get(self, entry_id: int) -> OutboxEntry | None:
        return next(iter(await self._entries("id = ?", entry_id)), None)

    async def in_lane(self, platform: Platform, lane: str, limit: int) -> list[OutboxEntry]:
        return await self._entries(
            "platform = ? AND lane = ? ORDER BY id LIMIT ?", platform, lane, limit
        )

    async def keep_draft(self, entry_id: int, draft: str | None) -> bool:
        """Store what will be sent, and say whether the entry is still wanted."""
        return await self._any(
            "UPDATE outbox SET draft = ? WHERE id = ? RETURNING 1", draft, entry_id
        )

    async def release(self, entry_id: int) -> None:
        await self._write("UPDATE outbox SET not_before = 0 WHERE id = ?", entry_id)

    async def retry(self, entry_id: int, at: datetime) -> None:
        await self._write(
            "UPDATE outbox SET not_before = ?, attempts = attempts + 1 WHERE id = ?",
            to_millis(at),
            entry_id,
        )

    async def note_refusal(self, entry_id: int, since: datetime) -> None:
        await self._write(
            "UPDATE outbox SET refused_since = ? WHERE id = ?", to_millis(since), entry_id
        )

    async def refused_in(self, community: str) -> list[EntryHeader]:
        return await self._pending("community = ? AND refused_since IS NOT NULL", community)

    async def set_back(self, platform: Platform, step: timedelta) -> None:
        await self._write(
            "UPDATE outbox SET not_before = max(not_before - ?1, 0), queued_at = queued_at - ?1"
            " WHERE platform = ?2",
            to_millis(step),
            platform,
        )

    async def settle(self, entry_id: int, now: datetime) -> None:
        """Take an entry out, and start the clocks that waited for it."""
        await self._write("DELETE FROM outbox WHERE id = ?", entry_id)
        await self._write(
            "UPDATE deadlines SET due_at = ? + allowance WHERE prompt_id = ? AND due_at IS NULL",
            to_millis(now),
            entry_id,
        )

    async def backlog(self) -> tuple[int, datetime | None]:
        """Return how many entries wait for the platform, and since when the oldest has."""
        [(count, oldest)] = await self._run(
            "SELECT count(*), min(queued_at) FROM outbox WHERE refused_since IS NULL"
        )
        return count, from_millis(oldest) if count else None

    async def count_refused(self) -> int:
        return int(await self._value("SELECT count(*) FROM outbox WHERE refused_since IS NOT NULL"))

    async def _pending(self, where: str, *parameters: object) -> list[EntryHeader]:
        rows = await self._run(
            "SELECT id, platform, lane, community, channel, priority, attempts, not_before"
            f" FROM outbox WHERE {where}",
            *parameters,
        )
        return [
            EntryHeader(
                number, platform, lane, server, channel, Priority(rank), tries, from_millis(at)
            )
            for number, platform, lane, server, channel, rank, tries, at in rows
        ]

    async def _entries(self, where: str, *parameters: object) -> list[OutboxEntry]:
        rows = await self._run(
            "SELECT id, lane, CAST(notice AS BLOB), attempts, queued_at, draft, priority,"
            f" refused_since FROM outbox WHERE {where}",
            *parameters,
        )
        return [
            OutboxEntry(
                number,
                lane,
                notice,
                tries,
                from_millis(at),
                draft,
                Priority(rank),
                None if refused is None else from_millis(refused),
            )
            for number, lane, stored, tries, at, draft, rank, refused in rows
            if (notice := self._decode(_NOTICE, "outbox", number, stored))
        ]
