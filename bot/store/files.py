"""Creating the store's file, and connecting to it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import UnusableError
from bot.store import integrity, schema
from bot.text.plain import store_errors as words


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        with integrity.naming_damage(path):
            yield
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise UnusableError(words.UNUSABLE.format(path=path, cause=cause)) from None


@contextmanager
def closed_on_error(connection: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    try:
        yield connection
    except BaseException:
        connection.close()
        raise


def remove(path: Path) -> None:
    """With its log, which another process may have left, and which would bar the next start."""
    for suffix in ("-wal", "-shm", ""):
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def connect(path: Path, mode: str = "rw") -> sqlite3.Connection:
    """Connect to a file that exists."""
    integrity.check_sqlite()
    integrity.check_file(path)
    return _connect(f"{path.absolute().as_uri()}?mode={mode}")


def connect_to_read(path: Path) -> sqlite3.Connection:
    """Connect so as to leave the file, and what is beside it, as it was."""
    # On closing, "rw" would fold a log into the file, and "ro" would leave a new log behind.
    mode = "ro" if Path(f"{os.path.realpath(path)}-wal").exists() else "rw"
    with closed_on_error(connect(path, mode)) as connection:
        connection.execute("PRAGMA query_only = ON")
        return connection


def scratch_copy(source: sqlite3.Connection) -> sqlite3.Connection:
    """Copy to a file with no name, which goes when it is closed or the process dies."""
    with closed_on_error(_connect("")) as copy:
        source.backup(copy)
        return copy


def _connect(uri: str) -> sqlite3.Connection:
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


@contextmanager
def draft_beside(path: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix=".daisychain-", dir=path.parent) as folder:
        draft = Path(folder) / "draft"
        # It will hold the secrets of live matches. SQLite gives its side files the same mode.
        draft.touch(mode=0o600)
        yield draft


def create_if_missing(path: Path) -> bool:
    """A store appears whole or not at all, so an empty file is always a sign of damage."""
    if not _is_missing(path):
        return False
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    with draft_beside(path) as draft:
        with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
            schema.migrate(connection, 0)
        try:
            # Unlike a rename, this cannot replace a store that another process has just made.
            path.hardlink_to(draft)
        except OSError:
            if path.exists():
                return False
            draft.rename(path)  # Some file systems have no links.
    return True


def check_writable(path: Path) -> None:
    """Raise what creating or writing the store would, without doing either."""
    with explained(path):
        if not _is_missing(path):
            integrity.check_file(path)
        folder = next(each for each in path.resolve().parents if each.exists())
        if not folder.is_dir():
            raise OSError(0, words.CAUSE_NO_FOLDER.format(path=folder))
        for needed in (folder, path):
            if needed.exists() and not os.access(needed, os.R_OK | os.W_OK):
                raise OSError(0, words.CAUSE_NO_PERMISSION.format(path=needed))


def _is_missing(path: Path) -> bool:
    integrity.check_sqlite()
    try:
        path.stat()
    except FileNotFoundError:
        if integrity.has_log(path) and not path.exists():
            # SQLite would apply the old store's log to the new one.
            raise integrity.DamagedStoreError(path, words.ONLY_LOG) from None
        return True
    return False
