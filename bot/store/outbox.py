import json
from collections.abc import Collection
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter

from bot.model.outbox import EntryHeader, Notice, OutboxEntry, Priority
from bot.model.outcomes import AccountChange, AccountChanged
from bot.model.people import NOBODY, Person, Platform
from bot.records.ids import GUEST_HANDLE
from bot.store.table import Table, encoded, from_millis, quoted

_NOTICE = TypeAdapter(Notice)
# Repo tasks hold nobody, though a draft of theirs may. Bytes are compared, so damage is no bar.
_NAMES = (
    "(instr(CAST(notice AS BLOB), ?1) OR (platform != 'web' AND instr(CAST(notice AS BLOB), ?2))"
    " OR (instr(CAST(draft AS BLOB), ?3) AND lane NOT IN ('results', 'brackets')))"
)


def _marks(person: Person) -> tuple[bytes, bytes, bytes]:
    """Return how a notice holds someone as a person and as a player, and how a draft does."""
    key = quoted(person.key)
    return (
        b'"platform":%b,"key":%b' % (quoted(person.platform), key),
        b'"did":' + key,
        quoted(person.uid),
    )


def _without(value: Any, person: Person) -> Any:
    if isinstance(value, list):
        return [_without(each, person) for each in value]
    if not isinstance(value, dict):
        return value
    if (value.get("platform"), value.get("key")) == (person.platform, person.key):
        return asdict(NOBODY)
    rest = {name: _without(each, person) for name, each in value.items()}
    is_their_build = "handle" in rest and rest.get("author") != value.get("author")
    return rest | {"handle": GUEST_HANDLE} if is_their_build else rest


def _storable(notice: Notice) -> Notice:
    """The answer to someone who has just been forgotten must not bring their name back."""
    if notice.answers is None or notice.outcome != AccountChanged(AccountChange.FORGOTTEN):
        return notice
    person = notice.answers.person
    return replace(notice, answers=replace(notice.answers, person=replace(person, name=person.key)))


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
        return await self._insert(
            "INSERT INTO outbox (platform, lane, outdated_by, notice, queued_at, not_before,"
            " priority, community, channel) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            notice.place.platform,
            lane,
            outdated_by,
            encoded(_storable(notice)),
            now,
            not_before,
            priority,
            notice.place.community,
            notice.place.channel,
        )

    async def holds(self, subject: str) -> bool:
        return await self._any("SELECT 1 FROM outbox WHERE outdated_by = ?", subject)

    async def drop_outdated(self, subject: str) -> None:
        await self._write("DELETE FROM outbox WHERE outdated_by = ?", subject)

    async def naming(self, person: Person) -> list[OutboxEntry]:
        return await self._entries(f"{_NAMES} ORDER BY id", *_marks(person))

    async def drop_naming(self, person: Person) -> None:
        await self._write(f"DELETE FROM outbox WHERE {_NAMES}", *_marks(person))

    async def requeue_without(self, entry: OutboxEntry, person: Person) -> None:
        """Queue a report again with no draft, and with a former player in someone's place."""
        calls = tuple(each for each in entry.notice.calls if not person.is_same(each))
        notice = _NOTICE.dump_python(replace(entry.notice, calls=calls), mode="json")
        rewritten = _NOTICE.validate_python(_without(notice, person))
        await self._requeue(entry.id, encoded(rewritten))

    async def start_lane_afresh(self, platform: Platform, lane: str, uids: Collection[str]) -> bool:
        """Replace a lane's entries, unless its first is drafted and names none of these people.

        That entry may speak for the rest, and be in the middle of being worded or sent.
        """
        rows = await self._run(
            "SELECT id, draft FROM outbox WHERE platform = ? AND lane = ? ORDER BY id",
            platform,
            lane,
        )
        if not rows or (rows[0][1] and set(json.loads(rows[0][1])["names"]).isdisjoint(uids)):
            return False
        for entry_id, _ in rows:
            await self._requeue(entry_id, None)
        return True

    async def subjects_of(self, kind: str) -> set[str]:
        """Return the matches or finished tournaments that the waiting notices of a kind are for."""
        ids = await self._column(
            "SELECT coalesce(json_extract(outcome, '$.match_id'),"
            " json_extract(outcome, '$.tournament_id'),"
            " iif(json_extract(outcome, '$.event') = 'finished',"
            " json_extract(outcome, '$.tournament.id'), NULL))"
            " FROM (SELECT json_extract(iif(json_valid(notice), notice, '{}'), '$.outcome')"
            " AS outcome FROM outbox WHERE instr(notice, ?1))"
            " WHERE json_extract(outcome, '$.kind') = ?1",
            kind,
        )
        return set(filter(None, ids))

    async def newest_id(self) -> int:
        return int(await self._value("SELECT coalesce(max(id), 0) FROM outbox"))

    async def drop_calls_after(self, entry_id: int) -> None:
        """Let the reports that were queued since that entry notify nobody."""
        await self._write(
            "UPDATE outbox SET notice = json_set(notice, '$.calls', json('[]')) WHERE id > ?",
            entry_id,
        )

    async def _requeue(self, entry_id: int, notice: str | None) -> None:
        """The new id tells whoever is delivering the old entry that it was withdrawn."""
        kept = "platform, lane, outdated_by, queued_at, not_before, priority, community, channel"
        await self._write(
            f"INSERT INTO outbox (notice, {kept})"
            f" SELECT coalesce(?, notice), {kept} FROM outbox WHERE id = ?",
            notice,
            entry_id,
        )
        await self._write("DELETE FROM outbox WHERE id = ?", entry_id)

    async def added_after(self, entry_id: int) -> list[EntryHeader]:
        return await self._pending("id > ? ORDER BY id", entry_id)

    async def first_in(self, platform: Platform, lane: str) -> EntryHeader | None:
        return next(iter(await self.firsts_in(platform, [lane])), None)

    async def firsts_in(self, platform: Platform, lanes: Collection[str]) -> list[EntryHeader]:
        return await self._pending(
            "id IN (SELECT (SELECT min(id) FROM outbox WHERE platform = ? AND lane = value)"
            " FROM json_each(?)) ORDER BY id",
            platform,
            json.dumps(list(lanes)),
        )

    async def not_due(self, entry_ids: list[int], now: datetime) -> set[int]:
        """Return those of these entries that are still here, and have yet to fall due."""
        return set(
            await self._column(
                "SELECT id FROM outbox WHERE id IN (SELECT value FROM json_each(?))"
                " AND not_before > ?",
                json.dumps(entry_ids),
                now,
            )
        )

    async def get(self, entry_id: int) -> OutboxEntry | None:
        return next(iter(await self._entries("id = ?", entry_id)), None)

    async def in_lane(self, platform: Platform, lane: str, limit: int) -> list[OutboxEntry]:
        return await self._entries(
            "platform = ? AND lane = ? ORDER BY id LIMIT ?", platform, lane, limit
        )

    async def keep_draft(self, entry_id: int, draft: str | None) -> bool:
        """Store what will be sent, and say whether the entry is still wanted."""
        return await self._changes("UPDATE outbox SET draft = ? WHERE id = ?", draft, entry_id)

    async def release(self, entry_id: int) -> None:
        await self._write("UPDATE outbox SET not_before = 0 WHERE id = ?", entry_id)

    async def retry(self, entry_id: int, at: datetime) -> None:
        await self._write(
            "UPDATE outbox SET not_before = ?, attempts = attempts + 1 WHERE id = ?", at, entry_id
        )

    async def note_refusal(self, entry_id: int, since: datetime) -> None:
        await self._write("UPDATE outbox SET refused_since = ? WHERE id = ?", since, entry_id)

    async def refused(self, platform: Platform, community: str | None) -> list[EntryHeader]:
        """Return what one server has refused, or with None what any has."""
        if community is None:
            found = await self._pending("refused_since IS NOT NULL")
        else:
            found = await self._pending("community = ? AND refused_since IS NOT NULL", community)
        return [each for each in found if each.platform == platform]

    async def set_back(self, platform: Platform, step: timedelta) -> None:
        await self._write(
            "UPDATE outbox SET not_before = max(not_before - ?1, 0), queued_at = queued_at - ?1"
            " WHERE platform = ?2",
            step,
            platform,
        )

    async def settle(self, entry_id: int, now: datetime) -> None:
        """Take an entry out, and start the clocks that waited for it."""
        await self._write("DELETE FROM outbox WHERE id = ?", entry_id)
        await self._write(
            "UPDATE deadlines SET due_at = ? + allowance WHERE prompt_id = ? AND due_at IS NULL",
            now,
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
            if (notice := self._decode(_NOTICE.validate_json, "outbox", number, stored))
        ]
