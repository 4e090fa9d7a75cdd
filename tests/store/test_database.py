import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.errors import StoreFailedError, UnusableError
from bot.model.people import THE_HOUSE
from bot.store import claim_store, open_store


async def test_a_transaction_is_unseen_until_it_commits_and_undone_if_cancelled(tmp_path):
    async with open_store(tmp_path / "a.db") as store:
        written = asyncio.Event()

        async def write():
            async with store.transaction() as tables:
                await tables.accounts.add(THE_HOUSE, "did:web:a.test", "a.test")
                written.set()
                await asyncio.Event().wait()

        task = asyncio.create_task(write())
        await written.wait()
        assert await store.read.accounts.find(THE_HOUSE) is None
        task.cancel()
        async with store.transaction() as tables:
            assert await tables.accounts.find(THE_HOUSE) is None


async def test_the_store_is_durable_and_private(tmp_path):
    async with open_store(tmp_path / "new" / "a.db") as store:
        pragmas = "SELECT * FROM pragma_journal_mode, pragma_synchronous"
        assert await store._batcher.query(pragmas) == [("wal", 2)]
        assert {file.stat().st_mode & 0o777 for file in store.path.parent.iterdir()} == {0o600}


async def test_a_full_store_refuses_the_move_and_recovers(club):
    match = await club.start("daisy to 100")
    await club.store._batcher.query("PRAGMA max_page_count = 1")
    with pytest.raises(StoreFailedError, match="full"):
        for table in range(200):
            await club.say("carol", "daisy", str(table))
    await club.store._batcher.query("PRAGMA max_page_count = 100000")
    assert (await club.finish(match)).result.verdict.ok


@pytest.mark.parametrize(
    ("sql", "cause"),
    [("PRAGMA user_version = 99", "newer"), ("PRAGMA application_id = 7", "another program")],
)
async def test_a_store_that_is_not_ours_to_open_is_left_alone(tmp_path, sql, cause):
    path = tmp_path / "a.db"
    async with open_store(path):
        pass
    with closing(sqlite3.connect(path)) as database:
        database.execute(sql)
    before = path.read_bytes()
    with pytest.raises(UnusableError, match=cause):
        async with open_store(path):
            pass
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "name", ["notes.txt", "notes.txt/a.db", ".", pytest.param("x" * 300, id="long")]
)
async def test_an_unusable_path_is_named(tmp_path, name):
    (tmp_path / "notes.txt").write_text("not a database, " * 20)
    with pytest.raises(UnusableError, match="Cannot use the store"):
        async with open_store(tmp_path / name):
            pass


def test_one_bot_per_store(tmp_path):
    path = tmp_path / "a.db"
    with claim_store(path), pytest.raises(UnusableError, match="Another"), claim_store(path):
        pass
