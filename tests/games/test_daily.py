from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games import daily
from tests.support.beacon import REAL_ROUNDS

SIGNATURES = st.binary(min_size=48, max_size=48).map(bytes.hex)


def test_the_dice_are_the_manuals():
    signature = REAL_ROUNDS[1].signature
    for turn, rolls in enumerate(daily.roll_turns(signature), 1):
        for number, face in enumerate(rolls, 1):
            source = sha256(f"daisychain|daily|{signature}|{turn}|{number}".encode()).digest()
            assert face == next(byte for byte in source if byte < 252) % 6 + 1


@given(SIGNATURES)
def test_a_turn_runs_to_its_first_one_or_to_a_hundred(signature):
    turns = daily.roll_turns(signature)
    assert len(turns) == 5
    for rolls in turns:
        assert 1 not in rolls[:-1]
        assert sum(rolls[:-1]) < 100
        assert rolls[-1] == 1 or sum(rolls) >= 100


@given(SIGNATURES)
def test_the_best_score_is_that_of_the_best_entry(signature):
    turns = daily.roll_turns(signature)
    best = [max(daily.banked(rolls, number) for number in range(2, 101)) for rolls in turns]
    assert daily.best_score(turns) == sum(best)


@pytest.mark.parametrize(("number", "score"), [(2, 4), (4, 4), (5, 10), (13, 13), (14, 0)])
def test_a_player_banks_on_reaching_their_number(number, score):
    assert daily.banked((4, 6, 3, 1), number) == score


def test_an_entry_is_one_number_or_five():
    assert daily.entry_of([20]) == (20,) * 5
    assert daily.entry_of([2, 3, 4, 5, 100]) == (2, 3, 4, 5, 100)
    for numbers in ([], [1], [101], [20, 20], [20] * 6, [20, 20, 20, 20, 0]):
        assert daily.entry_of(numbers) is None
