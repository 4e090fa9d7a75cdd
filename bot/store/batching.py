"""Sends statements to SQLite's thread in as few trips as it can.

A trip costs more than most statements do, and while the event loop is busy it costs a whole turn
of the loop, with the write lock held. So a write whose result nobody needs travels with the next
query, or with the commit.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeAlias

from bot.store.integrity import DamagedStoreError, naming_damage

OnDamage: TypeAlias = Callable[[DamagedStoreError], None] | None
_Statement: TypeAlias = tuple[str, tuple[object, ...]]


class StatementBatcher:
    """A connection and its thread, for one transaction at a time."""

    def __init__(self, connection: sqlite3.Connection, path: Path, on_damage: OnDamage) -> None:
        self.connection = connection
        self.unreadable: set[tuple[str, str]] = set()
        """The table and id of each row that was passed over, and has yet to be set aside."""
        self.has_erased = False
        """Whether the file or its log may still hold text that was deleted to forget someone."""
        self._path = path
        self._on_damage = on_damage
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._held: list[_Statement] | None = None

    def begin(self) -> None:
        self._held = [("BEGIN IMMEDIATE", ())]

    async def write(self, sql: str, parameters: tuple[object, ...]) -> None:
        if self._held is None:
            await self.query(sql, parameters)
        else:
            self._held.append((sql, parameters))

    async def query(self, sql: str, parameters: tuple[object, ...] = ()) -> list[sqlite3.Row]:
        statements = [*(self._held or ()), (sql, parameters)]
        if self._held:
            self._held = []
        try:
            return await asyncio.wrap_future(self._thread.submit(self._execute, statements))
        except DamagedStoreError as error:
            # The store's owner is told too, because the caller may well catch it and carry on.
            if self._on_damage:
                self._on_damage(error)
            raise

    async def commit(self) -> None:
        await self.query("COMMIT")
        self._held = None

    async def roll_back(self) -> None:
        self._held = None
        await self._even_if_cancelled(self.connection.rollback)

    async def close(self) -> None:
        try:
            await self._even_if_cancelled(self.connection.close)
        finally:
            self._thread.shutdown(wait=False)

    def _even_if_cancelled(self, job: Callable[[], None]) -> asyncio.Future[None]:
        return asyncio.shield(asyncio.wrap_future(self._thread.submit(job)))

    def _execute(self, statements: list[_Statement]) -> list[sqlite3.Row]:
        with naming_damage(self._path):
            # An error stops the rest, which could otherwise run outside a rolled-back transaction.
            for statement in statements:
                rows = self.connection.execute(*statement).fetchall()
        return rows
