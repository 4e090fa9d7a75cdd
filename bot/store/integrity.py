"""Telling a whole store from a damaged one."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.errors import StoreFailedError, UnusableError

OLDEST_SQLITE = (3, 37)
"""The first with STRICT tables."""
LARGEST_CHECKED_AT_START = 256 * 2**20
"""In bytes. A check reads every page, which would keep a larger store's players waiting."""
_RESTORE = "Restore a backup (`daisychain backup --help` says how)"


class DamagedStoreError(StoreFailedError):
    def __init__(self, path: Path, state: str = "it is damaged", remedy: str = _RESTORE) -> None:
        super().__init__(f"Cannot use the store {path}: {state}. {remedy}.")


@contextmanager
def naming_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_CORRUPT:
                raise DamagedStoreError(path) from None
            case sqlite3.SQLITE_NOTADB:
                raise DamagedStoreError(
                    path, "it is damaged, or is no store at all", f"{_RESTORE}, or check the path"
                ) from None
        raise


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UnusableError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the store needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Use a Python built with a newer one."
        )


def has_log(path: Path) -> bool:
    """Say whether a write-ahead log beside the file holds anything."""
    try:
        return Path(f"{path.resolve()}-wal").stat().st_size > 0
    except FileNotFoundError:
        return False


def check_file(path: Path) -> None:
    """Look before SQLite does: it takes an empty file for a new database, and deletes its log."""
    if not path.exists():
        raise UnusableError(f"There is no store at {path}. Name one with --db.")
    if not path.is_file():
        raise UnusableError(
            f"Cannot use the store {path}: it is {'a folder' if path.is_dir() else 'not a file'}. "
            "Point `database` or --db at a file, such as daisychain.db."
        )
    # SQLite reads a file of one byte as empty too.
    if path.stat().st_size <= 1:
        raise DamagedStoreError(
            path, "it is damaged: the file is empty", f"{_RESTORE}, or remove it to start afresh"
        )


def check_length(connection: sqlite3.Connection, path: Path) -> None:
    """SQLite notices missing pages, but reads a cut through the last one as zeros."""
    [(page_size,)] = connection.execute("PRAGMA page_size")
    # After a checkpoint that filled the disk, the log still has the page.
    if path.stat().st_size % page_size and not has_log(path):
        raise DamagedStoreError(path, "it is damaged: the file is cut short")


def check_pages(connection: sqlite3.Connection, path: Path, *, indexes: bool = False) -> None:
    """Read every page. With `indexes`, which is slower, compare each index with its table too."""
    pragma = "integrity_check" if indexes else "quick_check"
    with naming_damage(path):
        if connection.execute(f"PRAGMA {pragma}(1)").fetchall() != [("ok",)]:
            raise DamagedStoreError(path)
        # The last page of a long text has no structure, so SQLite passes it when it is zeroed.
        texts = connection.execute(
            "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table' AND c.type = 'TEXT'"
        ).fetchall()
        for table, column in texts:
            text = f'CAST("{column}" AS BLOB)'
            zeroed = f'SELECT 1 FROM "{table}" WHERE substr({text}, -256) = zeroblob(256)'
            if connection.execute(f"{zeroed} LIMIT 1").fetchall():
                raise DamagedStoreError(path)
