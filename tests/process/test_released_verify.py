"""Signed records at the `daisychain verify` that people have installed, and the other way round."""

from bot.games.pledge import Salt
from bot.records.signature import sign, signer
from tests.support.beacon import REAL_ROUNDS
from tests.support.changed_records import salted_records
from tests.support.cli import daisychain, exported
from tests.support.records import KEY
from tests.support.released import copy_of_store, rows
from tests.support.released_source import extract_release, released_verify
from tests.support.signed import KINDS, play_signed


async def test_signed_records_pass_the_releases_verify(club, tmp_path):
    records = [await play_signed(club, kind) for kind in KINDS]
    assert {signer(record) for record in records} == set(await club.house.views.keys.public())
    assert exported("--db", club.store.path) == records[:-1]
    assert exported("--db", club.store.path, "--war", "alice") == records[-1:]
    verdicts = released_verify(extract_release(tmp_path), records)
    assert [verdict["ok"] for verdict in verdicts] == [True] * len(KINDS)
    # Today's would have added this check.
    assert not any("referee" in verdict["checks"] for verdict in verdicts)


def test_records_that_the_beacon_salted_pass_it_too(tmp_path):
    records = [sign(each, KEY) for each in salted_records(Salt.of_beacon(REAL_ROUNDS[1]))]
    verdicts = released_verify(extract_release(tmp_path), records)
    assert [(each["ok"], each["checks"]["pledge"]) for each in verdicts] == [(True, "passed")] * 3


def test_records_that_the_release_stored_export_unchanged(tmp_path):
    store = copy_of_store(tmp_path)
    stored = [record for (record,) in rows("SELECT record FROM records ORDER BY serial")]
    assert stored
    # Opening it for play migrates it, and makes the key.
    daisychain("play", "--db", store)
    assert daisychain("export", "--db", store).splitlines() == stored
