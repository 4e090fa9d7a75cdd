"""Whole copies of the store."""

import glob
import os
import sqlite3
import struct
from contextlib import closing, suppress
from pathlib import Path

from bot.errors import UnusableError
from bot.store import files, integrity, keys, schema
from bot.text.plain import store_errors as words

# From SQLite's header: the journal's kind, the change counter, the schema cookie, our version
# and the application id.
_HEADER = struct.Struct(">18xB5xI12xI16xI4xI")
_ROLLBACK_JOURNAL = 1
# A copy starts its counters afresh. These are a copy's, once the first release had exported it.
_ONLY_EXPORTED = (3, 1, 1)


def back_up(store: Path, target: Path) -> None:
    """Copy one moment of a store that may be in use. An earlier copy is replaced, or left whole."""
    with files.explained(store):
        source = files.connect_to_read(store)
    with closing(source):
        with files.explained(store):
            if not schema.stored_version(source, store):
                raise UnusableError(words.MISSING.format(path=store))
            integrity.check_length(source, store)
        try:
            _copy(source, store, target)
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise UnusableError(words.COPY_FAILED.format(target=target, cause=cause)) from None


def copy_before_migration(store: Path, version: int) -> None:
    back_up(store, Path(f"{store}.schema-{version}.backup"))


def copies_before_migrations(store: Path) -> list[Path]:
    return sorted(store.parent.glob(f"{glob.escape(store.name)}.schema-*.backup"))


def _copy(source: sqlite3.Connection, store: Path, target: Path) -> None:
    if _belongs_to(store, target) or (target.exists() and not _is_earlier_copy(target)):
        raise UnusableError(words.TARGET_TAKEN.format(target=target))
    with files.draft_beside(target) as draft:
        with closing(sqlite3.connect(draft)) as copy, integrity.naming_damage(store):
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            # SQLite copies damaged pages without complaint.
            integrity.check_pages(copy, store, indexes=True)
            # A store that was lost, and begun afresh, must not replace the old one's last copy.
            if target.exists() and not _keys_in_copy(target) <= _keys(copy):
                raise UnusableError(words.ANOTHER_STORES.format(target=target, store=store))
        draft.replace(target)


def _keys(connection: sqlite3.Connection) -> set[str]:
    return {key for (key,) in connection.execute(keys.NEWEST_FIRST)}


def _keys_in_copy(path: Path) -> set[str]:
    """A copy that cannot be read has nothing to lose."""
    with suppress(sqlite3.Error), closing(files.connect_to_read(path)) as copy:
        return _keys(copy)
    return set()


def _belongs_to(store: Path, path: Path) -> bool:
    own = {f"{store.resolve()}{end}" for end in ("-wal", "-shm", "-journal", ".lock")}
    return os.path.realpath(path) in own or (path.exists() and path.samefile(store))


def _is_earlier_copy(path: Path) -> bool:
    """A store that a bot has opened is in WAL mode, and a copy is not."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        header = file.read(_HEADER.size)
    if len(header) < _HEADER.size:
        return not header and not integrity.has_log(path)
    journal, *counters, application = _HEADER.unpack(header)
    if application != schema.APPLICATION_ID:
        return False
    return journal == _ROLLBACK_JOURNAL or (tuple(counters) == _ONLY_EXPORTED and _leave_wal(path))


def _leave_wal(path: Path) -> bool:
    """Undo what that export did, unless a bot has claimed the file or anyone has it open."""
    if integrity.has_log(path) or Path(f"{path.resolve()}.lock").exists():
        return False
    try:
        with closing(sqlite3.connect(path, timeout=0)) as connection:
            return connection.execute("PRAGMA journal_mode = DELETE").fetchall() == [("delete",)]
    except sqlite3.Error:
        return False
