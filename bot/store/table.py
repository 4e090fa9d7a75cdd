"""What the modules of queries share."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from hashlib import sha256
from sqlite3 import Row
from typing import Any, TypeVar

import msgspec
from pydantic_core import to_json, to_jsonable_python

from bot.model.people import Person
from bot.store.batching import StatementBatcher

_Value = TypeVar("_Value")

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MILLISECOND = timedelta(milliseconds=1)
_NATIVE = {str, int, bytes}
_TIMES = datetime, timedelta
_ENCODER = msgspec.json.Encoder(enc_hook=to_jsonable_python)


def to_millis(time: datetime | timedelta) -> int:
    return (time - _EPOCH if isinstance(time, datetime) else time) // _MILLISECOND


def from_millis(millis: int) -> datetime:
    return _EPOCH + millis * _MILLISECOND


def hashed(text: str) -> bytes:
    """Stand in for a text that is only ever looked up, and may name a person."""
    return sha256(text.encode()).digest()[:16]


def quoted(text: str) -> bytes:
    """Return a text as stored JSON has it, to find it even in a row that cannot be parsed."""
    return to_json(text)


def encoded(value: object) -> str:
    """Return the JSON that pydantic would write, more quickly, for what every move stores."""
    return _ENCODER.encode(value).decode()


def _bound(parameters: tuple[object, ...]) -> tuple[object, ...]:
    bound: list[object] = []
    for each in parameters:
        if type(each) in _NATIVE:
            bound.append(each)
        elif isinstance(each, Person):
            bound += each.platform.value, each.key
        elif isinstance(each, _TIMES):
            bound.append(to_millis(each))
        else:
            # sqlite3 would look in three places for an adapter of each enum.
            bound.append(str(each) if isinstance(each, StrEnum) else each)
    return tuple(bound)


class Table:
    """Among a query's parameters a time is milliseconds, and a person is two: platform and key."""

    def __init__(self, batcher: StatementBatcher) -> None:
        self._batcher = batcher

    async def _write(self, sql: str, *parameters: object) -> None:
        await self._batcher.write(sql, _bound(parameters))

    async def _run(self, sql: str, *parameters: object) -> list[Row]:
        rows, _, _ = await self._batcher.run(sql, _bound(parameters))
        return rows

    async def _changes(self, sql: str, *parameters: object) -> bool:
        """Write, and say whether any row changed. `RETURNING` would build a table to say so."""
        _, changed, _ = await self._batcher.run(sql, _bound(parameters))
        return changed > 0

    async def _insert(self, sql: str, *parameters: object) -> int:
        """Add one row, and return its rowid."""
        _, _, rowid = await self._batcher.run(sql, _bound(parameters))
        return rowid

    async def _one(self, sql: str, *parameters: object) -> Row | None:
        return next(iter(await self._run(sql, *parameters)), None)

    async def _any(self, sql: str, *parameters: object) -> bool:
        return bool(await self._run(sql, *parameters))

    async def _column(self, sql: str, *parameters: object) -> list[Any]:
        return [value for (value,) in await self._run(sql, *parameters)]

    async def _value(self, sql: str, *parameters: object) -> Any:
        """Return the result of a query that always has exactly one."""
        [value] = await self._column(sql, *parameters)
        return value

    def _decode(
        self, read: Callable[[bytes], _Value], table: str, row_id: object, stored: bytes
    ) -> _Value | None:
        """Pass over a row that cannot be read, so that it stops no other."""
        try:
            return read(stored)
        except ValueError:
            self._batcher.unreadable.add((table, str(row_id)))
            return None


class Savepoint(Table):
    """A point inside a transaction to go back to. The commit releases it."""

    async def set(self) -> None:
        await self._write("SAVEPOINT command")

    async def roll_back(self) -> None:
        await self._write("ROLLBACK TO command")


class SetAside(Table):
    """Rows that cannot be read. They are kept for the operator, and used no more."""

    def take_found(self) -> set[tuple[str, str]]:
        """Return the table and id of those that queries have met since the last call."""
        found, self._batcher.unreadable = self._batcher.unreadable, set()
        return found

    async def add(self, table: str, row_id: str) -> bool:
        """Say whether the row is new here."""
        is_new = await self._changes(
            "INSERT OR IGNORE INTO set_aside VALUES (?1, ?2,"
            " (SELECT CAST(notice AS BLOB) FROM outbox WHERE ?1 = 'outbox' AND id = ?2))",
            table,
            row_id,
        )
        if table == "outbox":
            await self._write("DELETE FROM outbox WHERE id = ?", row_id)
        else:
            await self._write(f"UPDATE {table} SET is_live = 0 WHERE id = ?", row_id)
        return is_new

    async def remove_naming(self, person: Person) -> None:
        await self._write(
            "DELETE FROM set_aside WHERE instr(value, ?) OR instr(value, ?)",
            quoted(person.key),
            quoted(person.name),
        )

    async def blank(self, row_id: str) -> None:
        """Empty a match or tournament, since a name cannot be taken out of what cannot be read."""
        for table in ("matches", "tournaments"):
            await self._write(f"UPDATE {table} SET state = '{{}}' WHERE id = ?", row_id)

    async def count(self) -> int:
        return int(await self._value("SELECT count(*) FROM set_aside"))
