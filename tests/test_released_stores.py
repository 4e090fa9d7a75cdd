"""Every store that a release wrote opens whole, and plays on."""

import itertools
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.model.daily import ShowDaily
from bot.model.people import Platform
from bot.model.tournaments import Stage
from bot.records.check import check_record
from bot.records.signature import signer
from bot.store import schema
from bot.text.refusals import choices
from tests.fixtures.connected import ARENA, SWISS, Connected
from tests.fixtures.make_store import SETTINGS
from tests.support.beacon import TEST_KEY
from tests.support.chains import Holder
from tests.support.club import RecordingAdapter, open_club

STORES = sorted(Path(__file__).with_name("fixtures").glob("store-*.sqlite"))
RELEASED_PHASES = {
    *itertools.product(
        ("daisy", "sevenup"),
        ("challenge", "solo", "ready", "playing", "finished"),
    ),
    *itertools.product(
        ("daisy", "sevenup"),
        ("declined", "cancelled", "lapsed", "walkover", "scrapped"),
    ),
    ("daisy", "coin"),
    ("daisy", "abandoned"),
}
# Those that can wait in the outbox, and are new in schema 2.
SECOND_KINDS = {
    *("analysis", "board-check", "head-to-head", "history", "room-idle", "ruling"),
    *("daily-entered", "daily-post", "daily-scored", "daily-standings-wanted", "daily-status"),
    *("introduction", "left-alone", "question", "seat-call", "seat-found"),
    *("post-event", "post-seat", "post-war", "result-shared"),
}
since_the_second = pytest.mark.parametrize(
    "copy", STORES[1:], ids=lambda path: path.stem, indirect=True
)


@pytest.fixture(params=STORES, ids=lambda path: path.stem)
def copy(request, tmp_path):
    return Path(shutil.copy(request.param, tmp_path))


@pytest.fixture
def version(copy):
    """The schema that the store was written with."""
    with closing(sqlite3.connect(copy)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


@pytest.fixture
async def old(copy, version):  # The version is read before opening migrates the store.
    async with open_club(copy, seed=2, **SETTINGS) as club:
        club._events = itertools.count(1_000_000)
        club.clock.advance(700)
        yield club


async def every(club, table):
    ids = await club.store._batcher.query(f"SELECT id FROM {table} ORDER BY rowid")
    return [await getattr(club.store.read, table).get(each) for (each,) in ids]


def test_the_current_schema_has_a_store():
    assert f"store-{len(schema.migrations())}" in [path.stem for path in STORES]


def tables_of(connection):
    return connection.execute("SELECT name, sql FROM sqlite_schema ORDER BY name").fetchall()


def test_its_migrations_have_not_changed(copy, version, monkeypatch):
    """If the newest is not released yet, run `python -m tests.fixtures.make_store`."""
    scripts = schema.migrations()[:version]
    monkeypatch.setattr(schema, "migrations", lambda: scripts)
    with closing(sqlite3.connect(copy)) as stored, closing(sqlite3.connect(":memory:")) as new:
        schema.migrate(new, 0)
        assert tables_of(new) == tables_of(stored)


async def live_in_the_terminal(club):
    matches = await every(club, "matches")
    return [m for m in matches if m.phase.is_live and m.place.platform is Platform.TERMINAL]


async def test_its_matches_and_brackets_are_played_to_their_ends(old, version):
    phases = {(match.game.name, match.phase) for match in await every(old, "matches")}
    assert phases == RELEASED_PHASES if version == 1 else phases >= RELEASED_PHASES

    holder = Holder("coin")
    holder.commit()
    while live := await live_in_the_terminal(old):
        for match in live:
            while match.phase.is_live:
                people = [each.person for each in match.players]
                name = next((each.name for each in people if match.is_waiting_for(each)), "b")
                word = choices(match)[0]
                words = holder.answer([word]) if "HEX" in word else word.replace("roll", "roll out")
                outcome = await old.say(name, words, match.place.channel)
                assert outcome.kind != "refusal", outcome
                match = outcome.match

    verdicts = [check_record(record).ok async for record, _ in old.store.read.records.each()]
    assert len(verdicts) > 25
    assert all(verdicts)
    assert sum(each.stage is Stage.FINISHED for each in await every(old, "tournaments")) == 2


async def test_its_war_games_schedule_and_ratings_are_there(old):
    assert [(await old.say(name, "flip all")).verdict.ok for name in ("w1", "w2")] == [True] * 2
    assert sum((await old.say("w3", "war")).score) == 1
    assert (await old.say("w3", "war rules")).rules.jokers == "on"
    assert (await old.say("w3", "war proposals")).total == 2
    assert {person.name for person, _ in (await old.say("a", "leaderboard")).leaders} == {
        "alice",
        "bob",
    }

    (weekly,) = [each for each in await every(old, "tournaments") if each.plan.schedule.repeats]
    await old.wait((weekly.starts_at - old.clock()).total_seconds() - 900)
    for name in "ab":
        await old.say(name, "here")
    await old.wait(900)
    assert (await old.store.read.tournaments.get(weekly.id)).stage is Stage.RUNNING


async def test_its_unsent_notices_are_delivered(old, version):
    adapters = [RecordingAdapter(old.clock), RecordingAdapter(old.clock)]
    for adapter, platform in zip(adapters, (Platform.DISCORD, Platform.BLUESKY), strict=True):
        adapter.platform = platform
        old.house.register(adapter)
    await old.wait(0)
    released = (
        {"match-update", "tournament-changed"},
        {"publish-record", "publish-ruleset", "war-build"},
    )
    for adapter, kinds in zip(adapters, released, strict=True):
        shown = {each.kind for each in adapter.shown}
        assert shown == kinds if version == 1 else shown >= kinds
    if version > 1:
        assert {each.kind for adapter in adapters for each in adapter.shown} >= SECOND_KINDS
    assert await old.store._batcher.query("SELECT * FROM set_aside") == []


@pytest.fixture
async def both(copy):
    """The house comes back a few seconds later, so that no clock has run out."""
    async with open_club(copy, seed=2, **SETTINGS) as club:
        club.clock.advance(640)
        yield Connected(club, "later")


@since_the_second
async def test_its_waits_for_the_beacon_end_and_its_key_signs_on(both):
    club, (key,) = both.club, await both.tables.keys.public()
    (waiting,), (salted,) = await both.live("waiting"), await both.live("salted")
    assert (waiting.phase, salted.phase) == ("beacon", "playing")
    await club.wait(5)
    assert (await both.press("max", "flip all", "war")).verdict.checks["beacon"] == "passed"
    await both.play_out(waiting)
    await both.press("lou", "yes", "salted")
    for match in (waiting, salted):
        record = await both.tables.records.get(match.id)
        assert record["daisychain"]["salt"]["beacon"]["round"] == match.promise.round
        assert set(check_record(record, [key], TEST_KEY).checks.values()) == {"passed"}
    assert {signer(record) async for record, _ in both.tables.records.each()} == {key}


@since_the_second
async def test_its_swiss_and_arena_are_played_to_their_ends(both):
    club, swiss, arena = both.club, await both.event(SWISS), await both.event(ARENA)
    (playing,) = await both.live(SWISS)
    assert (swiss.plan.name, swiss.plan.clock.bank_seconds) == ("Lunch Cup", 300)
    assert swiss.held_since and playing.berth.is_paused and min(playing.banked) < 300
    assert "awarded" in [each.overruled for each in await every(club, "matches")]

    await both.press("olga", "tournament resume", SWISS)
    await both.play_out((await both.live(ARENA))[0])
    while live := await both.live(SWISS):
        await both.play_out(live[0])
    await club.wait((arena.ends_at - club.clock()).total_seconds())
    await club.wait(60)
    for event in (swiss, arena):
        ended = await both.tables.tournaments.get(event.id)
        assert ended.stage is Stage.FINISHED and ended.champion


@since_the_second
async def test_its_daily_game_seat_and_server_rules_go_on(both):
    club, today = both.club, await both.tables.daily.days.latest()
    await club.wait(0)
    (seat,) = [
        each
        for each in await every(club, "matches")
        if each.is_open_seat and each.place.platform is Platform.BLUESKY
    ]
    await both.post("quin", "accept", seat.place.channel, pledge_seen=seat.pledge)
    assert (await club.reload(seat)).phase == "playing"
    assert (await both.press("ann", "war rules")).rules.aceRank == "low"

    await club.wait((today.rolled_at - club.clock()).total_seconds())
    for status, number in (
        (await both.press("ann", ShowDaily()), 25),
        (await both.post("pam", ShowDaily()), 20),
    ):
        assert (status.last.day.number, status.last.entry, status.streak) == (2, (number,) * 5, 2)
