import json
import shutil

from bot.store import open_store, schema
from bot.store.backup import back_up, copy_before_migration
from tests.support.cli import daisychain
from tests.support.club import open_club


async def test_a_copy_of_a_store_in_use_is_restored_and_played_on(club, tmp_path):
    store, copy = club.store.path, tmp_path / "nightly copy?.db"
    finished = await club.finish(await club.start())
    daisychain("backup", copy, "--db", store)
    live = await club.start(channel="other")
    async with club.store.transaction() as tables:
        await tables.matches.remove(live.id)
        daisychain("backup", copy, "--db", store)
    assert copy.stat().st_mode & 0o777 == 0o600

    restored = shutil.copy(copy, tmp_path / "restored.db")
    async with open_club(restored, seed=2) as after:
        after._events = iter(range(1000, 2000))
        assert (await after.finish(await after.reload(live))).result.verdict.ok
    exported = map(json.loads, daisychain("export", "--db", restored).splitlines())
    assert [record["matchId"] for record in exported] == [finished.id, live.id]


async def test_only_an_earlier_backup_is_ever_replaced(club, tmp_path):
    store, notes = club.store.path, tmp_path / "notes.txt"
    notes.write_text("mine")
    for target in (store, notes, tmp_path):
        assert "not a backup" in daisychain("backup", target, "--db", store, status=2)
    assert notes.read_text() == "mine"
    assert "Cannot copy" in daisychain("backup", tmp_path / "no/such", "--db", store, status=2)
    assert "no store" in daisychain("backup", "copy.db", "--db", notes, status=2)


async def test_a_copy_is_taken_before_a_migration(tmp_path, monkeypatch):
    store, known = tmp_path / "store.db", schema.migrations()
    async with open_club(store) as club:
        match = await club.start()
    with monkeypatch.context() as later:
        later.setattr(schema, "migrations", lambda: [*known, "DELETE FROM matches;"])
        async with open_store(store) as migrated:
            assert await migrated.read.matches.get(match.id) is None
    (copy,) = tmp_path.glob("*.backup")
    async with open_store(copy) as before:
        assert await before.read.matches.get(match.id) == match


async def test_reading_a_backup_leaves_it_a_backup(club, tmp_path):
    copy = tmp_path / "copy.db"
    await club.finish(await club.start())
    back_up(club.store.path, copy)
    before = copy.read_bytes()
    assert len(daisychain("export", "--db", copy).splitlines()) == 1
    assert "passed its check" in daisychain("doctor", "--db", copy, status=2, stream="out")
    assert (copy.read_bytes(), list(tmp_path.glob("copy.db*"))) == (before, [copy])
    back_up(club.store.path, copy)


async def test_a_store_begun_afresh_does_not_replace_the_lost_ones_backup(club, tmp_path):
    copy, afresh = tmp_path / "copy.db", tmp_path / "afresh.db"
    back_up(club.store.path, copy)
    before = copy.read_bytes()
    async with open_store(afresh):
        assert "another store" in daisychain("backup", copy, "--db", afresh, status=2)
    assert copy.read_bytes() == before

    async with club.store.transaction() as tables:
        await tables.keys.add()
    back_up(club.store.path, copy)
    assert copy.read_bytes() != before


async def test_a_backup_that_is_cut_short_is_replaced(club, tmp_path):
    copy = tmp_path / "copy.db"
    back_up(club.store.path, copy)
    copy.write_bytes(copy.read_bytes()[:5000])
    back_up(club.store.path, copy)
    assert "passed its check" in daisychain("doctor", "--db", copy, status=2, stream="out")


async def test_doctor_warns_while_the_copy_from_before_an_upgrade_is_there(tmp_path):
    store = tmp_path / "store [1].db"
    async with open_store(store):
        assert "from before" not in daisychain("doctor", "--db", store, status=2, stream="out")
        copy_before_migration(store, 1)
        examined = daisychain("doctor", "--db", store, status=2, stream="out")
    assert f"{store}.schema-1.backup is the copy from before" in examined
