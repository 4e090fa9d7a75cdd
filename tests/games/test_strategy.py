from itertools import product

import pytest

from bot.games import strategy
from bot.games.strategy import SOLVER, Chances, Level, Solver, follows_level


def positions(target):
    needs = range(1, target + 1)
    return [(mine, theirs, held) for mine, theirs in product(needs, needs) for held in range(mine)]


def value_iteration(target):
    """Solve Pig the textbook way: `win[mine][theirs][held]`, by banked scores, swept to rest."""
    scores = range(target)
    win = [[[0.5] * (target - mine) + [1.0] * 6 for _ in scores] for mine in scores]
    for high in reversed(scores):
        for low in reversed(range(high + 1)):
            previous = -1
            while abs(win[high][low][0] - previous) > 1e-9:
                previous = win[high][low][0]
                for mine, theirs in ((high, low), (low, high)):
                    turn, replies = win[mine][theirs], win[theirs]
                    for held in reversed(range(target - mine)):
                        roll = (1 - replies[mine][0] + sum(turn[held + 2 : held + 7])) / 6
                        bank = 1 - replies[mine + held][0] if held else 0
                        turn[held] = roll if roll > bank else bank
    return win


@pytest.mark.parametrize(
    ("target", "chance"), [(10, 0.709424), (25, 0.588109), (50, 0.546151), (100, 0.530593)]
)
def test_the_starters_known_chances(target, chance):
    assert SOLVER.chances(target, target, 0).best == pytest.approx(chance, abs=5e-7)


def test_the_solver_agrees_with_value_iteration():
    # Large enough that banking is sometimes best.
    target = 40
    win, solver = value_iteration(target), Solver()
    banks = 0
    for my_need, their_need, held in positions(target):
        chances = solver.chances(my_need, their_need, held)
        assert abs(chances.best - win[target - my_need][target - their_need][held]) < 1e-8
        banks += chances.should_bank
    assert banks > 0


def test_at_100_the_opening_turn_banks_at_21():
    assert [held for held in range(22) if SOLVER.chances(100, 100, held).should_bank] == [21]


def test_at_25_best_play_never_banks():
    assert not any(SOLVER.chances(*position).should_bank for position in positions(25))


def test_targets_past_100_are_refused():
    with pytest.raises(ValueError, match="up to 100"):
        SOLVER.chances(101, 50, 0)


@pytest.mark.parametrize(("gap", "allowed"), [(9e-10, [True, True]), (2e-9, [False, True])])
def test_either_choice_is_perfect_only_within_the_tie(monkeypatch, gap, allowed):
    monkeypatch.setattr(strategy.SOLVER, "chances", lambda *_: Chances(0.5, 0.5 + gap))
    assert [follows_level(Level.PERFECT, 50, 50, 20, banked) for banked in (False, True)] == allowed
