import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.records.check import check_record
from bot.records.signature import sign
from tests.support.records import ABSENT, KEY, edited, failures, play_sevenup

OURS = play_sevenup(1).record()
WEB = edited(OURS, "daisychain", ABSENT)
seeds = st.integers(0, 2**32)


@given(seeds)
def test_any_played_match_checks(seed):
    assert set(check_record(sign(play_sevenup(seed).record(), KEY), [KEY.did]).checks.values()) == {
        "passed"
    }


@given(seeds, st.data())
def test_changing_any_one_die_fails(seed, data):
    record = play_sevenup(seed).record()
    number = data.draw(st.integers(0, 5))
    rolls = record["rounds"][number]["rolls"]
    roll, die = data.draw(st.sampled_from(rolls)), data.draw(st.integers(0, 1))
    roll[die] = (roll[die] + data.draw(st.integers(0, 4))) % 6 + 1
    assert "dice" in failures(record)
    assert f"in round {number + 1}" in check_record(record).problem


def test_a_web_records_dice_are_not_provable():
    assert list(check_record(WEB).checks.values()) == ["passed"] * 2 + ["not provable"] * 3


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("matchId", "Early-Id_0001"),
        ("handoffs", ["thrown"]),
        ("players.0.diceStyle", "brick"),
        ("players.1.diceStyle", "plaid"),
        ("players.1.bot", False),
        ("novel", 1),
    ],
)
def test_what_the_web_game_may_write_passes(path, value):
    assert check_record(edited(WEB, path, value)).ok


@pytest.mark.parametrize(
    ("path", "value", "problem"),
    [
        ("summary.1.specials", 99, "seat 2's specials is recorded as 99"),
        ("summary.0.quickest", 0, "seat 1's quickest"),
        ("rounds.2.rolls", [[3, 4], [3, 4]], "round 3 goes on after a 7"),
        ("rounds.5.rolls", [[3, 3]], "round 6 does not end with a 7"),
        ("rounds.1.player", OURS["firstPlayer"], "round 2 is seat"),
        ("rounds.0.rolls", [[3, True]], "round 1's roll 1's die 2"),
        ("handoffs", ["auto"] * 6, "handoffs"),
        ("players.0.bot", True, "a bot has no copy"),
        ("daisychain.selfHeld", [1], "no self-held"),
        ("daisychain.secret", "0" * 64, "the pledge does not follow"),
        ("daisychain.lastReveals", ABSENT, "lastReveals is missing"),
    ],
)
def test_a_wrong_record_fails_and_says_where(path, value, problem):
    assert problem in check_record(edited(OURS, path, value)).problem


def test_swapping_a_rolls_two_dice_fails_though_the_rules_hold():
    swapped = edited(OURS, "rounds.0.rolls.-1", OURS["rounds"][0]["rolls"][-1][::-1])
    assert failures(swapped) == {"dice"}


def test_half_a_surrogate_pair_in_the_id_is_named_as_such():
    verdict = check_record(edited(WEB, "matchId", "a" * 12 + "\udfff"))
    assert verdict.problem == "matchId should be valid Unicode"
