"""What other servers send: JSON that holds strangers' records, and the beacon's rounds."""

import json
from datetime import UTC, datetime

from bot.atproto.foreign_json import DEEPEST, read_object
from bot.games.beacon import BeaconRound, due_at, is_genuine
from tests.fuzz.inputs import run
from tests.support.beacon import REAL_ROUNDS, as_drand_sends

# Each stands for more than the fuzzer would find by itself.
_LONG = {b"<": b"[" * 150, b">": b"]" * 150, b"#": b"9" * 2500}


def foreign_json(data):
    for short, long in _LONG.items():
        data = data.replace(short, long, 12)
    if (value := run(read_object(data))) is not None:
        # Whatever comes next may walk it, and write it as UTF-8.
        json.dumps(value, ensure_ascii=False).encode()
        assert _depth(value) <= DEEPEST + 1
    # Any one record that is JSON at all leaves the rest of its page readable.
    try:
        json.loads(data.decode(), parse_int=str)
    except (ValueError, RecursionError):
        return
    page = run(read_object(b'{"records": [%b, "sound"], "cursor": "c"}' % data))
    assert (page["records"][1], page["cursor"]) == ("sound", "c")


def _depth(value):
    depth, level = 0, [value]
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [
            inner for each in level for inner in (each.values() if type(each) is dict else each)
        ]
    return depth


def rounds(data):
    if given := BeaconRound.from_json(run(read_object(data))):
        datetime.fromtimestamp(due_at(given.round), UTC)
        assert is_genuine(given) == (given in REAL_ROUNDS)


SEEDS = {
    "foreign_json": [
        '{"a": [1, -2.5e3, null, true, {"b": "\\" ] \\\\"}]}',
        '{"deep": <<< "[" >>>, "long": #, "longer": -##.#, "half": "\\ud800 \\udc00"}',
        '\ufeff{"\\udfff": <<{"k": <>}>>}',
    ],
    "rounds": [json.dumps(as_drand_sends(each)) for each in REAL_ROUNDS],
}
