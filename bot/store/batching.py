"""Runs statements on the event loop, or in as few trips to SQLite's thread as it can.

A trip costs ten times what a statement by key does. So a short transaction runs on the loop, and
only what may wait goes to the thread: another process's lock, the rest of a long transaction, a
commit on a disk that has been slow. A write whose result nobody needs travels with the next query.
"""

import asyncio
import sqlite3
from collections.abc import Awaitable, Callable
from pathlib import Path
from time import perf_counter
from typing import TypeAlias

from bot.store.connection_thread import ConnectionThread
from bot.store.integrity import DamagedStoreError, naming_damage

OnDamage: TypeAlias = Callable[[DamagedStoreError], None] | None
_Statement: TypeAlias = tuple[str, tuple[object, ...]]
_Ran: TypeAlias = tuple[list[sqlite3.Row], int, int]
"""A statement's rows, how many it changed, and the id of the last that was inserted."""

_QUERIES_ON_THE_LOOP = 40
_WAIT_FOR_LOCK_MS = 5000
_ROWS_COMMITTED_ON_THE_LOOP = 200
# About what a click takes, so that a usual commit holds the loop no longer than other work does.
QUICK_COMMIT_SECONDS = 0.001
# A disk is taken to be slow until it has made about 40 quick commits.
_COMMIT_SECONDS_AT_FIRST = 0.01
_COMMITS_AVERAGED = 16


class StatementBatcher:
    """A connection and its thread. Outside a transaction it uses the thread, unless `is_quick`."""

    def __init__(self, connection: sqlite3.Connection, path: Path, on_damage: OnDamage) -> None:
        self.connection = connection
        self.is_quick = False
        self.unreadable: set[tuple[str, str]] = set()
        """The table and id of each row that was passed over, and has yet to be set aside."""
        self.has_erased = False
        """Whether the file or its log may still hold text that was deleted to forget someone."""
        self.path = path
        self._on_damage = on_damage
        self._thread = ConnectionThread()
        self._held: list[_Statement] | None = None
        self._left_on_loop = 0
        self._waits_for_locks = True
        self._changes_at_begin = 0
        self._commit_seconds = _COMMIT_SECONDS_AT_FIRST
        """A moving average."""
        self._synced_at = 0.0

    async def begin(self) -> None:
        if not (self._thread.is_idle and self._begin_at_once()):
            await self.query("BEGIN IMMEDIATE")
        self._changes_at_begin = self.connection.total_changes

    def hold_writes(self) -> None:
        """Start on one caller's share of the transaction."""
        self._held, self._left_on_loop = [], _QUERIES_ON_THE_LOOP

    async def flush(self) -> None:
        """Run what is held, and hold no more."""
        await self._send(self._held or [])
        self._held = None

    async def write(self, sql: str, parameters: tuple[object, ...] = ()) -> None:
        if self._held is None:
            await self.query(sql, parameters)
        else:
            self._held.append((sql, parameters))

    async def query(self, sql: str, parameters: tuple[object, ...] = ()) -> list[sqlite3.Row]:
        rows, _, _ = await self.run(sql, parameters)
        return rows

    def run(self, sql: str, parameters: tuple[object, ...]) -> Awaitable[_Ran]:
        return self._send([*(self._held or ()), (sql, parameters)])

    async def commit(self) -> None:
        try:
            if self._may_commit_on_loop():
                self._timed_commit()
            else:
                await self._thread.run(self._timed_commit)
        except DamagedStoreError as error:
            self._report(error)
            raise

    async def roll_back(self, savepoint: str | None = None) -> None:
        self._held = None
        await self._thread.run(lambda: self._undo(savepoint))

    async def close(self) -> None:
        try:
            await self._thread.run(self.connection.close)
        finally:
            self._thread.stop()

    async def _send(self, statements: list[_Statement]) -> _Ran:
        if is_in_transaction := self._held is not None:
            self._held = []
            self._left_on_loop -= 1
        try:
            if self.is_quick:
                # So that a run of reads cannot keep the loop to itself.
                await asyncio.sleep(0)
            is_short = self._left_on_loop >= 0 if is_in_transaction else self.is_quick
            if is_short and self._thread.is_idle:
                return self._execute(statements, is_in_transaction)
            return await self._thread.run(lambda: self._execute(statements, is_in_transaction))
        except DamagedStoreError as error:
            self._report(error)
            raise

    def _report(self, error: DamagedStoreError) -> None:
        """Tell the store's owner too, because the caller may well catch it and carry on."""
        if self._on_damage:
            self._on_damage(error)

    @property
    def _rows(self) -> int:
        """How many the open transaction has changed."""
        return self.connection.total_changes - self._changes_at_begin

    def _may_commit_on_loop(self) -> bool:
        return (
            self._thread.is_idle
            and self._commit_seconds < QUICK_COMMIT_SECONDS
            and self._rows <= _ROWS_COMMITTED_ON_THE_LOOP
            # In a rush the thread is cheaper, since more transactions gather while it syncs.
            and perf_counter() - self._synced_at > QUICK_COMMIT_SECONDS
        )

    def _timed_commit(self) -> None:
        began = perf_counter()
        self._execute([("COMMIT", ())], True)
        # One that changed nothing made no sync, and so says nothing of the disk.
        if self._rows:
            self._synced_at = perf_counter()
            seconds = self._synced_at - began
            self._commit_seconds += (seconds - self._commit_seconds) / _COMMITS_AVERAGED

    def _begin_at_once(self) -> bool:
        self._wait_for_locks(False)
        try:
            self.connection.execute("BEGIN IMMEDIATE")
        except sqlite3.Error:
            return False
        return True

    def _wait_for_locks(self, waits: bool) -> None:
        if waits != self._waits_for_locks:
            self.connection.execute(f"PRAGMA busy_timeout = {_WAIT_FOR_LOCK_MS if waits else 0}")
            self._waits_for_locks = waits

    def _undo(self, savepoint: str | None) -> None:
        if savepoint and self.connection.in_transaction:
            try:
                self.connection.execute(f"ROLLBACK TO {savepoint}")
                self.connection.execute(f"RELEASE {savepoint}")
                return
            except sqlite3.Error:
                pass
        self.connection.rollback()

    def _execute(self, statements: list[_Statement], is_in_transaction: bool) -> _Ran:
        rows, cursor = [], self.connection.cursor()
        try:
            if not self.connection.in_transaction:
                # After some errors SQLite rolls back by itself, and each statement would commit.
                if is_in_transaction:
                    raise sqlite3.OperationalError("the transaction was rolled back")
                self._wait_for_locks(True)
            for statement in statements:
                rows = cursor.execute(*statement).fetchall()
        except sqlite3.DatabaseError:
            with naming_damage(self.path):
                raise
        return rows, cursor.rowcount, cursor.lastrowid or 0
