import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.analysis import analyse
from bot.games.daisy import Daisy
from bot.games.strategy import SOLVER, Level
from bot.games.table import SEATS, ForfeitReason, Move, Verb
from bot.text.analysis import tell_analysis
from bot.text.phrases import You
from bot.text.plain.percent import fine_percent, percent
from tests.support.records import play_match

NAMES = "Ann", "Bo"


def played(script, target=20, forfeiter=None):
    """Play faces and `b` for a bank, with seat 1 starting."""
    game = Daisy(target)
    game.begin(1)
    for step in script.replace(" ", ""):
        if step == "b":
            game.play(game.awaited, Move(Verb.BANK))
        else:
            game.resolve(iter([int(step)]))
    if forfeiter:
        game.forfeit(forfeiter, ForfeitReason.AWAY)
    return game


@given(st.integers(0, 10**6), st.integers(1, 100), st.none() | st.integers(0, 60))
def test_luck_and_mistakes_account_for_the_whole_match(seed, target, resign_after):
    game = play_match(seed, target=target, resign_after=resign_after).game
    analysis = analyse(game)
    first, second = analysis.plays
    last = analysis.chances[-1]
    assert 0.5 + analysis.luck - first.given_away + second.given_away == pytest.approx(last)
    assert (last == (game.winner == 1)) == (game.forfeit_reason is None)
    steps = sum(len(turn.rolls) + (turn.end == "bank") for turn in game.turns)
    assert len(analysis.chances) == 2 + steps
    for seat in SEATS:
        assert 50 + sum(analysis.shifts(seat)) == round(100 * analysis.chances_of(seat)[-1])


@pytest.mark.parametrize("script", ["", "4", "45b", "45b 666"])
def test_a_die_is_lucky_and_unlucky_in_equal_measure(script):
    def luck(script):
        game = played(script)
        if not game.is_over:
            game.time_out()
        return analyse(game).luck

    assert sum(luck(script + face) for face in "123456") / 6 == pytest.approx(luck(script))


@given(st.integers(0, 10**6))
def test_the_perfect_bot_makes_no_mistake(seed):
    play = analyse(play_match(seed, level=Level.PERFECT).game).plays[1]
    assert (play.given_away, play.costliest) == (0, None)


def test_the_costliest_decision():
    analysis = analyse(played("666b 2b 6"))
    worst, options = analysis.plays[1].costliest, SOLVER.chances(20, 2, 2)
    assert (worst.turn, worst.scores, worst.in_hand, worst.banked) == (2, (0, 18), 2, True)
    assert worst.cost == options.roll - options.bank
    assert analysis.chances[worst.step] == 1 - options.roll
    assert analysis.plays[0].best_share == 2 / 3


def test_points_left_in_hand_are_no_decision():
    analysis = analyse(played("66", forfeiter=1))
    assert len(analysis.plays[0].decisions) == 1
    assert analysis.chances[-1] == SOLVER.chances(20, 20, 12).best
    assert tell_analysis(analysis, NAMES)[0] == "Ann resigned, giving up a chance of 78%."


def test_a_forfeit_before_the_coin():
    game = Daisy(20)
    game.forfeit(2, ForfeitReason.TURN_TIMEOUT)
    analysis = analyse(game)
    assert (analysis.chances, analysis.luck, analysis.plays[0].best_share) == ((0.5,), 0, None)
    assert tell_analysis(analysis, NAMES) == [
        "Bo ran out of time before any die was rolled, so there is nothing to analyse."
    ]


def test_what_cannot_be_analysed():
    for game in (played("4"), played("4", target=101, forfeiter=1)):
        with pytest.raises(ValueError):
            analyse(game)


def test_the_reader_is_addressed_and_other_names_keep_their_case():
    lines = tell_analysis(analyse(played("666b 2b 6")), [You("you"), "bo"])
    assert [line.split()[0] for line in lines[:-1]] == ["You", "Your", "You", "Your", "bo", "bo's"]
    assert lines[5].startswith("bo's costliest: banking 2 in turn 2, trailing 0–18. Rolling was ")


def test_rounding_never_makes_a_chance_certain():
    shares = 0, 0.001, 0.5, 0.999, 1
    assert list(map(percent, shares)) == ["0%", "under 1%", "50%", "over 99%", "100%"]
    assert fine_percent(1e-5) == "under 0.1%"
