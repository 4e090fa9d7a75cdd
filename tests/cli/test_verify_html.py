"""`daisychain verify --html`."""

import json
import re

import pytest

from tests.support.cli import daisychain
from tests.support.records import edited, played_record

RECORD = played_record(1, target=20)


def record_in(page):
    return json.loads(re.search(r'id="record">(.*?)</script>', page, re.DOTALL)[1])


@pytest.fixture
def source(tmp_path):
    (tmp_path / "record.json").write_text(json.dumps(RECORD))
    return tmp_path / "record.json"


def test_the_page_is_written_again_for_a_changed_record_with_its_status(source, tmp_path):
    page = tmp_path / "out.html"
    daisychain("verify", "--html", page, source)
    assert record_in(page.read_text()) == RECORD
    changed = edited(RECORD, "winner", 3 - RECORD["winner"])
    daisychain("verify", "--html", page, "-", typed=json.dumps(changed), status=1)
    assert record_in(page.read_text()) == changed


def test_a_record_alone_gives_its_page_on_standard_output(source):
    page = daisychain("verify", "--html", source, stream="out")
    assert page.startswith("<!doctype html>")
    assert record_in(page) == RECORD


def test_a_record_is_never_overwritten(source):
    assert "left as it is" in daisychain("verify", "--html", source, source, status=2)
    assert json.loads(source.read_text()) == RECORD


@pytest.mark.parametrize(("records", "cause"), [([], "no record"), ([RECORD] * 2, "several")])
def test_a_page_needs_exactly_one_record(tmp_path, records, cause):
    page = tmp_path / "out.html"
    said = daisychain("verify", "--html", page, "-", typed=json.dumps(records), status=2)
    assert cause in said.splitlines()[-1]
    assert not page.exists()
