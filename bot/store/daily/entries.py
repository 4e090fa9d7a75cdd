import json
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.model.daily import DailyRecord
from bot.model.people import Account, Origin, Platform
from bot.store.table import Table

_ORIGIN = TypeAdapter(Origin)
# Both accounts of the entrant who has account ?1.
_OWN = (
    "account_id IN (SELECT id FROM accounts WHERE id = ?1 OR linked_to = ?1"
    " UNION ALL SELECT linked_to FROM accounts WHERE id = ?1)"
)


class Entry(NamedTuple):
    id: int
    entrant: int
    """The id of its account, or of the one that this is linked to."""
    day: int
    numbers: tuple[int, ...]
    platform: Platform
    score: int | None


class KeptRecord(NamedTuple):
    entry_id: int
    platform: Platform
    """Of the last entry in it."""
    record: DailyRecord


def numbers_of(stored: str) -> tuple[int, ...]:
    return tuple(map(int, stored.split()))


class Entries(Table):
    """Entries, and the records that sum them up."""

    async def put(self, account: Account, day: int, numbers: Sequence[int], origin: Origin) -> bool:
        """Say whether it takes the place of another."""
        is_change = await self._changes(
            f"DELETE FROM daily_entries WHERE {_OWN} AND day = ?2", account.id, day
        )
        await self._write(
            "INSERT INTO daily_entries VALUES (NULL, ?, ?, ?, ?, ?, ?, NULL, ?)",
            account.id,
            day,
            " ".join(map(str, numbers)),
            origin.place.platform,
            origin.place.community,
            account.did,
            _ORIGIN.dump_json(origin).decode() if origin.post else None,
        )
        return is_change

    async def newest(self, account_id: int, after: int, through: int) -> Entry | None:
        found = await self._entries(
            f"{_OWN} AND day > ?2 AND day <= ?3 ORDER BY day DESC, entry.id DESC LIMIT 1",
            account_id,
            after,
            through,
        )
        return next(iter(found), None)

    async def all_of(self, account_id: int) -> list[Entry]:
        return await self._entries(f"{_OWN} ORDER BY day, entry.id", account_id)

    async def remove(self, entry_id: int) -> None:
        await self._write("DELETE FROM daily_entries WHERE id = ?", entry_id)

    async def count(self, day: int) -> int:
        return int(await self._value("SELECT count(*) FROM daily_entries WHERE day = ?", day))

    async def rank(self, day: int, score: int) -> int:
        query = "SELECT count(*) + 1 FROM daily_entries WHERE day = ? AND score > ?"
        return int(await self._value(query, day, score))

    async def top(self, day: int) -> tuple[int, int]:
        """Return a day's highest score, and how many have it."""
        [(score, count)] = await self._run(
            "SELECT coalesce(max(score), 0), count(*) FROM daily_entries"
            " WHERE day = ?1 AND score = (SELECT max(score) FROM daily_entries WHERE day = ?1)",
            day,
        )
        return score, count

    async def unscored(self, day: int, limit: int) -> list[Entry]:
        return await self._entries("day = ? AND score IS NULL LIMIT ?", day, limit)

    async def set_scores(self, scores: Mapping[int, int]) -> None:
        await self._write(
            "UPDATE daily_entries SET score = given.value FROM json_each(?) AS given"
            " WHERE daily_entries.id = CAST(given.key AS INTEGER)",
            json.dumps(scores),
        )

    async def take_unanswered(self, limit: int) -> list[tuple[Entry, Origin]]:
        """Return scored entries that were posts, the best first, and never return them again."""
        rows = await self._run(
            "SELECT id, CAST(origin AS BLOB) FROM daily_entries INDEXED BY daily_entries_to_answer"
            " WHERE origin IS NOT NULL AND score IS NOT NULL ORDER BY day DESC, score DESC LIMIT ?",
            limit,
        )
        taken = []
        for entry_id, stored in rows:
            await self._write("UPDATE daily_entries SET origin = NULL WHERE id = ?", entry_id)
            [entry] = await self._entries("entry.id = ?", entry_id)
            taken.append((entry, _ORIGIN.validate_json(stored)))
        return taken

    async def leave_unanswered(self, before: int) -> None:
        """Give up on the entries of earlier days, and on all but each account's latest."""
        await self._write(
            "UPDATE daily_entries AS entry INDEXED BY daily_entries_to_answer SET origin = NULL"
            " WHERE origin IS NOT NULL AND score IS NOT NULL AND (day < ? OR EXISTS (SELECT 1"
            " FROM daily_entries WHERE account_id = entry.account_id AND day > entry.day"
            " AND origin IS NOT NULL AND score IS NOT NULL))",
            before,
        )

    async def records(self, entrants: Collection[int]) -> dict[int, KeptRecord]:
        rows = await self._run(
            "SELECT * FROM daily_records WHERE account_id IN (SELECT value FROM json_each(?))",
            json.dumps(list(entrants)),
        )
        return {
            entrant: KeptRecord(entry_id, Platform(platform), DailyRecord(*sums))
            for entrant, entry_id, platform, *sums in rows
        }

    async def save_records(self, records: Mapping[int, KeptRecord]) -> None:
        rows = [
            (entrant, entry_id, platform, r.last_day, r.week, r.week_score, r.week_days, r.streak)
            for entrant, (entry_id, platform, r) in records.items()
        ]
        columns = ", ".join(f"json_extract(value, '$[{column}]')" for column in range(8))
        await self._write(
            f"INSERT OR REPLACE INTO daily_records SELECT {columns} FROM json_each(?)",
            json.dumps(rows),
        )

    async def take_relinked(self) -> list[int]:
        """Drop the records of the accounts whose links have changed, and return those."""
        if relinked := await self._column("SELECT account_id FROM daily_relinked"):
            await self._write("DELETE FROM daily_records WHERE account_id IN daily_relinked")
            await self._write("DELETE FROM daily_relinked")
        return relinked

    async def _entries(self, where: str, *parameters: object) -> list[Entry]:
        rows = await self._run(
            "SELECT entry.id, coalesce(linked_to, account_id), day, numbers, entry.platform, score"
            " FROM daily_entries AS entry CROSS JOIN accounts ON accounts.id = account_id"
            f" WHERE {where}",
            *parameters,
        )
        return [
            Entry(entry_id, entrant, day, numbers_of(numbers), Platform(platform), score)
            for entry_id, entrant, day, numbers, platform, score in rows
        ]
