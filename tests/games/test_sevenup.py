from collections import Counter
from itertools import islice, pairwise

import pytest

from bot.games.dice import Dice
from bot.games.pledge import Salt
from bot.games.sevenup import Round, SevenUp, Summary
from bot.games.table import Foul, IllegalMoveError, Move, Verb
from tests.support.chains import shorten_chains


def play(game, verb, *faces):
    game.play(game.awaited, Move(verb))
    faces = iter(faces)
    while game.is_roll_called:
        game.resolve(faces)
    assert next(faces, None) is None


@pytest.fixture
def game():
    game = SevenUp()
    game.begin(2)
    return game


def test_a_round_ends_at_its_first_seven_and_the_holder_passes(game):
    play(game, Verb.THROW, 6, 5)
    play(game, Verb.FINISH, 1, 1, 5, 6, 2, 3, 3, 4)
    assert (game.awaited, game.own_allowance) == (2, 10)
    assert game.summary(2) == Summary(longest=5, quickest=5, specials=3)
    play(game, Verb.PASS)
    assert (game.awaited, game.own_allowance, game.handoffs) == (1, None, ["granted"])


def test_six_rounds_have_five_handoffs_and_no_winner(game):
    for _ in range(6):
        play(game, Verb.ROLL, 1, 6)
    assert [each.seat for each in game.rounds] == [2, 1] * 3
    assert (game.is_over, game.winner, game.awaited, len(game.handoffs)) == (True, None, None, 5)


@pytest.mark.parametrize(
    ("seat", "verb", "foul"),
    [
        (1, Verb.ROLL, Foul.NOT_YOUR_TURN),
        (1, Verb.RESIGN, Foul.NO_RESIGNING),
        (2, Verb.BANK, Foul.NO_SUCH_MOVE),
        (2, Verb.PASS, Foul.NO_SUCH_MOVE),
    ],
)
def test_fouls_change_nothing(game, seat, verb, foul):
    with pytest.raises(IllegalMoveError) as raised:
        game.play(seat, Move(verb))
    assert raised.value.foul is foul
    assert game == SevenUp(first=2, awaited=2)


def chi_squared(pairs):
    counts = Counter(pairs)
    expected = counts.total() / 36
    assert len(counts) == 36
    return sum((seen - expected) ** 2 / expected for seen in counts.values())


def test_the_two_dice_are_uniform_and_independent(monkeypatch):
    # Otherwise nearly all of the time goes on climbing chains.
    shorten_chains(monkeypatch, 10)
    dice = Dice("sevenup", "3my5klkhg227s", Salt.of_click("seeded"))
    rolls = [tuple(islice(dice.throw("ab" * 32), 2)) for _ in range(100_000)]
    # With 35 degrees of freedom, fair dice pass this 999 times in 1,000.
    assert chi_squared(rolls) < 66.6
    assert chi_squared([(one[1], after[0]) for one, after in pairwise(rolls)]) < 66.6


@pytest.mark.parametrize(
    ("first", "second", "starter", "advances"),
    [
        ("xxx7 7 7", "ss7 ss7 ss7", 1, 1),
        ("xx7 xx7 xx7", "sx7 7 7", 2, 2),
        ("xx7 x7 7", "xx7 7 7", 1, 1),
        ("x7 7 7", "7 x7 7", 1, 2),
        ("x7 7 7", "7 x7 7", 2, 1),
    ],
)
def test_who_advances_in_a_bracket(first, second, starter, advances):
    rolls = {"x": (1, 2), "s": (1, 1), "7": (3, 4)}
    rounds = [
        Round(seat, [rolls[each] for each in written])
        for seat, own in ((1, first), (2, second))
        for written in own.split()
    ]
    assert SevenUp(first=starter, rounds=rounds).advancing == advances


def test_a_seat_that_plays_out_is_rolled_for_and_the_other_keeps_its_turns(game):
    play(game, Verb.PLAY_OUT, 1, 6)
    assert (game.awaited, len(game.rounds)) == (1, 1)
    play(game, Verb.ROLL, 2, 5, 3, 4)
    assert (game.awaited, len(game.rounds)) == (1, 3)
    play(game, Verb.PLAY_OUT, 2, 5, 3, 4, 1, 6)
    assert game.is_over
    assert game.handoffs == ["granted"] * 5
