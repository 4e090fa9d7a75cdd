"""Sends statements to SQLite's thread in as few trips as it can.

A trip costs more than most statements do, and while the event loop is busy it costs a whole turn
of the loop, with the write lock held. So a write whose result nobody needs travels with the next
query, or with the commit.
"""

import sqlite3
from typing import Any

import aiosqlite

_SEVERAL = "-- The parameters are statements, each with its own."


class BatchingConnection(sqlite3.Connection):
    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        if sql != _SEVERAL:
            return super().execute(sql, parameters)
        # An error stops the rest, which could otherwise run outside a rolled-back transaction.
        for statement in parameters:
            cursor = super().execute(*statement)
        return cursor


class StatementBatcher:
    """For a `BatchingConnection`, and one transaction at a time."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.unreadable: set[tuple[str, str]] = set()
        """The table and id of each row that was passed over, and has yet to be set aside."""
        self._connection = connection
        self._held: list[tuple[str, tuple[object, ...]]] | None = None

    def begin(self) -> None:
        self._held = [("BEGIN IMMEDIATE", ())]

    async def write(self, sql: str, parameters: tuple[object, ...]) -> None:
        if self._held is None:
            await self.query(sql, parameters)
        else:
            self._held.append((sql, parameters))

    async def query(self, sql: str, parameters: tuple[object, ...]) -> list[sqlite3.Row]:
        statements = [*(self._held or ()), (sql, parameters)]
        if self._held:
            self._held = []
        # Fetched whole, which leaves no cursor open across an await.
        return list(await self._connection.execute_fetchall(_SEVERAL, statements))

    async def commit(self) -> None:
        await self.query("COMMIT", ())
        self._held = None

    async def roll_back(self) -> None:
        self._held = None
        await self._connection.rollback()
