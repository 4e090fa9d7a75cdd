import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.errors import UnusableError
from bot.store import DamagedStoreError, integrity, open_store, read_store, schema
from bot.store.backup import back_up
from tests.support.club import open_club
from tests.support.damage import DAMAGE, PAGE, zero_page, zero_tables

RELEASED = Path(__file__).parents[1] / "fixtures/store-1.sqlite"


@pytest.fixture
async def store(tmp_path):
    async with open_club(tmp_path / "store.db") as club:
        await club.finish(await club.start())
    return tmp_path / "store.db"


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.mark.parametrize("damage", DAMAGE)
async def test_damage_is_refused_and_costs_no_backup(store, tmp_path, damage):
    back_up(store, tmp_path / "backup.db")
    DAMAGE[damage](store)
    before = files_in(tmp_path)
    for opening in (open_store, read_store):
        with pytest.raises(DamagedStoreError, match="damaged"):
            async with opening(store):
                pass
    with pytest.raises(DamagedStoreError, match="damaged"):
        back_up(store, tmp_path / "backup.db")
    assert files_in(tmp_path) == before


def test_every_zeroed_page_is_noticed_also_the_last_of_a_long_text(store, tmp_path):
    run_sql(store, "INSERT INTO memos VALUES ('discord', 'k', hex(zeroblob(6000))); VACUUM")
    whole = store.read_bytes()
    for page in range(1, len(whole) // PAGE + 1):
        store.write_bytes(whole)
        zero_page(store, page)
        with pytest.raises(DamagedStoreError):
            back_up(store, tmp_path / "backup.db")


async def test_a_large_store_opens_unread_and_is_refused_where_the_damage_is_met(
    store, monkeypatch
):
    monkeypatch.setattr(integrity, "LARGEST_CHECKED_AT_START", PAGE)
    zero_tables(store, "records")
    async with read_store(store) as tables:
        with pytest.raises(DamagedStoreError):
            await tables.records.get("any")
    with pytest.raises(DamagedStoreError):
        async with read_store(store):
            raise ValueError("a row that makes no sense")
    with pytest.raises(DamagedStoreError):
        async with read_store(store, thoroughly=True):
            pass


@pytest.mark.parametrize("loss", [Path.unlink, DAMAGE["empty"]])
async def test_the_log_of_a_lost_store_is_kept(store, loss):
    log = store.with_name(f"{store.name}-wal")
    log.write_bytes(b"the last moves")
    loss(store)
    with pytest.raises(DamagedStoreError):
        async with open_store(store):
            pass
    assert log.read_bytes() == b"the last moves"


async def test_a_new_store_has_no_name_until_it_is_whole(tmp_path, monkeypatch):
    path, migrate, seen = tmp_path / "new.db", schema.migrate, []

    def watched(connection, version):
        migrate(connection, version)
        seen.append((version, path.exists()))

    monkeypatch.setattr(schema, "migrate", watched)
    async with open_store(path):
        pass
    assert seen == [(0, False), (len(schema.migrations()), True)]
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
async def test_an_older_backup_is_read_as_migrated_and_left_alone(
    store, tmp_path, monkeypatch, journal
):
    known, old = schema.migrations(), shutil.copy(RELEASED, tmp_path / "old.db")
    run_sql(old, f"PRAGMA journal_mode = {journal}")
    before = files_in(tmp_path)
    later = [*known, "DELETE FROM seats WHERE serial > 1; DELETE FROM records WHERE serial > 1;"]
    monkeypatch.setattr(schema, "migrations", lambda: later)
    async with read_store(old) as tables:
        assert len([each async for each in tables.records.each(None)]) == 1
    assert files_in(tmp_path) == before


@pytest.fixture
def exported_backup(tmp_path):
    """A backup as the first release left it after `export --db`."""
    live = shutil.copy(RELEASED, tmp_path / "old.db")
    run_sql(live, "PRAGMA journal_mode = WAL")
    back_up(live, tmp_path / "backup.db")
    run_sql(tmp_path / "backup.db", "PRAGMA journal_mode = WAL")
    return tmp_path / "backup.db"


def test_a_backup_that_the_first_release_exported_is_replaced(store, exported_backup):
    before = exported_backup.read_bytes()
    with closing(sqlite3.connect(exported_backup)) as reader:
        reader.execute("SELECT * FROM accounts").fetchall()
        with pytest.raises(UnusableError, match="not a backup"):
            back_up(store, exported_backup)
    back_up(store, exported_backup)
    assert exported_backup.read_bytes()[PAGE:] == store.read_bytes()[PAGE:] != before[PAGE:]


def test_a_backup_that_a_bot_has_run_on_is_a_store(store, exported_backup):
    Path(f"{exported_backup}.lock").touch()
    with pytest.raises(UnusableError, match="not a backup"):
        back_up(store, exported_backup)


async def test_no_other_store_and_no_side_file_is_replaced(store, tmp_path):
    async with open_store(tmp_path / "other.db"):
        pass
    for target in (tmp_path / "other.db", Path(f"{store}-wal"), Path(f"{store}.lock")):
        with pytest.raises(UnusableError, match="not a backup"):
            back_up(store, target)


async def test_an_old_sqlite_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    with pytest.raises(UnusableError, match=r"needs 3\.37"):
        async with open_store(tmp_path / "new.db"):
            pass
    assert not files_in(tmp_path)


@pytest.mark.parametrize("opening", [open_store, read_store])
async def test_a_link_to_itself_is_refused(tmp_path, opening):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(UnusableError, match="loop"):
        async with opening(tmp_path / "loop"):
            pass
