import json
from copy import deepcopy

import pytest

from bot.games.pledge import Salt
from bot.games.strategy import Level
from bot.records.build import copy_for, house_copy
from bot.records.check import check_record
from tests.support.records import ALICE, BOT, SALT_POST, play_match, played_record


def test_a_record_is_plain_json_with_no_nulls():
    record = played_record(level=Level.EASY, salt=Salt.of_post(SALT_POST), resign_after=9)
    assert repr(json.loads(json.dumps(record))) == repr(record)
    assert "null" not in json.dumps(record)


def test_a_won_duel_has_no_optional_field():
    record = played_record()
    assert record.keys().isdisjoint({"forfeitReason", "rechains", "house"})
    assert list(record["daisychain"]) == ["v", "pledge", "secret", "salt"]
    assert record["players"][0] == {"did": ALICE.did, "handle": "alice.test", "glaze": "jade"}
    assert record["createdAt"] == "2026-03-14T15:09:26.535Z"


def test_a_solo_match_marks_the_bot_and_its_level():
    record = played_record(level=Level.STEADY)
    assert (record["players"][1]["did"], record["players"][1]["bot"]) == (BOT.did, True)
    assert record["daisychain"]["level"] == "steady"


def test_a_phrase_is_not_recorded():
    assert "horseshoe" not in json.dumps(played_record(salt=Salt.of_phrase("horseshoe")))


def test_an_unfinished_match_has_no_record():
    played = play_match()
    played.game.winner = None
    with pytest.raises(ValueError, match="finished"):
        played.record()


def test_copies_check_and_differ_only_in_whose_they_are():
    record = played_record()
    before = deepcopy(record)
    second = copy_for(record, 2)
    house = house_copy(second)
    assert second == {**record, "seat": 2}
    assert house == {**record, "daisychain": {**record["daisychain"], "houseCopy": True}}
    assert copy_for(house, 1) == record == before
    assert check_record(second).ok
    assert check_record(house).ok


def test_the_bot_has_no_copy():
    with pytest.raises(ValueError, match="bot"):
        copy_for(played_record(level=Level.EASY), 2)
