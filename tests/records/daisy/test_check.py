import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.pledge import Salt, pledge
from bot.games.strategy import Level
from bot.records.check import check_record, examine
from bot.records.ids import GUEST_HANDLE
from tests.support.records import (
    ALICE,
    BOB,
    BOT,
    SALT_POST,
    edited,
    failures,
    played_record,
    web_record,
)

ALL_PASSED = dict.fromkeys(["shape", "rules", "dice", "pledge"], "passed")
ALL_PASSED["referee"] = "not provable"  # These records are unsigned.
terms = {
    "seed": st.integers(0, 2**32),
    "target": st.integers(1, 100),
    "level": st.none() | st.sampled_from(Level),
    "salt": st.sampled_from([None, Salt.of_phrase("clover"), Salt.of_post(SALT_POST)]),
}
won_records = st.builds(played_record, **terms)
records = st.builds(played_record, **terms, resign_after=st.none() | st.integers(0, 30))


def stripped(record):
    return {key: value for key, value in record.items() if key != "daisychain"}


@given(records)
def test_any_played_match_passes_every_check(record):
    bot = {"bot": "passed"} if "level" in record["daisychain"] else {}
    verdict = check_record(record)
    assert (verdict.checks, verdict.problem) == (ALL_PASSED | bot, None)


@settings(max_examples=20)
@given(records.map(stripped), st.integers(1, 5))
def test_changing_any_one_roll_fails_and_names_it(record, shift):
    number = 0
    for index, turn in enumerate(record["turns"]):
        for place, face in enumerate(turn["rolls"]):
            number += 1
            changed = (face - 1 + shift) % 6 + 1
            verdict = check_record(edited(record, f"turns.{index}.rolls.{place}", changed))
            assert verdict.checks["dice"] == "failed"
            assert (
                f"roll {number}, in turn {index + 1}, is recorded as {changed}" in verdict.problem
            )


@settings(max_examples=30)
@given(records, st.integers(0, 255))
def test_changing_any_one_link_fails(record, bit):
    for field in ("commitments", "lastReveals"):
        for index, link in enumerate(record[field]):
            changed = f"{int(link, 16) ^ 1 << bit:064x}"
            assert "dice" in failures(edited(record, f"{field}.{index}", changed))


@given(won_records)
def test_changing_the_winner_of_a_won_match_fails(record):
    assert failures(record | {"winner": 3 - record["winner"]}) == {"rules"}


def test_a_stolen_start_fails():
    record = played_record(resign_after=0)
    verdict = check_record(record | {"firstPlayer": 3 - record["firstPlayer"]})
    assert verdict.problem.startswith(f"the coin (roll 0) gives seat {record['firstPlayer']}")


def test_a_web_record_has_no_pledge_to_prove_and_no_level():
    checks = check_record(web_record(level=Level.EASY)).checks
    assert checks == ALL_PASSED | {"pledge": "not provable", "bot": "not provable"}


@pytest.mark.parametrize(("level", "status"), [("easy", "passed"), ("perfect", "not provable")])
def test_above_100_only_the_perfect_bot_is_not_provable(level, status):
    record = played_record(target=101, level=Level.EASY)
    proof = record["daisychain"]
    proof["level"] = level
    proof["pledge"] = pledge("daisy", record["matchId"], ("101", level), ALICE.did, proof["secret"])
    assert check_record(record).checks == ALL_PASSED | {"bot": status}


def test_the_title_gives_a_result_only_where_the_record_bears_it_out():
    record = played_record(0, target=25)
    match = f"Daisy {record['matchId']}"
    one, two = f"seat 1 ({ALICE.did})", f"seat 2 ({BOB.did})"
    assert examine(record).title == f"{match}: {one} beat {two} 26–18"
    assert examine(record | {"winner": 2}).title == f"{match}: {one} against {two}"
    assert examine(record | {"winner": 3}).title == match
    assert examine(record | {"matchId": "@everyone"}).title == "Daisy record"


def test_guests_have_no_handles_to_show():
    record = played_record(level=Level.EASY, resign_after=0)
    for player in record["players"]:
        player["handle"] = GUEST_HANDLE
    checked = examine(record)
    assert checked.title.endswith(f"(a bot, {BOT.did}) beat seat 1 ({ALICE.did}) by forfeit at 0–0")
    assert checked.handles is None
