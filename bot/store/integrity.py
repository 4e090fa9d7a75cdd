"""Telling a whole store from a damaged one."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.errors import StoreFailedError, UnusableError
from bot.text.plain import store_errors as words

OLDEST_SQLITE = (3, 37)
"""The first with STRICT tables."""
LARGEST_CHECKED_AT_START = 256 * 2**20
"""In bytes. A check reads every page, which would keep a larger store's players waiting."""


class DamagedStoreError(StoreFailedError):
    def __init__(self, path: Path, message: str = words.DAMAGED) -> None:
        super().__init__(message.format(path=path))


@contextmanager
def naming_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        match getattr(error, "sqlite_errorcode", 0) & 0xFF:
            case sqlite3.SQLITE_CORRUPT:
                raise DamagedStoreError(path) from None
            case sqlite3.SQLITE_NOTADB:
                raise DamagedStoreError(path, words.NOT_A_STORE) from None
        raise


def check_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise UnusableError(
            words.OLD_SQLITE.format(
                version=sqlite3.sqlite_version, oldest=".".join(map(str, OLDEST_SQLITE))
            )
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
        raise UnusableError(words.MISSING.format(path=path))
    if not path.is_file():
        raise UnusableError(
            (words.A_FOLDER if path.is_dir() else words.NOT_A_FILE).format(path=path)
        )
    # SQLite reads a file of one byte as empty too.
    if path.stat().st_size <= 1:
        raise DamagedStoreError(path, words.EMPTY)


def check_length(connection: sqlite3.Connection, path: Path) -> None:
    """SQLite notices missing pages, but reads a cut through the last one as zeros."""
    [(page_size,)] = connection.execute("PRAGMA page_size")
    # After a checkpoint that filled the disk, the log still has the page.
    if path.stat().st_size % page_size and not has_log(path):
        raise DamagedStoreError(path, words.CUT_SHORT)


def check_pages(connection: sqlite3.Connection, path: Path, *, indexes: bool = False) -> None:
    """Read every page. With `indexes`, which is slower, compare each index with its table too."""
    pragma = "integrity_check" if indexes else "quick_check"
    with naming_damage(path):
        if connection.execute(f"PRAGMA {pragma}(1)").fetchall() != [("ok",)]:
            raise DamagedStoreError(path)
        # The last page of a long text has no structure, so SQLite passes it when it is zeroed.
        texts = connection.execute(
            "SELECT t.name, group_concat(c.name) FROM sqlite_schema t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table' AND c.type = 'TEXT' GROUP BY t.name"
        ).fetchall()
        for table, columns in texts:
            ends = ", ".join(f'substr(CAST("{each}" AS BLOB), -256)' for each in columns.split(","))
            zeroed = f'SELECT 1 FROM "{table}" WHERE zeroblob(256) IN ({ends}) LIMIT 1'
            if connection.execute(zeroed).fetchall():
                raise DamagedStoreError(path)
