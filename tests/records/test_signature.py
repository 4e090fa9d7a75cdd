import json
import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from pathlib import Path
from random import Random

import pytest
from atproto_crypto.verify import verify_signature

from bot.records.build import copy_for, house_copy
from bot.records.check import check_record, examine
from bot.records.signature import find_signature, sign, signed_bytes, signer, unsigned
from bot.records.war.check import take_state
from bot.records.war.write import write_state
from bot.store import open_store
from tests.support.club import open_club
from tests.support.records import ABSENT, KEY, OTHER_KEY, edited, played_record
from tests.support.signed import KINDS, play_signed

ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
SIGNED = sign(played_record(0, target=25), KEY)
UNSIGNED_PATH = re.compile(r"seat|players\.\d\.handle|(wins|losses|draws|gamesPlayed|updatedAt)")


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for step, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(child, (*path, str(step)))
    else:
        yield ".".join(path), value


def another(value, rng):
    """Return a value of the same form, so that most changes get past `shape`."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value - 1 if value > 1 else value + 1
    at = rng.randrange(len(value))
    return value[:at] + ("3" if value[at] == "2" else "2") + value[at + 1 :]


def referee(record, keys):
    return check_record(record, keys).checks.get("referee")


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", KINDS)
async def test_any_signed_value_that_changes_fails_and_no_unsigned_one_does(tmp_path, kind, seed):
    async with open_club(tmp_path / "club.db", seed) as club:
        record, keys = await play_signed(club, kind), await club.house.views.keys.public()
    assert check_record(record, keys).ok
    assert referee(record, keys) == "passed"
    rng = Random(seed)
    for path, value in leaves(record):
        changed = edited(record, path, another(value, rng))
        if path == "$type":
            assert not check_record(changed, keys).ok
        elif UNSIGNED_PATH.fullmatch(path):
            assert referee(changed, keys) == "passed", path
        else:
            assert referee(changed, keys) == "failed", path
            assert referee(edited(record, path, ABSENT), keys) == "failed", path


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "war"])
async def test_every_copy_carries_the_signature_where_the_released_seat_takes_it(club, kind):
    record, keys = await play_signed(club, kind), await club.house.views.keys.public()
    assert ("signature" in record["players"][0]) == (kind == "self-held")
    assert ("signature" in record["daisychain"]) == (kind != "self-held")
    reordered = json.loads(json.dumps(record, sort_keys=True, indent=3))
    copies = [house_copy(record), copy_for(house_copy(record), 1), reordered]
    copies += [] if record["players"][1].get("bot") else [copy_for(record, 2)]
    assert {examine(copy).signed_by for copy in copies} == set(keys)


@pytest.mark.parametrize("path", ["note", "daisychain.note", "players.1.signature", "turns.0.note"])
@pytest.mark.parametrize("value", [1, float("nan"), 2**80, "\udfff"], ids=ascii)
def test_nothing_can_be_added(path, value):
    assert referee(edited(SIGNED, path, value), [KEY.did]) == "failed"


@pytest.mark.parametrize("value", [None, "x", [], {}, {"key": KEY.did, "value": 5}])
def test_a_misshapen_signature_fails(value):
    assert referee(edited(SIGNED, "daisychain.signature", value), [KEY.did]) == "failed"


@pytest.mark.parametrize("value", ["", {}])
def test_no_other_empty_value_passes_for_an_empty_list_of_players(value):
    signed = sign(edited(SIGNED, "players", []), KEY)
    assert referee(edited(signed, "players", value), [KEY.did]) == "failed"


def test_a_signature_has_one_spelling():
    value = find_signature(SIGNED)["value"]
    raw = urlsafe_b64decode(value + "==")
    high_s = urlsafe_b64encode(raw[:32] + (ORDER - int.from_bytes(raw[32:])).to_bytes(32))
    for twin in (high_s.decode().rstrip("="), value + "==", value[:-1] + chr(ord(value[-1]) + 1)):
        assert referee(edited(SIGNED, "daisychain.signature.value", twin), [KEY.did]) == "failed"


def test_blueskys_own_library_accepts_every_signature():
    for _ in range(20):
        raw = urlsafe_b64decode(find_signature(sign(SIGNED, KEY))["value"] + "==")
        assert verify_signature(KEY.did, signed_bytes(SIGNED), raw)


def test_another_keys_signature_or_none_is_not_provable():
    for record, key in ((sign(SIGNED, OTHER_KEY), OTHER_KEY.did), (unsigned(SIGNED), None)):
        checked = examine(record, [KEY.did])
        assert (checked.verdict.checks["referee"], checked.signed_by) == ("not provable", key)


def test_the_manuals_example():
    manual = (Path(__file__).parents[2] / "docs/fairness.md").read_text("utf-8")
    record, text = re.findall(r"```\w+\n(.*?)\n```", manual.partition("### Example")[2], re.S)[:2]
    record = json.loads(record)
    assert signed_bytes(record) == text.encode()
    assert set(check_record(record, [signer(record)]).checks.values()) == {"passed"}


async def test_an_imported_war_result_keeps_what_it_has_and_is_never_signed(club):
    foreign = sign(await play_signed(club, "war"), OTHER_KEY)
    for words in ("war", "flip 3"):
        await club.say("alice", words)
    midway = write_state(await club.store.read.war_states.get(1))
    for record, key in ((foreign, OTHER_KEY.did), (unsigned(foreign), None), (midway, None)):
        async with club.store.transaction() as tables:
            await tables.war_states.save(1, take_state(record, "3mgzrl24thu22"))
        await club.say("alice", "flip all")
        kept = write_state(await club.store.read.war_states.get(1))
        assert "lastResult" in kept
        assert signer(kept) == key


async def test_a_war_result_is_imported_without_a_signature_that_does_not_fit(club):
    signed = await play_signed(club, "war")
    changed = edited(signed, "lastResult.at", "2026-01-01T00:00:00.000Z")
    assert not check_record(changed).ok
    kept = write_state(take_state(changed, "3mgzrl24thu22"))
    assert kept == unsigned(changed) and check_record(kept).ok


async def test_the_key_is_there_from_the_start_and_earlier_ones_stay_listed(tmp_path):
    async with open_store(tmp_path / "club.db") as store:
        [first] = await store.read.keys.public()
    async with open_club(tmp_path / "club.db") as club:
        assert await club.house.views.keys.public() == [first]
        async with club.store.transaction() as tables:
            newer = await tables.keys.add()
        assert await club.house.views.keys.public() == [newer.did, first]
        assert signer(await play_signed(club, "daisy")) == newer.did
    assert newer.secret not in repr(newer)


async def test_a_result_does_not_tick_the_houses_word_for_itself(club):
    match = await club.finish(await club.start())
    assert list(match.result.verdict.checks) == ["shape", "rules", "dice", "pledge"]
