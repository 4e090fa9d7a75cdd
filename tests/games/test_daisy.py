from copy import deepcopy

import pytest

from bot.games.daisy import Daisy, Turn, TurnEnd
from bot.games.strategy import Level
from bot.games.table import ForfeitReason, Foul, IllegalMoveError, Move, Verb

ROLL, BANK, RESIGN = Move(Verb.ROLL), Move(Verb.BANK), Move(Verb.RESIGN)


def begun(target=50, first=1, level=None):
    game = Daisy(target, level)
    game.begin(first)
    return game


def roll(game, *faces):
    for face in faces:
        game.play(game.awaited, ROLL)
        game.resolve(iter([face]))


def order(game, move, *faces):
    faces = iter(faces)
    game.play(game.awaited, move)
    while game.is_roll_called:
        game.resolve(faces)


def assert_refused(game, seat, move, foul):
    before = deepcopy(game)
    with pytest.raises(IllegalMoveError) as refusal:
        game.play(seat, move)
    assert refusal.value.foul is foul
    assert game == before


def test_banking_keeps_the_points_and_passes_the_turn():
    game = begun(first=2)
    roll(game, 4, 5)
    assert (game.scores, game.in_hand) == ([0, 0], 9)
    game.play(2, BANK)
    assert (game.scores, game.in_hand, game.awaited) == ([0, 9], 0, 1)


def test_a_1_is_recorded_and_loses_only_the_turns_points():
    game = begun()
    order(game, Move(Verb.ROLL_TO, 6), 6)
    roll(game, 1)
    roll(game, 5, 1)
    assert game.turns[-1] == Turn(1, [5, 1], TurnEnd.BUST)
    assert (game.scores, game.awaited) == ([6, 0], 2)


def test_reaching_the_target_wins_without_banking():
    game = begun(10)
    order(game, Move(Verb.ROLL_TO, 5), 5)
    roll(game, 1)
    roll(game, 2, 2)
    assert not game.is_over
    roll(game, 2)
    assert (game.winner, game.awaited, game.scores) == (1, None, [11, 0])
    assert game.turns[-1].end is TurnEnd.WIN


def test_exactly_the_target_wins():
    game = begun(10)
    roll(game, 6, 4)
    assert game.winner == 1


def test_a_1_never_wins():
    game = begun(10)
    roll(game, 6, 3, 1)
    assert (game.winner, game.scores) == (None, [0, 0])


def test_banking_needs_a_roll():
    assert_refused(begun(), 1, BANK, Foul.NOTHING_TO_BANK)


@pytest.mark.parametrize("verb", [Verb.ROLL, Verb.BANK, Verb.ROLL_TO, Verb.ROLL_OUT])
def test_the_waiting_seat_cannot_move(verb):
    game = begun()
    roll(game, 3)
    assert_refused(game, 2, Move(verb, 10), Foul.NOT_YOUR_TURN)


@pytest.mark.parametrize("verb", Verb)
def test_nothing_moves_after_the_end(verb):
    game = begun(10)
    roll(game, 6, 6)
    assert_refused(game, 1, Move(verb, 10), Foul.MATCH_OVER)


def test_roll_to_banks_at_the_mark_and_does_not_outlive_the_turn():
    game = begun()
    order(game, Move(Verb.ROLL_TO, 10), 4, 5, 2, 6)
    assert game.turns == [Turn(1, [4, 5, 2], TurnEnd.BANK)]
    roll(game, 6, 6)
    assert (game.awaited, game.is_roll_called) == (2, False)


def test_roll_to_banks_at_once_with_enough_in_hand():
    game = begun()
    roll(game, 6, 6)
    order(game, Move(Verb.ROLL_TO, 12))
    assert game.scores == [12, 0]


@pytest.mark.parametrize(("last", "end"), [(1, TurnEnd.BUST), (2, TurnEnd.WIN)])
def test_roll_out_stops_only_at_a_1_or_a_win(last, end):
    game = begun(25)
    order(game, Move(Verb.ROLL_OUT), 6, 6, 6, 6, last)
    assert game.turns == [Turn(1, [6, 6, 6, 6, last], end)]


@pytest.mark.parametrize(("resigner", "winner"), [(1, 2), (2, 1)])
def test_a_resignation_keeps_the_turn_under_the_seat_that_was_rolling(resigner, winner):
    game = begun()
    roll(game, 4)
    game.play(resigner, RESIGN)
    assert game.turns == [Turn(1, [4], TurnEnd.FORFEIT)]
    assert (game.winner, game.forfeit_reason, game.scores) == (winner, ForfeitReason.AWAY, [0, 0])


def test_a_time_out_before_any_roll_leaves_no_turn():
    game = begun(first=2)
    game.time_out()
    assert (game.turns, game.winner, game.forfeit_reason) == ([], 1, ForfeitReason.TURN_TIMEOUT)


@pytest.mark.parametrize(
    ("level", "faces", "move"),
    [
        (Level.EASY, [], ROLL),
        (Level.EASY, [5, 4], ROLL),
        (Level.EASY, [5, 5], BANK),
        (Level.STEADY, [5, 5, 5, 4], ROLL),
        (Level.STEADY, [5, 5, 5, 5], BANK),
        (Level.PERFECT, [5, 5, 5, 5], ROLL),
        (Level.PERFECT, [5, 5, 5, 6], BANK),
    ],
)
def test_the_bot_plays_its_level(level, faces, move):
    game = begun(100, first=2, level=level)
    roll(game, *faces)
    assert game.bot_move() == move
