import json
import tracemalloc
from io import BytesIO, RawIOBase
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.records.reading import read_items
from tests.support.layouts import LAYOUTS, lines
from tests.support.records import played_record

RECORDS = [played_record(seed, target=10) for seed in range(3)]
FIRST, SECOND, THIRD = RECORDS


layouts = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)


def read(data):
    """Return each item's value, or else its problem."""
    stream = BytesIO(data.encode() if isinstance(data, str) else data)
    return [item.problem or item.value for item in read_items(stream)]


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


def padded(size):
    return SECOND | {"pad": "x" * (size - len(json.dumps(SECOND | {"pad": ""})))}


@layouts
@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\r")],
)
def test_every_way_of_saving_reads_the_same(layout, encoding, newline):
    assert read(layout(RECORDS).replace("\n", newline).encode(encoding)) == RECORDS


@pytest.mark.parametrize("layout", ["JSON Lines", "pretty records", "array", "listRecords"])
def test_many_small_records_are_not_one_large_one(layout):
    text = LAYOUTS[layout](RECORDS * 400)
    assert len(text) > 1_000_000
    assert read(text) == RECORDS * 400


@pytest.mark.parametrize("text", ["", " \n", "[]", '{"records": []}', "\ufeff"])
def test_nothing_holds_no_items(text):
    assert read(text) == []


def test_a_records_own_fields_are_not_taken_for_a_wrapper():
    record = {"$type": FIRST["$type"], "records": [1], "value": 2} | FIRST
    assert read(json.dumps(record)) == [record]


ON_ONE_LINE = [
    "end to end",
    "array",
    "under value",
    "listRecords",
    "cursor first",
    "array of pages",
]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("broken", range(3))
@pytest.mark.parametrize("typo", ["{0}", '{0}"]', '{0}", "x": [{{', '{0}" oops'])
def test_a_broken_record_hides_only_the_rest_of_its_line(layout, broken, typo):
    secret = RECORDS[broken]["daisychain"]["secret"]
    found = read(LAYOUTS[layout](RECORDS).replace(f'{secret}"', typo.format(secret)))
    assert found.pop(broken).startswith("broken JSON")
    shares_its_line = layout in ON_ONE_LINE or (layout == "pages" and broken > 0)
    assert found == RECORDS[:broken] + ([] if shares_its_line else RECORDS[broken + 1 :])


@pytest.mark.parametrize("indent", [None, 2])
def test_a_first_record_cut_anywhere_hides_no_other(indent):
    whole = json.dumps(FIRST, indent=indent)
    rest = lines([SECOND, THIRD], indent=indent)
    for length in range(1, len(whole)):
        assert read(f"{whole[:length]}\n{rest}") == ["broken JSON: it is cut short", SECOND, THIRD]


def test_broken_lines_in_a_row_are_each_reported():
    found = read(f'{{"a":\n{{oops}}\nnot json\n{json.dumps(FIRST)}\nnull\n')
    assert [*map(type, found)] == [str, str, str, dict, type(None)]


def test_an_array_that_is_cut_between_records_is_reported():
    assert read(json.dumps(RECORDS)[:-1]) == [*RECORDS, "broken JSON: the array is cut short"]


@pytest.mark.parametrize("data", ["# Title\n\nWords.\n", "2024,a\n2025,b\n", b"\x89PNG\r\n\x1a\n"])
def test_another_kind_of_file_is_one_fault(data):
    [problem] = read(data)
    assert "not a record. Use the match's .json file" in problem


def test_faults_are_placed_by_line_and_column_however_far_in():
    text = lines([FIRST] * 300) + '  {"a": 1\n   "b": 2}\n' + lines([FIRST] * 300) + ' {"a" 1}'
    faults = [item for item in read_items(BytesIO(text.encode())) if item.problem]
    assert [(item.line, item.problem) for item in faults] == [
        (301, "broken JSON: expecting ',' delimiter at line 302, column 4"),
        (603, "broken JSON: expecting ':' delimiter at line 603, column 7"),
    ]


@pytest.mark.parametrize("layout", ["JSON Lines", "array"])
def test_the_size_limit_is_exact(layout):
    assert read(LAYOUTS[layout]([padded(1_000_000)])) == [padded(1_000_000)]
    assert "over 1 MB" in read(LAYOUTS[layout]([padded(1_000_001)]))[0]


def test_the_size_limit_counts_bytes():
    (problem,) = read(json.dumps(FIRST | {"pad": "é" * 500_000}, ensure_ascii=False))
    assert "over 1 MB" in problem


@pytest.mark.parametrize("layout", ["JSON Lines", "pretty records", "array", "listRecords"])
@pytest.mark.parametrize("pad", ["x" * 1_500_000, ["x" * 100] * 15_000], ids=["text", "list"])
def test_a_large_record_hides_only_the_rest_of_its_line(layout, pad):
    first, problem, *rest = read(LAYOUTS[layout]([FIRST, SECOND | {"pad": pad}, THIRD]))
    assert (first, rest) == (FIRST, [] if layout in ON_ONE_LINE else [THIRD])
    assert "over 1 MB" in problem


@layouts
def test_the_depth_limit_is_exact_and_is_the_records_own(layout):
    deepest, too_deep = FIRST | {"x": nested(63)}, SECOND | {"x": nested(64)}
    first, problem, third = read(layout([deepest, too_deep, THIRD]))
    assert (first, third) == (deepest, THIRD)
    assert "over 64 deep" in problem


@pytest.mark.parametrize(
    "text",
    ["[" * 65 + "]" * 65, "[" * 100_000, '{"a":' * 100_000, '{"a":[' * 100_000],
    ids=["65", "arrays", "objects", "both"],
)
def test_bottomless_nesting_is_refused_alone(text):
    problem, *rest = read(f"{text}\n{json.dumps(RECORDS)}")
    assert "over 64 deep" in problem
    assert rest == RECORDS


def test_a_deep_record_that_is_also_broken_is_one_fault():
    problem, *rest = read('{"$type":[' * 300 + "1," * 495_000 + "x\n" + lines(RECORDS))
    assert "over 64 deep" in problem
    assert rest == RECORDS


def test_a_deep_record_over_many_lines_is_not_tried_at_each():
    found = read('{"$type":[\n' * 330 + "1," * 1000)
    assert ["over 64 deep" in problem for problem in found[:10]] == [True] * 10
    assert len(found) <= 11


def test_lines_that_each_open_a_level_of_one_broken_record_are_not_each_tried():
    found = read('{"a":[\n' * 30 + "[]," * 1000 + "}\n" + lines(RECORDS))
    assert found[-3:] == RECORDS
    assert len(found) < 10


def test_brackets_in_a_broken_records_text_are_not_depth():
    assert read('{"a": "' + "[" * 99 + '", oops}')[0].startswith("broken JSON")


def test_a_huge_number_is_refused_alone():
    assert read(f'{{"a": {"9" * 5000}}}\n{json.dumps(FIRST)}')[1:] == [FIRST]


@given(st.lists(st.sampled_from([*'{}[]",: \n\\1', '"$type"', '"records"', '"value"', "null"])))
def test_no_text_on_the_lines_before_hides_a_record(pieces):
    assert read("".join(pieces) + "\n" + lines(RECORDS)).count(SECOND) == 1


class Endless(RawIOBase):
    def __init__(self, opening, repeated):
        self.pending, self.repeated, self.served = opening.encode(), repeated.encode(), 0

    def read(self, size):
        self.pending += self.repeated * (size // len(self.repeated) + (len(self.pending) < size))
        chunk, self.pending = self.pending[:size], self.pending[size:]
        self.served += size
        return chunk


@pytest.mark.parametrize(("opening", "separator"), [("", "\n"), ("[", ","), ('{"records":[', ",")])
def test_memory_does_not_grow_with_the_stream(opening, separator):
    stream = Endless(opening, json.dumps(padded(10_000)) + separator)
    tracemalloc.start()
    try:
        count = sum(item.problem is None for item in islice(read_items(stream), 2000))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert count == 2000
    assert peak < 5_000_000 < stream.served / 3


def test_an_endless_record_is_refused_without_reading_on():
    stream = Endless('{"pad": "', "x")
    assert "over 1 MB" in next(read_items(stream)).problem
    assert stream.served < 1_200_000
