import json
from concurrent.futures import ProcessPoolExecutor

from bot.audit.chat import read_and_check
from tests.support.records import ALICE, BOB, played_record

RECORD = played_record(0, target=25)
FILE = "\n".join(
    ["{", json.dumps(RECORD), json.dumps(RECORD | {"winner": 2}), '{"$type": "a.b.c"}']
).encode()


def check_bytes(data, limit):
    return [checked for checked, _ in read_and_check(data, limit, keys=())]


def test_every_item_gets_a_title_and_a_verdict():
    match = f"Daisy {RECORD['matchId']}"
    one, two = f"seat 1 ({ALICE.did})", f"seat 2 ({BOB.did})"
    assert [(each.title, each.verdict.ok, each.is_usable) for each in check_bytes(FILE, 9)] == [
        ("Line 1", False, False),
        (f"{match}: {one} beat {two} 26–18", True, True),
        (f"{match}: {one} against {two}", False, True),
        ("Line 4", False, False),
    ]


def test_no_more_than_the_limit_are_checked():
    assert check_bytes(FILE, 2) == check_bytes(FILE, 9)[:2]


def test_it_runs_in_a_process_pool():
    with ProcessPoolExecutor(1) as pool:
        assert pool.submit(read_and_check, FILE, 9, ()).result() == read_and_check(FILE, 9, ())
