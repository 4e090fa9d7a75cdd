"""Transactions that share a sync must each stay all or nothing."""

import asyncio
import sqlite3
import threading
from contextlib import closing
from dataclasses import dataclass, field

import pytest

from bot.errors import StoreFailedError
from bot.store import DamagedStoreError, checkpoints, open_store
from bot.store.batching import QUICK_COMMIT_SECONDS
from tests.support.club import Clock

LATER = Clock()()
QUICK, SLOW, STALL = 0.0003, 0.005, 0.5


@dataclass
class Disk:
    """The store's clock, on which each commit takes `seconds`, and the next begins `apart`."""

    seconds: float
    apart: float = 0.01
    now: float = 0
    statements: list[str] = field(default_factory=list)
    was_on_loop: list[bool] = field(default_factory=list)

    def trace(self, statement):
        self.statements.append(statement)
        if statement == "BEGIN IMMEDIATE":
            self.now += self.apart
        elif statement == "COMMIT":
            self.now += self.seconds
            self.was_on_loop.append(threading.current_thread() is threading.main_thread())


@pytest.fixture(params=[QUICK, SLOW], ids=["quick disk", "slow disk"])
def disk(request, monkeypatch):
    disk = Disk(request.param)
    monkeypatch.setattr("bot.store.batching.perf_counter", lambda: disk.now)
    monkeypatch.setattr("bot.store.batching.QUICK_COMMIT_SECONDS", QUICK_COMMIT_SECONDS)
    return disk


@pytest.fixture
async def store(tmp_path, disk):
    async with open_store(tmp_path / "a.db") as store:
        store._batcher.connection.set_trace_callback(disk.trace)
        await commit_often(store, 100)
        disk.statements.clear()
        yield store


async def commit_often(store, times):
    for _ in range(times):
        await count(store, "often")


async def count(store, key, then=None, *, can_wait=False):
    async with store.transaction(can_wait=can_wait) as tables:
        await tables.events.tally(key, LATER)
        if then:
            await then(store._batcher)
    assert await store.read.events.tallied(key), "it returned before it was committed"


async def kept(store, keys):
    return "".join([key for key in keys if await store.read.events.tallied(key)])


async def together(*transactions):
    return [type(each) for each in await asyncio.gather(*transactions, return_exceptions=True)]


async def test_transactions_that_meet_share_one_commit(store, disk):
    await asyncio.gather(*(count(store, key) for key in "abc"))
    assert disk.statements.count("COMMIT") == 1


@pytest.mark.parametrize("failing", "abc")
@pytest.mark.parametrize("queries", [0, 100], ids=["on the loop", "on the thread"])
async def test_one_that_fails_takes_no_other_with_it(store, failing, queries):
    async def fail(batcher):
        for _ in range(queries):
            await batcher.query("SELECT 1")
        raise KeyError

    ended = await together(*(count(store, key, fail if key == failing else None) for key in "abc"))
    assert ended.count(type(None)) == 2
    assert await kept(store, "abc") == "abc".replace(failing, "")


async def test_when_sqlite_rolls_back_by_itself_none_is_told_that_it_was_kept(store):
    async def fill_up(batcher):
        batcher.connection.rollback()
        raise sqlite3.OperationalError("database or disk is full")

    ended = await together(count(store, "a"), count(store, "b", fill_up), count(store, "c"))
    assert ended == [StoreFailedError] * 3
    await count(store, "d")
    assert await kept(store, "abcd") == "d"


@pytest.mark.parametrize("turns", range(8))
async def test_cancelling_one_at_any_moment_harms_no_other(store, turns):
    async def dawdle(batcher):
        for _ in range(45):
            await batcher.query("SELECT 1")

    first, doomed, last = (
        asyncio.create_task(count(store, key, dawdle if key == "b" else None)) for key in "abc"
    )
    for _ in range(turns):
        await asyncio.sleep(0)
        if turns % 2:
            doomed.cancel()
    doomed.cancel()
    await asyncio.gather(first, last)
    assert await kept(store, "ac") == "ac"


async def test_a_commit_holds_the_loop_only_once_the_disk_has_shown_itself_quick(store, disk):
    assert not any(disk.was_on_loop[:20])
    await count(store, "a")
    assert disk.was_on_loop[-1] == (disk.seconds == QUICK)


@pytest.mark.parametrize("disk", [QUICK], indirect=True)
@pytest.mark.parametrize(("seconds", "held"), [(STALL, 1), (SLOW, 3)])
async def test_commits_leave_the_loop_while_a_quick_disk_is_slow(store, disk, seconds, held):
    disk.seconds, disk.was_on_loop = seconds, []
    await commit_often(store, 20)
    assert disk.was_on_loop == [True] * held + [False] * (20 - held)
    disk.seconds = QUICK
    await commit_often(store, 120)
    assert disk.was_on_loop[-1]


@pytest.mark.parametrize("disk", [QUICK], indirect=True)
async def test_a_large_transaction_is_committed_away_from_the_loop(store, disk):
    async def write_much(batcher):
        await batcher.write(
            "INSERT INTO memos SELECT 'test', value, '{}' FROM json_each(?)", (str([*range(500)]),)
        )

    await asyncio.gather(count(store, "a", write_much), count(store, "b"))
    await count(store, "c")
    assert disk.was_on_loop[-2:] == [False, True]


@pytest.mark.parametrize("disk", [QUICK], indirect=True)
async def test_in_a_rush_commits_leave_the_loop_so_that_more_can_share_them(store, disk):
    disk.apart, disk.was_on_loop = 0.0001, []
    await commit_often(store, 5)
    disk.apart = 0.01
    await count(store, "a")
    assert disk.was_on_loop == [False] * 5 + [True]


@pytest.mark.parametrize("disk", [SLOW], indirect=True)
async def test_commits_that_make_no_sync_do_not_make_a_slow_disk_look_quick(store, disk):
    disk.seconds = 0
    for _ in range(100):
        async with store.transaction():
            pass
    await count(store, "a")
    assert not any(disk.was_on_loop)


async def test_damage_that_a_commit_meets_is_reported_to_the_stores_owner(store, monkeypatch):
    batcher, reported = store._batcher, []
    execute = batcher._execute

    def damaged(statements, is_in_transaction):
        if statements == [("COMMIT", ())]:
            raise DamagedStoreError("damaged")
        return execute(statements, is_in_transaction)

    monkeypatch.setattr(batcher, "_execute", damaged)
    monkeypatch.setattr(batcher, "_on_damage", reported.append)
    assert await together(count(store, "a")) == [DamagedStoreError]
    assert (len(reported), await kept(store, "a")) == (1, "")


async def test_when_a_commit_fails_none_is_told_that_it_was_kept(store):
    async def break_a_key(batcher):
        await batcher.query("PRAGMA defer_foreign_keys = ON")
        await batcher.query("INSERT INTO nicknames VALUES (999, 'league', 'nobody')")

    ended = await together(count(store, "a"), count(store, "b", break_a_key))
    assert ended == [sqlite3.IntegrityError] * 2
    await count(store, "c")
    assert await kept(store, "abc") == "c"


async def test_one_that_can_wait_is_committed_with_the_next_or_at_the_close(tmp_path):
    async with open_store(tmp_path / "a.db") as store:
        store.patience = 3600
        waiting = asyncio.create_task(count(store, "a", can_wait=True))
        for _ in range(10):
            assert await kept(store, "a") == ""
        await count(store, "b")
        await waiting
        waiting = asyncio.create_task(count(store, "c", can_wait=True))
        await asyncio.sleep(0)
        waiting.cancel()
    async with open_store(tmp_path / "a.db") as store:
        assert await kept(store, "abc") == "abc"
        store.patience = 0.001
        await count(store, "d", can_wait=True)


def tally_behind(store, key, *, fails=False):
    async def write(tables):
        count = await tables.events.tally(key, LATER)
        if fails:
            raise KeyError
        return count

    store.patience = 0.001
    return store.write_behind(write)


async def test_writes_behind_are_made_in_order_and_share_one_commit(store, disk):
    assert await asyncio.gather(*(tally_behind(store, "a") for _ in range(3))) == [1, 2, 3]
    assert await tally_behind(store, "a") == 4
    assert disk.statements.count("COMMIT") == 2


async def test_a_write_behind_that_fails_takes_no_other_with_it(store):
    ended = await together(*(tally_behind(store, key, fails=key == "b") for key in "abc"))
    assert ended == [int, KeyError, int]
    assert [await store.read.events.tallied(key) for key in "abc"] == [1, 0, 1]


async def test_a_write_behind_is_made_before_the_close_though_nobody_waits(tmp_path):
    async with open_store(tmp_path / "a.db") as store:
        waiting = asyncio.create_task(tally_behind(store, "a"))
        await asyncio.sleep(0)
        waiting.cancel()
    async with open_store(tmp_path / "a.db") as store:
        assert await kept(store, "a") == "a"


async def test_a_transaction_after_the_close_fails_and_does_not_hang(tmp_path):
    async with open_store(tmp_path / "a.db") as store:
        pass
    with pytest.raises(RuntimeError, match="closed"):
        await count(store, "a")


async def test_another_programs_lock_is_waited_for_away_from_the_loop(store):
    with closing(sqlite3.connect(store.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        waiting = asyncio.create_task(count(store, "a"))
        for _ in range(10):
            assert await kept(store, "a") == ""
        other.execute("COMMIT")
        await waiting


async def test_the_log_starts_over_under_writes_that_never_pause(store, monkeypatch):
    monkeypatch.setattr(checkpoints, "COMMITS_BETWEEN", 10)
    log = store.path.with_name("a.db-wal")

    def restarts():
        # The checkpoint sequence number in the log's header.
        with log.open("rb") as file:
            return int.from_bytes(file.read(16)[12:])

    async def write(key):
        # Too few pages for SQLite's own checkpoint.
        for _ in range(1000):
            await count(store, key)
            if restarts() >= 2:
                return

    await asyncio.gather(write("a"), write("b"))
    assert restarts() >= 2
