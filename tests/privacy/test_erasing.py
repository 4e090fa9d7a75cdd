"""A forgotten person's names are in neither the store's file nor its log."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.model.commands import Forget
from bot.model.people import Origin, Person, Place, Platform
from bot.model.saving import Save
from bot.store import erasing, open_store
from tests.support.club import RecordingAdapter, open_club
from tests.support.network_table import answer
from tests.support.privacy import act, begin_on_bluesky, found_in, link, member
from tests.support.publishing_bench import open_bench
from tests.support.released import FACTS, clock_of_store, copy_of_store, open_bluesky, rows

NAMES = (
    "id-zelda",
    "zelda",
    "Nickname One",
    "Ŋickname “Two”",
    "quill.test",
    "oldhandle.test",
    "user.adlez",
)
IN_MEMORY = 2
SETTINGS = {
    "war": {"admin": "anyone"},
    "web": {"public_url": "https://dice.test", "port": 8080, "token_key": "k" * 32},
}


@pytest.fixture(autouse=True)
def no_rest(monkeypatch):
    monkeypatch.setattr(erasing, "REST_PER_SECOND_SPENT", 0)


async def busy_history(bench):
    one, two = member("zelda", NAMES[2]), member("zelda", NAMES[3])
    await bench.finish(first="zelda")
    await link(bench, "zelda", "quill")
    before = Person(Platform.BLUESKY, "did:plc:quill", "oldhandle.test")
    async with bench.store.transaction() as tables:
        await tables.accounts.rename(before)
    for number in range(8):
        await bench.finish(("daisy", "sevenup")[number % 2], f"p{number}", "zelda", str(number % 3))
    for words in ("daisy", "roll", "resign", "daisy", "war", "flip 10", "war — aces low"):
        await act(bench, one, words)
    for words in ("war — dragons", "daisy challenge @ben", "cancel", "sevenup challenge @ben"):
        await act(bench, two, words, "2")
    await bench.type("zelda", Save())
    await bench.type("cat", "daisy challenge @zelda")
    await bench.type("dan", "daisy challenge @zelda", "3")
    await act(bench, one, "decline", "3")
    await bench.type("eve", "daisy challenge @zelda", "4")
    await act(bench, one, "accept", "4")
    for server, last in (("5", "join"), ("6", "leave"), ("7", "tournament start")):
        await act(bench, two, "tournament create daisy in 2h", server)
        for name in ("ann", "ben", "zelda"):
            await bench.type(name, "join", server)
        await act(bench, two, last, server)
    await bench.post("quill", "resign", await begin_on_bluesky(bench, "quill", "rita"))
    await bench.post("sam", "daisy challenge @quill.test")
    await bench.post("quill", "join", await bench.post("sam", "tournament create in 2h"))
    await begin_on_bluesky(bench, "tom", "quill")
    # From here on every post stays in the outbox, as a draft.
    bench.inject("post", answer(503), times=1000)
    await bench.wait(400)
    await bench.post("una", "leaderboard")
    await bench.post("vic", "stats @quill.test")
    await bench.post("quill", "war")


@pytest.mark.parametrize("platform", ["discord", "bluesky"])
@pytest.mark.parametrize("is_large", [False, True])
async def test_no_name_outlasts_a_busy_history(tmp_path, monkeypatch, platform, is_large):
    if is_large:
        monkeypatch.setattr(erasing, "LARGEST_REBUILT_WHILE_RUNNING", 0)
    async with open_bench(tmp_path, **SETTINGS) as bench:
        await busy_history(bench)
        assert found_in(bench.path, *NAMES) == list(NAMES)
        await (
            bench.type("zelda", Forget())
            if platform == "discord"
            else bench.post("quill", "forget me")
        )
        await bench.wait(times=2)
        await bench.store.eraser.idle()
        assert rows("SELECT count(*) FROM erasures", path=bench.path) == [(is_large,)]
        if not is_large:
            assert found_in(bench.path, *NAMES) == []
        bench.faults.clear()
        await bench.wait(400, times=3)
    assert found_in(bench.path, *NAMES, "id-ben", "rita.test") == ["id-ben", "rita.test"]
    assert rows("SELECT count(*) FROM erasures", path=bench.path) == [(0,)]


@pytest.mark.logs_errors
@pytest.mark.parametrize("is_set_aside", [False, True])
async def test_rows_that_cannot_be_read_lose_the_name_too(tmp_path, is_set_aside):
    async with open_bench(tmp_path) as bench:
        await link(bench, "zelda", "quill")
        match = await bench.finish(first="zelda")
        await bench.type("zelda", "tournament create daisy in 2h")
        await bench.type("zelda", "daisy")
        async with bench.store.transaction():
            for table, column in (
                ("outbox", "notice"),
                ("matches", "state"),
                ("tournaments", "state"),
            ):
                await bench.store._batcher.query(f"UPDATE {table} SET {column} = {column} || '}}'")
        if is_set_aside:
            assert await bench.reload(match) is None
            await bench.wait(10, times=3)
            assert rows("SELECT 1 FROM set_aside WHERE source = 'outbox'", path=bench.path)
        await bench.type("zelda", Forget())
    assert found_in(bench.path, "zelda", "quill.test") == []


async def test_everyone_in_the_released_store_can_be_forgotten(tmp_path):
    path = copy_of_store(tmp_path)
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("PRAGMA secure_delete = OFF")
        old.execute("INSERT INTO memos VALUES ('x', 'x', ?)", [json.dumps(["Left behind"] * 9000)])
        old.execute("DELETE FROM memos WHERE platform = 'x'")
    assert found_in(path, "Left behind")
    people = rows("SELECT platform, key, name FROM accounts WHERE platform != 'house'")
    marks = {f'"name":"{name}"' for _, _, name in people}
    marks |= {f"discord:{key}" for platform, key, _ in people if platform == "discord"}
    marks |= {name for platform, _, name in people if platform == "bluesky"}
    assert len(found_in(path, *marks)) > 10
    async with open_bluesky(path, FACTS["settings"], clock_of_store(), FACTS["posts"]) as today:
        assert found_in(path, "Left behind") == []
        for platform in (Platform.DISCORD, Platform.TERMINAL):
            adapter = RecordingAdapter(today.clock)
            adapter.platform, adapter.edits_boards = platform, platform is Platform.DISCORD
            today.house.register(adapter)
        for platform, key, name in people:
            person = Person(Platform(platform), key, name)
            await today.house.handle(Origin(key, person, Place(person.platform, "x")), Forget())
    assert found_in(path, *marks) == []


@pytest.mark.sqlite_thread
async def test_a_reader_or_a_crash_only_delays_it(tmp_path):
    path, crashed = tmp_path / "club.db", tmp_path / "crashed.db"
    async with open_club(path) as club:
        await club.finish(await club.start(first="zelda"))
        with closing(sqlite3.connect(path, isolation_level=None)) as backup:
            backup.execute("BEGIN")
            backup.execute("SELECT count(*) FROM matches")
            await club.say("zelda", "forget me")
            await club.store.eraser.idle()
            assert found_in(path, "zelda")
            for end in ("", "-wal"):
                shutil.copy(f"{path}{end}", f"{crashed}{end}")
        await club.wait(1)
        await club.store.eraser.idle()
        assert found_in(path, "zelda") == []
    async with open_store(crashed) as store:
        await store.eraser.idle()
        assert found_in(crashed, "zelda") == []


async def test_only_a_rebuild_uses_a_temporary_file(club):
    connection, statements = club.store._batcher.connection, []
    connection.set_trace_callback(statements.append)
    await club.say("zelda", "daisy")
    await club.say("zelda", "forget me")
    await club.store.eraser.idle()
    assert statements[statements.index("VACUUM") - 1] == "PRAGMA temp_store = FILE"
    assert connection.execute("PRAGMA temp_store").fetchall() == [(IN_MEMORY,)]


async def test_requests_in_a_row_share_one_rebuild(tmp_path, monkeypatch):
    monkeypatch.setattr(erasing, "REST_PER_SECOND_SPENT", 10**9)
    async with open_club(tmp_path / "club.db") as club:
        statements = []
        club.store._batcher.connection.set_trace_callback(statements.append)
        for name in ("yara", "zelda", "zeno"):
            await club.say(name, "daisy")
            await club.say(name, "forget me")
            await club.store.eraser.idle()
        assert statements.count("VACUUM") == 1
    assert found_in(club.store.path, "yara", "zelda", "zeno") == []


@pytest.mark.parametrize("first", ["discord", "bluesky"])
async def test_accounts_that_were_once_linked_are_forgotten_one_by_one(tmp_path, first):
    async with open_bench(tmp_path) as bench:
        await link(bench, "zelda", "quill")
        await bench.finish(first="zelda")
        await bench.type("zelda", "unlink")
        asks = [(bench.type, "zelda", "zelda"), (bench.post, "quill", "quill.test")]
        left = ["zelda", "quill.test"]
        for ask, name, stored in asks if first == "discord" else asks[::-1]:
            await ask(name, "forget me")
            await bench.wait(times=2)
            await bench.store.eraser.idle()
            left.remove(stored)
            assert found_in(bench.path, "zelda", "quill.test") == left
