"""Records, with their signatures and salts.

Random bytes hardly ever make a record, so an input is a list of edits to a sound one: first to
its values, and then to the file that holds it.
"""

import json
from dataclasses import asdict
from io import BytesIO

import atheris
from pydantic import TypeAdapter

from bot.games.beacon import PUBLIC_KEY, BeaconRound
from bot.games.pledge import Salt, pledge
from bot.games.strategy import Level
from bot.games.war.cards import deal
from bot.games.war.play import play
from bot.games.war.rules import Rules
from bot.records.check import check_item, check_value
from bot.records.claims import claim_of
from bot.records.reading import read_items
from bot.records.signature import BadSignatureError, sign, signer
from bot.records.verdict import Status
from bot.records.war.check import take_state
from bot.records.war.read import ImpossibleError
from bot.records.war.state import Ask, DealProof, WarGame, WarResult, WarState
from bot.records.war.write import write_state
from tests.support.beacon import REAL_ROUNDS
from tests.support.records import ALICE, KEY, SALT_POST, STARTED_AT, play_match, play_sevenup

_SALT = Salt.of_post(SALT_POST)
_BEACON_SALT = Salt.of_beacon(REAL_ROUNDS[0])
_STORED = TypeAdapter(WarState)
_AWKWARD = [
    *(None, True, False, 0, 1, 2, 7, 15, -1, 1000, 2**52 - 1, 2**64, 1.0, float("nan")),
    *([], {}, [[]], [1, 2], "", "\n", "\x1b[2J", "\0", "\ud800", "a" * 12 + "\udfff", "é" * 300),
    *("0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "2026-01-01T00:00:00+00:99"),
]
_SYNTAX = ["[", "]", "{", "}", '"', ",", "\\", "\n", "\r", "}\n{", "\ufeff", '{"records":[']
_LAYOUTS = ["%s", "[%s]", '{"uri":"at://x","value":%s}', '{"records":[{"value":%s}],"cursor":""}']
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


def _war_state(salt):
    rules, secret, match_id = Rules(roundCap="26", jokers="on"), "5" * 64, "3my5klkhg227s"
    decks = deal(rules, secret, salt.value)
    story = play(rules, decks)
    pledged = pledge("war", match_id, rules.pledge_terms, ALICE.did, secret)
    proof = DealProof(match_id, ALICE.did, pledged, secret, salt)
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
    _war_state(_SALT),
]
_SIGNED = [
    sign(each, KEY)
    for each in (
        play_match(5, target=10, salt=_BEACON_SALT).record(),
        play_sevenup(6, _BEACON_SALT).record(),
        _war_state(_BEACON_SALT),
    )
]
_SOUND += _SIGNED
_FIELDS = [
    (key, held[key]) for each in _SOUND for held, key in _places(each) if isinstance(key, str)
]
_FIELDS += [
    ("selfHeld", [1]),
    ("houseCopy", True),
    ("beacon", asdict(REAL_ROUNDS[1])),
    ("house", asdict(SALT_POST)),
    ("rechains", [{"fromRoll": 3, "commitments": ["a" * 64] * 2, "lastReveals": ["b" * 64] * 2}]),
]


def _copy(value):
    return json.loads(json.dumps(value))


def _edited(source, sound):
    record = _copy(sound)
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
    checked = check_item(item, [KEY.did], PUBLIC_KEY)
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
    verdict = check_value(write_state(state), "export").verdict
    assert verdict.ok, verdict.problem


def records(data):
    source = atheris.FuzzedDataProvider(data)
    record = _edited(source, source.PickValueInList(_SOUND))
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


def signatures(data):
    """`referee` passes only for the result that was signed, and `beacon` only for a real round."""
    source = atheris.FuzzedDataProvider(data)
    sound = source.PickValueInList(_SIGNED)
    record = _edited(source, sound)
    checks = check_value(record, "fuzz", [KEY.did], PUBLIC_KEY).verdict.checks
    if _is_same(record, sound):
        assert (checks["referee"], checks["beacon"]) == (Status.PASSED, Status.PASSED)
    try:
        is_signed = signer(record) == KEY.did
    except BadSignatureError:
        is_signed = False
    assert is_signed or checks.get("referee") is not Status.PASSED
    if is_signed:
        assert _result(record) == _result(sound)
    if checks.get("beacon") is Status.PASSED:
        salt = (record["lastResult"] if _is_war(record) else record)["daisychain"]["salt"]
        given = BeaconRound(salt["beacon"]["round"], salt["beacon"]["signature"])
        assert given in REAL_ROUNDS and salt["value"] == Salt.of_beacon(given).value


def _is_war(record):
    return record["$type"] == _SIGNED[-1]["$type"]


def _is_same(record, other):
    return json.dumps(record) == json.dumps(other)


def _result(record):
    """Leave out what differs between the copies of one result."""
    is_war = _is_war(record)
    result = _copy(record["lastResult"] if is_war else record)
    result.pop("seat", None)
    for holder in (result["daisychain"], *result.get("players", ())):
        for key in ("signature", "handle", "houseCopy"):
            holder.pop(key, None)
    return result


SEEDS = {}
