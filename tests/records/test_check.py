import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from bot.games.pledge import Salt
from bot.games.strategy import Level
from bot.records.check import check_record
from bot.records.verdict import Verdict
from tests.support.records import ABSENT, SALT_POST, edited, played_record

RECORD = played_record(target=10, level=Level.EASY, salt=Salt.of_post(SALT_POST))
AWKWARD = [
    *(ABSENT, None, True, False, 0, 1, 2, -1, 1.0, 10**4000, float("nan")),
    *("", "1", "\ud800", "\x1b[2J@everyone\n", [], [[]], [None, None], {}, {"$type": []}),
]
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from([*RECORD]), inner),
    max_leaves=8,
)


def paths(value, prefix=""):
    if isinstance(value, dict | list):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            yield f"{prefix}{key}"
            yield from paths(child, f"{prefix}{key}.")


def test_no_value_in_any_field_raises_or_is_echoed():
    for path in paths(RECORD):
        for value in AWKWARD:
            verdict = check_record(edited(RECORD, path, value))
            assert verdict.ok == (verdict.problem is None)
            assert verdict.ok or (verdict.problem.isprintable() and "@" not in verdict.problem)


@settings(max_examples=30)
@given(json_values)
def test_arbitrary_json_fails_with_a_reason(value):
    verdict = check_record(value)
    assert not verdict.ok
    assert verdict.problem


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ({"$type": "app.bsky.feed.post"}, "a record of app.bsky.feed.post"),
        ({"$type": "\x1b[2J"}, "a record of another collection"),
        (edited(RECORD, "$type", ABSENT), "$type is missing"),
        ({"error": "RecordNotFound"}, "no $type"),
        ("text", "not a record"),
    ],
)
def test_what_is_no_daisy_record_is_named(value, cause):
    assert cause in check_record(value).problem


def test_a_verdict_survives_pickle_and_json():
    verdict = check_record(edited(RECORD, "target", 11))
    adapter = TypeAdapter(Verdict)
    assert pickle.loads(pickle.dumps(verdict)) == verdict
    assert adapter.validate_json(adapter.dump_json(verdict)) == verdict
    assert not adapter.validate_json(adapter.dump_json(verdict)).ok
