"""msgspec writes matches and notices, and reads matches. It must agree with pydantic."""

import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from bot.model.match import Match
from bot.model.outbox import Notice
from bot.store import read_store
from bot.store.table import encoded, quoted
from tests.support.released import rows

STORES = sorted(Path(__file__).parents[1].glob("fixtures/store-*.sqlite"))


@pytest.fixture(params=STORES, ids=lambda path: path.stem)
def path(request, tmp_path):
    copy = tmp_path / "copy.db"
    copy.write_bytes(request.param.read_bytes())
    return copy


@pytest.mark.parametrize(
    ("kind", "query"), [(Match, "SELECT state FROM matches"), (Notice, "SELECT notice FROM outbox")]
)
def test_both_write_the_same(path, kind, query):
    shape = TypeAdapter(kind)
    values = [shape.validate_json(stored) for (stored,) in rows(query, path=path)]
    assert values
    for value in values:
        assert json.loads(encoded(value)) == json.loads(shape.dump_json(value))


async def test_both_read_the_same(path):
    stored, shape = dict(rows("SELECT id, state FROM matches", path=path)), TypeAdapter(Match)
    async with read_store(path) as tables:
        read = {each.id: each for each in await tables.matches.among(stored)}
    assert read == {key: shape.validate_json(state) for key, state in stored.items()}


def test_a_name_is_stored_as_it_is_searched_for():
    name = "".join(map(chr, range(0x100))) + "\u2028🌼"
    assert encoded(name).encode() == quoted(name)
