"""The browser's checker agrees with Python's. SWEEP=N sets the number of changed records."""

import json
import os
from base64 import b64encode, urlsafe_b64decode, urlsafe_b64encode
from collections import Counter
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from bot.games import chains
from bot.games.beacon import LAST_ROUND, PUBLIC_KEY
from bot.games.pledge import Salt
from bot.games.strategy import SOLVER, Level
from bot.games.war.cards import FIRST_JOKER, card_of, deal
from bot.games.war.play import play
from bot.games.war.rules import every_rule_set
from bot.records.check import check_record
from bot.records.signature import SigningKey, sign
from bot.records.war.write import write_state
from tests.support.beacon import REAL_ROUNDS, signed_round
from tests.support.browser import open_browser
from tests.support.changed_records import (
    ODD_VALUES,
    TIMES,
    forged_records,
    honest_records,
    long_records,
    salted_records,
    sweep,
    war_state,
)
from tests.support.checker import SOURCE, NodeChecker, pythons_verdict, serve_checker, verdict_in
from tests.support.layouts import LAYOUTS
from tests.support.records import ABSENT, KEY, edited, play_sevenup, played_record
from tests.support.signed import KINDS, play_signed

SWEEP = int(os.environ.get("SWEEP", 2000))
RECORD = played_record(target=10)
needs_vectors = pytest.mark.skipif(
    not os.environ.get("VECTOR_DIR"), reason="VECTOR_DIR does not name a folder of vectors"
)


@pytest.fixture
def checker(tmp_path):
    return NodeChecker(tmp_path / "checker")


def vectors(pattern):
    files = sorted(Path(os.environ["VECTOR_DIR"]).glob(pattern))
    assert files
    return [json.loads(line) for file in files for line in file.read_bytes().splitlines()]


def read(checker, files):
    files = (each.encode() if isinstance(each, str) else each for each in files)
    return checker.run("read", [[b64encode(each).decode()] for each in files])


def test_it_fits_its_share_of_the_page():
    assert sum(file.stat().st_size for file in SOURCE.iterdir()) <= 45_000


@needs_vectors
def test_it_agrees_on_the_vectors(checker):
    assert checker.disagreements([each["value"] for each in vectors("*.jsonl")]) == []


@needs_vectors
def test_war_ends_as_the_web_games_does(checker):
    def numbers(deck):
        return [card_of(c["rank"], c["suit"]) if c.get("suit") else FIRST_JOKER for c in deck]

    cases = vectors("war-games.jsonl")
    games = [case["value"]["current"] for case in cases]
    calls = [
        (g["rules"], [numbers(g["player"]), numbers(g["computer"])], g["round"]) for g in games
    ]
    for case, war in zip(cases, checker.run("playWar", calls), strict=True):
        assert war.items() >= (case["expect"] | {"isEndless": case["loops"]}).items()


async def test_honest_records_pass(checker, club):
    records = [*honest_records(), *long_records()]
    records += [await play_signed(club, kind) for kind in KINDS]
    assert all(pythons_verdict(record)[0] for record in records)
    assert checker.disagreements(records) == []


def test_it_agrees_on_the_forgeries(checker):
    records = forged_records()
    assert all(("referee", "passed") not in pythons_verdict(record)[2] for record in records)
    assert checker.disagreements(records) == []


def test_it_agrees_on_a_sweep_of_changed_records(checker):
    seen = Counter()
    for seed, start in enumerate(range(0, SWEEP, 5000)):
        records = sweep(seed, min(SWEEP - start, 5000))
        assert checker.disagreements(records)[:3] == []
        seen.update(check for record in records for check in pythons_verdict(record)[2])
    print(sorted(seen.items()))
    # Each of the seven checks came out in all three ways, but `shape` is always provable, and
    # `beacon` never passes.
    assert len(seen) == 19


def test_a_rounds_signature_is_all_that_python_checks_and_it_does_not(checker):
    real, forged = (
        salted_records(Salt.of_beacon(each)) for each in (REAL_ROUNDS[1], signed_round(1000))
    )
    for records, status in (real, "passed"), (forged, "failed"):
        for record, result in zip(records, checker.check(records), strict=True):
            assert (result["ok"], result["checks"]["beacon"]) == (True, "not provable")
            assert check_record(record, (), PUBLIC_KEY).checks == result["checks"] | {
                "beacon": status
            }


def test_it_agrees_on_odd_rounds(checker):
    daisy, _, war = salted_records(Salt.of_beacon(REAL_ROUNDS[1]))
    signature = REAL_ROUNDS[1].signature
    values = [*ODD_VALUES, ABSENT, LAST_ROUND, LAST_ROUND + 1, signature.upper(), f"{signature}\n"]
    records = [
        edited(record, f"{holder}daisychain.salt.beacon{field}", value)
        for record, holder in ((daisy, ""), (war, "lastResult."))
        for field in ("", ".round", ".signature")
        for value in values
    ]
    assert checker.disagreements(records) == []


def test_it_agrees_on_odd_values(checker):
    signed = sign(RECORD, KEY)
    raw = urlsafe_b64decode(signed["daisychain"]["signature"]["value"] + "==")
    order = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
    high_s = raw[:32] + (order - int.from_bytes(raw[32:])).to_bytes(32)
    spellings = [urlsafe_b64encode(each).decode()[:86] for each in (high_s, bytes(64))]
    paths = ["$type", "seat", "players", "turns", "note", "daisychain", "daisychain.signature"]
    records = [
        *ODD_VALUES,
        *(edited(signed, path, value) for path in paths for value in ODD_VALUES),
        *(edited(RECORD, "createdAt", time) for time in TIMES),
        *(edited(signed, "daisychain.signature.value", value) for value in spellings),
        *(edited(signed, "daisychain.signature.key", KEY.did[:-1] + last) for last in "abcdefgh"),
        *(sign(RECORD, SigningKey.generate()) for _ in range(20)),
        *(edited(RECORD, "turns", [{"rolls": [2] * count}]) for count in (100_000, 100_001)),
    ]
    assert checker.disagreements([each for each in records if not isinstance(each, list)]) == []


@pytest.mark.parametrize(
    ("file", "right", "wrong"),
    [
        ("reading.js", "Object(number)", "number"),
        ("pledge.js", "if (wrong) return", "if (false) return"),
        ("pledge.js", "|| value !== digest", ""),
        ("strategy.js", "|| banks === bank > roll", "|| true"),
        (
            "signature.js",
            "imported, signature, signed)) && key",
            "imported, signature, signed), key)",
        ),
    ],
)
def test_a_fault_in_the_checker_is_found(checker, file, right, wrong):
    source = (SOURCE / file).read_text("utf-8")
    assert right in source
    (checker.folder / file).write_text(source.replace(right, wrong), "utf-8")
    assert checker.disagreements([*forged_records(), edited(RECORD, "seat", 1.0)])


def test_each_roll_comes_with_its_hashes(checker):
    record = play_sevenup().record()
    [result] = checker.check([record])
    coin, rolls, proof = result["coin"], result["rolls"], record["daisychain"]
    assert coin["first"] == record["firstPlayer"]
    assert [roll["faces"] for roll in rolls] == [
        r for each in record["rounds"] for r in each["rolls"]
    ]
    above = proof["commitments"]
    for number, roll in enumerate([coin, *rolls]):
        assert all(map(chains.opens, roll["links"], above))
        assert roll["text"].endswith("|".join(above := roll["links"]))
        assert (roll.get("number", 0), roll["digest"]) == (
            number,
            chains.digest(roll["text"]).hex(),
        )


def test_a_digest_that_runs_out_goes_on_with_its_own_hash(checker):
    digests = [b"\xfc" * 32, b"\xff" * 31 + b"\xfb"]
    faces = checker.run("facesOf", [(each.hex(), 2) for each in digests])
    assert faces == [list(islice(chains.faces(each), 2)) for each in digests]


def test_war_is_played_out_alike_under_every_rule_set(checker):
    states = [war_state(seed, rules) for seed, rules in enumerate(every_rule_set())]
    for state, result in zip(states, checker.check(map(write_state, states)), strict=True):
        rules, proof, counts = state.last_result.rules, state.last_result.proof, []
        story = play(rules, deal(rules, proof.secret, proof.salt.value), counts=counts)
        told = {"counts": counts, "wars": story.wars, "biggestPot": story.biggest_pot}
        assert result["ok"]
        assert result["war"].items() >= told.items()


def test_the_solvers_agree(checker):
    rng = Random(0)
    needs = [(rng.randint(1, 100), rng.randint(1, 100)) for _ in range(2000)]
    positions = [(mine, theirs, rng.randrange(mine)) for mine, theirs in needs]
    assert checker.run("winChances", positions) == [asdict(SOLVER.chances(*p)) for p in positions]


def test_every_way_of_saving_reads_the_same(checker):
    records = [RECORD, RECORD | {"records": [1], "value": 2}, RECORD | {"__proto__": {"é": "\\"}}]
    styles = [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-16-be", "\r")]
    files = [
        layout(records).replace("\n", newline).encode(encoding)
        for layout in LAYOUTS.values()
        for encoding, newline in styles
    ]
    assert read(checker, files) == [records] * len(files)


def padded(size):
    return json.dumps(RECORD | {"pad": "x" * (size - len(json.dumps(RECORD | {"pad": ""})))})


def nested(depth):
    return '{"a":' * depth + "1" + "}" * depth


def test_what_is_just_within_the_limits_is_read(checker):
    files = [padded(1_000_000), nested(64), json.dumps([RECORD] * 1500)]
    assert [len(records) for records in read(checker, files)] == [1, 1, 1500]


def test_what_cannot_be_read_has_its_cause_named(checker):
    whole = json.dumps(RECORD)
    causes = {
        " \n": "no record",
        '{"records": []}': "no record",
        b"\x89PNG\r\n": "a picture",
        "<!doctype html>": "Line 1 is not JSON",
        f"{whole}\n12 monkeys": "Line 2 is not JSON",
        '{\n  "a": 1,\n  oops}': "line 3, column 3",
        f"[{whole}": "cut short",
        padded(1_000_001): "1 MB",
        padded(3_000_000): "1 MB",
        json.dumps({"a": "é" * 500_000}, ensure_ascii=False): "1 MB",
        json.dumps({"a": ["\\" * 9] * 90_000}): "1 MB",
        json.dumps({"a": [True] * 200_000}): "1 MB",
        json.dumps({"a": [False] * 200_000}): "1 MB",
        nested(65): "64 deep",
        "[" * 100_000: "64 deep",
        '{"a": ' + "9" * 5000 + "}": "too long",
    }
    cut = json.dumps({"n": -1.5, "t": True} | RECORD)
    causes |= {cut[:length]: "cut short" for length in range(1, len(cut))}
    for cause, answer in zip(causes.values(), read(checker, causes), strict=True):
        assert cause in answer["thrown"]


IN_THE_BROWSER = """async ([text, trustedKeys]) => {
  const { checkRecord } = await import("/check.js");
  const { readRecords } = await import("/reading.js");
  const results = [];
  for (const record of readRecords(text)) results.push(await checkRecord(record, { trustedKeys }));
  return results;
}"""


async def test_chromium_agrees_and_says_when_it_has_no_cryptography():
    records = [sign(played_record(level=Level.PERFECT, target=100), KEY), *sweep(1, 30)]
    given = [json.dumps(records), [KEY.did]]
    async with open_browser() as browser:
        page = await browser.page()
        await page.route("**/*", serve_checker)
        await page.goto("https://daisychain.test/")
        results = await page.evaluate(IN_THE_BROWSER, given)
        assert [*map(verdict_in, results)] == [*map(pythons_verdict, records)]
        await page.goto("http://daisychain.test/")
        result, *_ = await page.evaluate(IN_THE_BROWSER, given)
    assert (result["ok"], result["isUsable"], result["checks"]) == (False, False, {})
    assert "https" in result["problem"]
