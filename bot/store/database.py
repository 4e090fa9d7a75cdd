"""Opening the store, and its one way to write."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path

import aiosqlite
from filelock import FileLock, Timeout

from bot.errors import UnusableError
from bot.store import schema
from bot.store.accounts import Accounts
from bot.store.appointments import Appointments
from bot.store.backup import back_up
from bot.store.deadlines import Deadlines
from bot.store.events import Events
from bot.store.grants import Grants, Tickets
from bot.store.matches import Matches
from bot.store.memos import Memos
from bot.store.outbox import Outbox
from bot.store.parties import Parties
from bot.store.pipe import BatchingConnection, Pipe
from bot.store.records import Records
from bot.store.repo import Repo
from bot.store.stats import Standings
from bot.store.tournaments import Tournaments
from bot.store.war import HouseRules, WarStates


class StoreFailedError(UnusableError):
    """A write failed, as on a full disk. Nothing of it was kept."""


class Tables:
    def __init__(self, pipe: Pipe) -> None:
        self.accounts = Accounts(pipe)
        self.appointments = Appointments(pipe)
        self.deadlines = Deadlines(pipe)
        self.events = Events(pipe)
        self.grants = Grants(pipe)
        self.house_rules = HouseRules(pipe)
        self.matches = Matches(pipe)
        self.memos = Memos(pipe)
        self.outbox = Outbox(pipe)
        self.parties = Parties(pipe)
        self.records = Records(pipe)
        self.repo = Repo(pipe)
        self.standings = Standings(pipe)
        self.tickets = Tickets(pipe)
        self.tournaments = Tournaments(pipe)
        self.war_states = WarStates(pipe)


class Store:
    def __init__(
        self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection
    ) -> None:
        self.path = path
        self.read = Tables(Pipe(reader))
        """Sees committed work only, and cannot write."""
        self._writer = writer
        self._pipe = Pipe(writer)
        self._tables = Tables(self._pipe)
        # Coroutines that share a connection would otherwise share its transaction.
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Tables]:
        """Write all or nothing. No network call belongs inside."""
        async with self._lock:
            try:
                self._pipe.begin()
                yield self._tables
                await self._pipe.commit()
            except BaseException as error:
                await self._pipe.roll_back()
                if isinstance(error, sqlite3.OperationalError):
                    raise StoreFailedError(
                        f"Cannot write to the store {self.path}: {error}. "
                        "Check the disk's free space and the file's permissions."
                    ) from error
                raise


@asynccontextmanager
async def open_store(path: Path, *, create: bool = True) -> AsyncIterator[Store]:
    """Open and migrate the store, or raise `UnusableError` and leave the file as it was."""
    async with AsyncExitStack() as stack:
        with _explained(path):
            if is_new := not await asyncio.to_thread(path.exists):
                if not create:
                    raise UnusableError(f"There is no store at {path}. Name one with --db.")
                _create(path)
            writer = await stack.enter_async_context(_connect(path))
            version = await schema.stored_version(writer, path)
            await writer.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                # What is erased must not linger in free pages.
                " PRAGMA secure_delete = FAST;"
                # Proves now, and not at the first move, that the file can be written.
                " BEGIN IMMEDIATE; ROLLBACK;"
            )
            if 0 < version < len(schema.migrations()):
                await asyncio.to_thread(back_up, path, Path(f"{path}.schema-{version}.backup"))
            await schema.migrate(writer, version)
            reader = await stack.enter_async_context(_connect(path))
            await reader.executescript("PRAGMA query_only = ON")
        try:
            yield Store(path, writer, reader)
        except UnusableError:
            # A start that is refused leaves no empty store behind.
            if is_new and not writer.total_changes:
                await stack.aclose()
                await asyncio.to_thread(path.unlink)
            raise


@contextmanager
def claim_store(path: Path) -> Iterator[None]:
    """Be the only bot on this store. The system drops the claim if the process dies."""
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{path.resolve()}.lock", blocking=False)
        try:
            lock.acquire()
        except Timeout:
            raise UnusableError(
                f"Another `daisychain run` is using the store {path}. Stop that one first."
            ) from None
    try:
        yield
    finally:
        lock.release()


def _connect(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(path, isolation_level=None, factory=BatchingConnection)


def _create(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    # It will hold the secrets of live matches. SQLite gives its side files the same mode.
    path.touch(mode=0o600)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise UnusableError(
            f"Cannot use the store {path}: {cause}. "
            "Point `database` or --db at a file that Daisychain may write."
        ) from None
