"""Whole copies of the store."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import UnusableError
from bot.store.schema import APPLICATION_ID


def back_up(store: Path, target: Path) -> None:
    """Copy one moment of a store that may be in use. An earlier copy is replaced, or left whole."""
    try:
        if not _is_store(store):
            raise UnusableError(f"There is no store at {store}. Name one with --db.")
        if target.exists() and not _is_earlier_copy(target):
            raise UnusableError(f"{target} exists and is not a backup. Choose another file.")
        with TemporaryDirectory(dir=target.parent) as folder, closing(_read_only(store)) as source:
            draft = Path(folder) / "copy"
            # It holds the secrets of live matches.
            draft.touch(mode=0o600)
            with closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise UnusableError(
            f"Cannot copy the store to {target}: {cause}. Check the folder and its free space."
        ) from None


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


def _pragma(path: Path, name: str) -> object:
    try:
        with closing(_read_only(path)) as connection:
            return connection.execute(f"PRAGMA {name}").fetchone()[0]
    except sqlite3.Error:
        return None


def _is_store(path: Path) -> bool:
    return _pragma(path, "application_id") == APPLICATION_ID


def _is_earlier_copy(path: Path) -> bool:
    """A store that a bot has opened is in WAL mode, and a copy is not."""
    is_empty = path.is_file() and not path.stat().st_size
    return is_empty or (_is_store(path) and _pragma(path, "journal_mode") != "wal")
