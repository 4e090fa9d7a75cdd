"""Opening the store, and its one way to write."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import (
    AbstractAsyncContextManager,
    AsyncExitStack,
    asynccontextmanager,
    closing,
    contextmanager,
)
from functools import partial
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from bot.errors import UnusableError
from bot.store import files, integrity, schema
from bot.store.accounts import Accounts
from bot.store.backup import copy_before_migration
from bot.store.batching import OnDamage, StatementBatcher
from bot.store.beacon_waits import BeaconWaits
from bot.store.checkpoints import SQLITES_OWN_AT_PAGES, Checkpointer
from bot.store.commits import Committer
from bot.store.daily import Daily
from bot.store.deadlines import Deadlines, ScheduledJobs
from bot.store.erasing import Eraser, Erasures
from bot.store.events import Events
from bot.store.grants import Grants, Tickets
from bot.store.history import History
from bot.store.keys import Keys
from bot.store.listings import Listings
from bot.store.matches import Matches, Participants
from bot.store.outbox import Outbox
from bot.store.platform_state import PlatformState
from bot.store.records import Records
from bot.store.repo import Repo
from bot.store.stats import Standings
from bot.store.table import Savepoint, SetAside
from bot.store.talk import Conversations
from bot.store.tournaments import Tournaments
from bot.store.war import Rulebook, WarStates
from bot.store.write_behind import WriteBehind
from bot.text.plain import store_errors as words

_Result = TypeVar("_Result")


class Tables:
    """Every group of queries, on one connection. Those that scan may have a `slow` one."""

    def __init__(self, batcher: StatementBatcher, slow: StatementBatcher | None = None) -> None:
        slow = slow or batcher
        self.accounts = Accounts(batcher)
        self.beacon_waits = BeaconWaits(batcher)
        self.conversations = Conversations(batcher)
        self.daily = Daily(batcher, slow)
        self.jobs = ScheduledJobs(batcher)
        self.deadlines = Deadlines(batcher)
        self.erasures = Erasures(batcher)
        self.events = Events(batcher)
        self.grants = Grants(batcher)
        self.history = History(slow)
        self.house_rules = Rulebook(batcher)
        self.keys = Keys(batcher)
        self.listings = Listings(slow)
        self.matches = Matches(batcher)
        self.platform_state = PlatformState(batcher)
        self.outbox = Outbox(batcher)
        self.participants = Participants(batcher)
        self.records = Records(batcher)
        self.repo = Repo(batcher)
        self.savepoint = Savepoint(batcher)
        self.set_aside = SetAside(batcher)
        self.standings = Standings(slow)
        self.tickets = Tickets(batcher)
        self.tournaments = Tournaments(batcher)
        self.war_states = WarStates(batcher)


class Store:
    def __init__(
        self, path: Path, writer: StatementBatcher, reader: StatementBatcher, slow: StatementBatcher
    ) -> None:
        self.path = path
        self.read = Tables(reader, slow)
        """Sees committed work only, and cannot write."""
        self.patience = 0.0
        """The seconds for which a transaction that can wait does, to share another's sync."""
        self._behind = WriteBehind(partial(self.transaction, can_wait=True))
        self._batcher = writer
        self._tables = Tables(writer)
        self._committer = Committer(writer, self._after_commit)
        self.checkpointer = Checkpointer(writer, slow, self._committer.alone)
        self.eraser = Eraser(writer, self._committer.alone)

    def transaction(self, *, can_wait: bool = False) -> AbstractAsyncContextManager[Tables]:
        """Write all or nothing, and return once it is on disk. No network call belongs inside."""
        return self._committer.transaction(self._tables, self.patience if can_wait else 0)

    async def write_behind(self, write: Callable[[Tables], Awaitable[_Result]]) -> _Result:
        """Make a write that may lag for a moment, and return its result once it is on disk."""
        if self.patience:
            return await self._behind.add(write)
        async with self.transaction() as tables:
            return await write(tables)

    async def finish(self) -> None:
        await self._behind.idle()
        await self._committer.close()
        await self.checkpointer.idle()
        await self.eraser.finish()

    def _after_commit(self) -> None:
        self.checkpointer.note_commit()
        self.eraser.start_if_due()


@asynccontextmanager
async def open_store(path: Path, on_damage: OnDamage = None) -> AsyncIterator[Store]:
    """Open and migrate the store, or raise `UnusableError` and leave the file as it was."""
    async with AsyncExitStack() as stack:
        with files.explained(path):
            is_new = await asyncio.to_thread(files.create_if_missing, path)
            writer = await _batcher(stack, _writer, path, on_damage)
            reader = await _batcher(stack, files.connect, path, on_damage)
            # Ranking thousands takes long, and a click reads too.
            slow_reader = await _batcher(stack, files.connect, path, on_damage)
            for each in (reader, slow_reader):
                await each.query("PRAGMA query_only = ON")
        reader.is_quick = True
        store = Store(path, writer, reader, slow_reader)
        await store.eraser.resume()
        stack.push_async_callback(store.finish)
        # Now, so that the key can be published before it has signed anything.
        async with store.transaction() as tables:
            await tables.keys.signing()
        changes_at_start = writer.connection.total_changes
        try:
            yield store
        except UnusableError:
            # A start that is refused leaves no empty store behind.
            if is_new and writer.connection.total_changes == changes_at_start:
                await stack.aclose()
                await asyncio.to_thread(files.remove, path)
            raise


@asynccontextmanager
async def read_store(path: Path, *, thoroughly: bool = False) -> AsyncIterator[Tables]:
    """Read a store or a backup, of this schema or an older one, and change nothing in it."""
    async with AsyncExitStack() as stack:
        with files.explained(path):
            reader = await _batcher(stack, partial(_reader, thoroughly=thoroughly), path)
        try:
            yield Tables(reader)
        except (ValueError, sqlite3.Error):
            # In a store too large to check first, damage may show as a row that makes no sense.
            with files.explained(path):
                await asyncio.to_thread(_check_pages, path)
            raise


@contextmanager
def claim_store(path: Path) -> Iterator[None]:
    """Be the only bot on this store. The system drops the claim if the process dies."""
    files.check_writable(path)
    with files.explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{path.resolve()}.lock", blocking=False)
        try:
            lock.acquire()
        except Timeout:
            raise UnusableError(words.IN_USE.format(path=path)) from None
    try:
        yield
    finally:
        lock.release()


async def _batcher(
    stack: AsyncExitStack,
    connect: Callable[[Path], sqlite3.Connection],
    path: Path,
    on_damage: OnDamage = None,
) -> StatementBatcher:
    batcher = StatementBatcher(await asyncio.to_thread(connect, path), path, on_damage)
    stack.push_async_callback(batcher.close)
    return batcher


def _writer(path: Path) -> sqlite3.Connection:
    with files.closed_on_error(files.connect(path)) as connection:
        version = _checked_version(connection, path)
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            f" PRAGMA wal_autocheckpoint = {SQLITES_OWN_AT_PAGES};"
            # 8 MB holds a page for each of a thousand live matches, and their indexes.
            " PRAGMA cache_size = -8000;"
            # What is erased must not linger in free pages.
            " PRAGMA secure_delete = ON;"
            # Proves now, and not at the first move, that the file can be written.
            " BEGIN IMMEDIATE; ROLLBACK;"
        )
        if 0 < version < len(schema.migrations()):
            copy_before_migration(path, version)
            # An older version left deleted text in free pages.
            connection.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE);")
        schema.migrate(connection, version)
        # Or savepoints would copy pages, secrets and all, to a temporary file in most commits.
        connection.execute("PRAGMA temp_store = MEMORY")
        return connection


def _reader(path: Path, thoroughly: bool) -> sqlite3.Connection:
    with files.closed_on_error(files.connect_to_read(path)) as connection:
        version = _checked_version(connection, path, thoroughly)
        if version == len(schema.migrations()):
            return connection
        with closing(connection), files.closed_on_error(files.scratch_copy(connection)) as copy:
            schema.migrate(copy, version)
            return copy


def _checked_version(connection: sqlite3.Connection, path: Path, thoroughly: bool = False) -> int:
    version, known = schema.stored_version(connection, path), len(schema.migrations())
    if version > known:
        raise UnusableError(words.NEWER.format(path=path, version=version, known=known))
    integrity.check_length(connection, path)
    if thoroughly or path.stat().st_size <= integrity.LARGEST_CHECKED_AT_START:
        integrity.check_pages(connection, path, indexes=thoroughly)
    return version


def _check_pages(path: Path) -> None:
    with closing(files.connect_to_read(path)) as connection:
        integrity.check_pages(connection, path)
