"""Every store that a release wrote opens whole, and plays on."""

import itertools
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.model.people import Platform
from bot.model.tournaments import Stage
from bot.records.check import check_record
from bot.store import schema
from bot.text.refusals import choices
from tests.fixtures.make_store import SETTINGS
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


async def test_its_matches_and_brackets_are_played_to_their_ends(old, version):
    phases = {(match.game.name, match.phase) for match in await every(old, "matches")}
    assert phases == RELEASED_PHASES if version == 1 else phases >= RELEASED_PHASES

    holder = Holder("coin")
    holder.commit()
    while live := [match for match in await every(old, "matches") if match.phase.is_live]:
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
