"""Fuzz record reading: `python -m tests.fuzz.records -max_total_time=30`.

Random bytes hardly ever make a record, so an input is a list of edits to a sound one: first to
its values, and then to the file that holds it.
"""

import json
import sys
import tempfile
from dataclasses import asdict
from io import BytesIO

import atheris
from pydantic import TypeAdapter

with atheris.instrument_imports(include=["bot"]):
    from bot.games.pledge import Salt, pledge
    from bot.games.strategy import Level
    from bot.games.war.cards import deal
    from bot.games.war.play import play
    from bot.games.war.rules import Rules
    from bot.records.check import check_item, check_value
    from bot.records.claims import claim_of
    from bot.records.reading import read_items
    from bot.records.verdict import Status
    from bot.records.war.check import take_state
    from bot.records.war.read import ImpossibleError
    from bot.records.war.state import Ask, DealProof, WarGame, WarResult, WarState
    from bot.records.war.write import write_state
    from tests.support.records import ALICE, SALT_POST, STARTED_AT, play_match, play_sevenup

_SALT = Salt.of_post(SALT_POST)
_STORED = TypeAdapter(WarState)
_AWKWARD = [
    *(None, True, False, 0, 1, 2, 7, 15, -1, 1000, 2**52 - 1, 2**64, 1.0, float("nan")),
    *([], {}, [[]], [1, 2], "", "\n", "\x1b[2J", "\0", "\ud800", "a" * 12 + "\udfff", "é" * 300),
    *("0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "2026-01-01T00:00:00+00:99"),
]
_SYNTAX = ["[", "]", "{", "}", '"', ",", "\\", "\n", "\r", "}\n{", "\ufeff", '{"records":[']
_LAYOUTS = ["%s", "[%s]", '{"uri":"at://x","value":%s}', '{"records":[{"value":%s}],"cursor":""}']
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


def _war_state():
    rules, secret, match_id = Rules(roundCap="26", jokers="on"), "5" * 64, "3my5klkhg227s"
    decks = deal(rules, secret, _SALT.value)
    story = play(rules, decks)
    pledged = pledge("war", match_id, rules.pledge_terms, ALICE.did, secret)
    proof = DealProof(match_id, ALICE.did, pledged, secret, _SALT)
    ending, counts = story.ending, (len(story.decks.player), len(story.decks.computer))
    state = WarState(STARTED_AT, asks=[Ask("feature", "more jokers", STARTED_AT)])
    state.score(
        WarResult(ending.winner, ending.reason, *counts, story.round, rules, STARTED_AT, proof)
    )
    state.game = WarGame(match_id, rules, STARTED_AT, decks=decks, round=2)
    return write_state(state)


def _places(value):
    """Yield holders and keys. Only the ends of a list, or cards would get most edits."""
    if value and isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else (0, -1):
            yield value, key
            yield from _places(value[key])


_SOUND = [
    play_match(1, target=25, salt=_SALT).record(),
    play_match(2, target=25, level=Level.PERFECT).record(),
    play_match(3, target=25, resign_after=5).record(),
    play_sevenup(4).record(),
    _war_state(),
]
_FIELDS = [
    (key, held[key]) for each in _SOUND for held, key in _places(each) if isinstance(key, str)
]
_FIELDS += [
    ("selfHeld", [1]),
    ("houseCopy", True),
    ("house", asdict(SALT_POST)),
    ("rechains", [{"fromRoll": 3, "commitments": ["a" * 64] * 2, "lastReveals": ["b" * 64] * 2}]),
]


def _copy(value):
    return json.loads(json.dumps(value))


def _edited_record(source):
    record = _copy(source.PickValueInList(_SOUND))
    for _ in range(source.ConsumeIntInRange(0, 3)):
        holder, key = source.PickValueInList(list(_places(record)))
        match source.ConsumeIntInRange(0, 5):
            case 0:
                del holder[key]
            case 1:
                holder[key] = source.ConsumeUnicode(source.ConsumeIntInRange(0, 30))
            case 2:
                holder[key] = _copy(source.PickValueInList(_FIELDS)[1])
            case 3 if isinstance(holder, dict):
                holder.update([_copy(source.PickValueInList(_FIELDS))])
            case 3:
                holder.insert(key, _copy(holder[key]))
            case _:
                holder[key] = _copy(source.PickValueInList(_AWKWARD))
    return record


def _damaged(source, data):
    for _ in range(source.ConsumeIntInRange(1, 4)):
        start = source.ConsumeIntInRange(0, len(data))
        end = start + source.PickValueInList([0, 1, 20, len(data)])
        if source.ConsumeBool():
            piece = source.ConsumeBytes(source.ConsumeIntInRange(0, 40))
        else:
            piece = source.PickValueInList(_SYNTAX).encode() * source.PickValueInList([1, 2, 70])
        data = data[:start] + piece + data[end:]
    return data


def _check(item):
    checked = check_item(item)
    verdict = checked.verdict
    assert verdict.ok == (verdict.problem is None)
    assert f"{checked.title} {verdict.problem}".isprintable(), ascii(checked)
    assert "codec" not in (verdict.problem or ""), "Python's words in place of ours"
    if verdict.checks["shape"] is Status.PASSED:
        claim_of(item.value)


def _take(value):
    """What is taken over must be fit to store, to play on and to export."""
    try:
        state = take_state(value, "3my5klkhg227s")
    except ImpossibleError as error:
        assert str(error).isprintable()
        return
    assert _STORED.validate_json(_STORED.dump_json(state)) == state
    assert not state.game or state.game.story(None).ending
    assert check_value(write_state(state), "export").verdict.ok


def fuzz(data):
    source = atheris.FuzzedDataProvider(data)
    record = _edited_record(source)
    text = source.PickValueInList(_LAYOUTS) % json.dumps(
        record, indent=source.PickValueInList([None, 2])
    )
    copies = source.ConsumeIntInRange(1, 2)
    file = "\n".join([text] * copies).encode(source.PickValueInList(_ENCODINGS))
    is_damaged = source.ConsumeBool()
    items = list(read_items(BytesIO(_damaged(source, file) if is_damaged else file)))
    if not is_damaged and "$type" in record:
        assert json.dumps([item.value for item in items]) == json.dumps([record] * copies)
    for item in items:
        _check(item)
        _take(item.value)


if __name__ == "__main__":
    program, *options = sys.argv
    defaults = [f"-artifact_prefix={tempfile.gettempdir()}/", "-timeout=10", "-len_control=0"]
    atheris.Setup([program, *defaults, "-max_len=256", *options], fuzz)
    atheris.Fuzz()
