"""Records of every kind, honest and forged, and seeded changes to them."""

import json
from contextlib import suppress
from copy import deepcopy
from dataclasses import asdict, replace
from functools import cache
from itertools import permutations
from random import Random

from bot.games.pledge import Salt, SaltKind, pledge
from bot.games.strategy import Level
from bot.games.war.cards import deal
from bot.games.war.play import play
from bot.games.war.rules import VALUES, every_rule_set
from bot.records.build import copy_for, house_copy
from bot.records.claims import salt_of
from bot.records.ids import make_tid
from bot.records.signature import sign
from bot.records.war.state import Ask, DealProof, WarGame, WarResult, WarState
from bot.records.war.write import write_state
from tests.support.beacon import REAL_ROUNDS
from tests.support.forgeries import chosen_dice, resalted_match, resalted_war
from tests.support.records import (
    ABSENT,
    ALICE,
    BOB,
    BOT,
    KEY,
    OTHER_KEY,
    SALT_POST,
    STARTED_AT,
    edited,
    play_match,
    play_sevenup,
    played_record,
    web_record,
)


def war_state(seed, rules, *, is_midway=False, salt=None):
    secret, salt = Random(seed).randbytes(32).hex(), salt or Salt.of_click(str(seed))
    match_id, decks = make_tid(STARTED_AT, seed), deal(rules, secret, salt.value)
    pledged = pledge("war", match_id, rules.pledge_terms, ALICE.did, secret)
    story = play(rules, decks)
    state = WarState(STARTED_AT, 1, 1, 1, asks=[Ask("rule", "aces low", STARTED_AT)])
    cards = len(story.decks.player), len(story.decks.computer)
    proof = DealProof(match_id, ALICE.did, pledged, secret, salt)
    ending = story.ending.winner, story.ending.reason
    state.score(WarResult(*ending, *cards, story.round, rules, STARTED_AT, proof))
    if is_midway:
        state.game = WarGame(match_id, rules, STARTED_AT, decks=decks, round=2)
    return state


def salted_records(salt):
    """Return a record of each game, honestly played from a salt."""
    return [
        played_record(target=15, salt=salt),
        play_sevenup(salt=salt).record([ALICE, BOB]),
        write_state(war_state(0, every_rule_set()[0], salt=salt)),
    ]


def self_held(seats, **terms):
    record = played_record(dice_type=chosen_dice(seats), **terms)
    return edited(record, "daisychain.selfHeld", seats)


@cache
def honest_records():
    wars = [
        write_state(war_state(seed, rules, is_midway=seed % 2))
        for seed, rules in enumerate(every_rule_set()[::7])
    ]
    ours = [
        *(played_record(seed, target=25) for seed in range(2)),
        played_record(2, target=15, salt=Salt.of_post(SALT_POST)),
        played_record(3, target=15, salt=Salt.of_phrase("lucky")),
        *(played_record(moves, resign_after=moves) for moves in (0, 3, 8)),
        *(played_record(4, level=level) for level in Level),
        played_record(5, level=Level.PERFECT, target=100),
        played_record(6, level=Level.STEADY, resign_after=9),
        self_held([1], target=20, level=Level.EASY),
        self_held([2], target=20),
        self_held([1, 2], target=20),
        *(play_sevenup(seed).record([ALICE, other]) for seed, other in enumerate((BOB, BOB, BOT))),
        *salted_records(Salt.of_beacon(REAL_ROUNDS[1])),
    ]
    return [
        *(sign(record, KEY) for record in ours + wars),
        house_copy(sign(ours[0], OTHER_KEY)),
        copy_for(sign(ours[1], KEY), 2),
        web_record(7, target=25),
        web_record(8, target=25, level=Level.PERFECT),
        web_record(9, target=25, dice_type=chosen_dice(length=7)),
        *(edited(play_sevenup(seed).record(), "daisychain", ABSENT) for seed in (3, 4)),
        edited(wars[1], "lastResult.daisychain", ABSENT),
        edited(wars[3], "lastResult", None),
    ]


def long_records():
    """Return honest matches that outlast their chains, or the solver's table."""
    return [
        sign(played_record(target=1000, bank_at=60), KEY),
        edited(web_record(target=1000, bank_at=60), "players.1.bot", True),
        straying_bot(0, Level.STEADY, Level.PERFECT, target=101),
    ]


def straying_bot(seed, played_as, pledged_as, target=100):
    played = play_match(seed, target=target, level=played_as)
    played.game.level = pledged_as
    return played.record()


@cache
def forged_records():
    salts = [Salt.of_click(str(number)) for number in range(50)]
    true, against_bot = played_record(), played_record(level=Level.EASY, resign_after=6)
    moved = played_record(salt=Salt(SaltKind.POST, salts[0].value, SALT_POST))
    resalted = resalted_match(true, salts)
    signature = sign(true, KEY)["daisychain"]["signature"]
    return [
        resalted,
        sign(resalted, OTHER_KEY),
        edited(resalted, "daisychain.signature", signature),
        resalted_war(war_state(0, every_rule_set()[0]), salts),
        moved,
        *salted_records(replace(salts[0], beacon=REAL_ROUNDS[1])),
        played_record(salt=replace(Salt.of_beacon(REAL_ROUNDS[1]), kind=SaltKind.PHRASE)),
        edited(true, "daisychain.salt.value", salts[1].value),
        edited(true, "players", true["players"][::-1]),
        *(played_record(dice_type=chosen_dice([seat])) for seat in (1, 2)),
        played_record(dice_type=chosen_dice(serves=10)),
        edited(played_record(target=1000, bank_at=60), "daisychain.selfHeld", [1, 1]),
        edited(
            played_record(target=1000, bank_at=60, dice_type=chosen_dice(length=20_000)),
            "daisychain.selfHeld",
            [1, 2],
        ),
        self_held([2], level=Level.EASY),
        edited(against_bot, "winner", 1),
        edited(against_bot, "daisychain.level", ABSENT),
        edited(edited(against_bot, "players", against_bot["players"][::-1]), "seat", 2),
        *(straying_bot(seed, *levels) for seed, levels in enumerate(permutations(Level, 2))),
    ]


TIMES = [
    *("2024-02-29T00:00:00Z", "2026-02-29T00:00:00Z", "2026-03-14T24:00:01Z"),
    *("2026-03-14T23:59:60Z", "0000-12-31T23:00:00-05:00", "0001-01-01T00:00:00Z"),
    *("0001-01-01T00:00:00+00:01", "9999-12-31T23:59:59.9999999Z", "9999-12-31T23:59:59-00:01"),
    *("2026-03-14T15:09:26+23:59", "2026-03-14T15:09:26-24:00", "2026-03-14T15:09:26"),
]
ODD_VALUES = [
    *(None, True, False, 0, 1, 2, 3, 7, -1, 1.0, 2.0, -0.0, 0.5, 1e21, 1e-7, 101, 1000, 1001),
    *(2**52 - 1, 2**52, 2**53 - 1, 2**53, 10**400, float("nan"), float("inf")),
    *("", "1", "\udfff", "a\ud800", "é" * 6 + "x", "\u2028\x7f\x1f</script>", "x" * 2049),
    *("👩‍👩‍👧", "e\u0301" * 4, "e\u0301" * 5, "😀" * 2048, "constructor", "__proto__"),
    *([], [1], [2], [1, 2], [[]], [None, None], {}, {"length": 2}, {"toString": 1}),
    {"😀": 1, "\uffff": 2, "10": 3, "9": 4},
]
WORDS = [
    ["bank", "bust", "win", "forfeit", "won"],
    ["away", "no-reveal", "turn-timeout"],
    ["post", "phrase", "click"],
    ["jade", "brick", "bone"],
    ["player", "computer", "draw"],
    ["war-bust", "out-of-cards", "round-cap", "round-cap-tie"],
    [*"♠♥♦♣", None],
    [level.value for level in Level],
    *VALUES.values(),
]
ADDED_FIELDS = [
    *(("bot", True), ("bot", False), ("houseCopy", True), ("level", "easy"), ("rechains", [])),
    *(("selfHeld", [1]), ("selfHeld", [1, 2]), ("forfeitReason", "away"), ("signature", None)),
    *((name, {"uri": SALT_POST.uri, "cid": SALT_POST.cid}) for name in ("post", "house")),
    *(("__proto__", {"bot": True, "winner": 1}), ("\udfff", 1), ("suit", "♠")),
]


def _pick_place(record, rng):
    """Walk down at random, so that a long list of rolls does not crowd out the other fields."""
    holder = record
    while True:
        step = rng.choice(list(holder)) if isinstance(holder, dict) else rng.randrange(len(holder))
        child = holder[step]
        is_container = isinstance(child, dict | list) and child
        if is_container and rng.random() < 0.85:
            holder = child
        elif is_container or holder is not record or rng.random() < 0.4:
            return holder, step


def _near(value, rng):
    """Return a value of the same form, so that the change may get past `shape`."""
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + rng.choice((-1, 1) if value > 1 else (1,))
    if isinstance(value, list) and value:
        at = rng.randrange(len(value))
        return rng.choice((value[::-1], value[:at], value[: at + 1] + deepcopy(value[at:])))
    if isinstance(value, dict):
        name, added = rng.choice([*ADDED_FIELDS, *[("note", rng.choice(ODD_VALUES))] * 5])
        return value | {name: deepcopy(added)}
    if not isinstance(value, str) or not value:
        return 1
    if kin := [words for words in WORDS if value in words]:
        return rng.choice(kin[0])
    if value.startswith("2026-"):
        return rng.choice(TIMES)
    at = rng.randrange(len(value))
    sign = rng.choice("234567abcdef" * 3 + "A.-_:%\n ")
    return value[:at] + sign + value[at + (rng.random() < 0.9) :]


def _move_a_bank(record, rng):
    """Move one roll to a neighbouring turn, which leaves the dice as they fell."""
    turns = record["turns"]
    at = rng.randrange(len(turns) - 1)
    rolls = turns[at]["rolls"] + turns[at + 1]["rolls"]
    cut = len(turns[at]["rolls"]) + rng.choice((-1, 1))
    turns[at]["rolls"], turns[at + 1]["rolls"] = rolls[:cut], rolls[cut:]


def changed(record, rng):
    record = json.loads(json.dumps(record))
    if len(record.get("turns", ())) > 1 and rng.random() < 0.05:
        _move_a_bank(record, rng)
        return record
    if (salt := salt_of(record)) and rng.random() < 0.02:
        salt["beacon"] = asdict(rng.choice(REAL_ROUNDS))
    for _ in range(rng.choice((1, 1, 1, 2, 3))):
        (holder, step), how = _pick_place(record, rng), rng.random()
        if how < 0.08:
            del holder[step]
        elif how < 0.25:
            holder[step] = deepcopy(rng.choice(ODD_VALUES))
        elif how < 0.28:
            record = _near(record, rng)
        else:
            holder[step] = _near(holder[step], rng)
    if rng.random() < 0.3:
        # Signing again puts the odd values through canonical JSON. Some records cannot be signed.
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            return sign(record, KEY)
    return record


def sweep(seed, count):
    rng = Random(seed)
    return [changed(rng.choice(honest_records()), rng) for _ in range(count)]
