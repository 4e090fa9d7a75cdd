import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.atproto.foreign_json import DEEPEST, read_object
from bot.atproto.repos import cid_of

CUT = {
    "deep lists": b"[" * 5000 + b"]" * 5000,
    "deep objects": b'{"a":' * 5000 + b'"]}\\""' + b"}" * 5000,
    "just too deep": b"[" * (DEEPEST - 2) + b"]" * (DEEPEST - 2),
    "a number of 5,000 digits": b"9" * 5000,
}
KEPT = {
    "205 deep": b"[" * 205 + b"]" * 205,
    "as deep as is kept": b"[" * (DEEPEST - 3) + b"]" * (DEEPEST - 3),
    "a lone surrogate": b'{"\\udc00": "\\ud83d"}',
    "not UTF-8": b'"\xff"',
    "a number past 64 bits": b"9" * 30,
    "a float out of range": b"1e999",
}


async def records_around(odd):
    page = await read_object(b'{"records": [{"n": 1}, {"odd": %b, "n": 2}, {"n": 3}]}' % odd)
    assert [each["n"] for each in page["records"]] == [1, 2, 3]
    json.dumps(page, ensure_ascii=False).encode()
    return page["records"]


@pytest.mark.parametrize("odd", CUT.values(), ids=CUT)
async def test_a_record_that_was_cut_has_no_cid(odd):
    first, cut, _ = await records_around(odd)
    assert cid_of(cut) is None
    assert cid_of(first)


@pytest.mark.parametrize("odd", KEPT.values(), ids=KEPT)
async def test_an_odd_record_fails_no_page(odd):
    _, kept, _ = await records_around(odd)
    assert "$link" not in json.dumps(kept)
    cid_of(kept)


@given(st.lists(st.text('[]{}"\\é😀')), st.booleans())
async def test_a_cut_changes_nothing_beside_it(texts, is_escaped):
    beside = json.dumps(texts, ensure_ascii=is_escaped).encode()
    deep = b"[" * 450 + beside + b"]" * 450
    page = await read_object(b'{"a": %b, "deep": %b, "z": %b}' % (beside, deep, beside))
    assert page["a"] == page["z"] == texts


@pytest.mark.parametrize("content", [b"", b"[]", b"<html>", b'{"a": "', b"[" * 5000, b"]" * 5000])
async def test_anything_else_is_no_object(content):
    assert await read_object(content) is None
