import pytest

from bot.games.daisy import Daisy
from bot.games.strategy import Level
from bot.records.daisy.check import bot_problem, rules_problem
from bot.records.daisy.shape import parse
from tests.support.records import web_record

BLANK = web_record()


def replay(turns, *, target=10, winner=1, reason=None):
    """Replay turns written as `SEAT DICE END`, such as `1 642 bank, 2 1 bust`."""
    record = BLANK | {"target": target, "firstPlayer": 1, "winner": winner}
    record["turns"] = [
        {"player": int(seat), "rolls": [*map(int, dice)], "end": end}
        for seat, dice, end in map(str.split, filter(None, turns.split(",")))
    ]
    if reason:
        record |= {"ending": "forfeit", "forfeitReason": reason}
    game = Daisy(target)
    return rules_problem(parse(record), game), game


@pytest.mark.parametrize(
    ("turns", "reason", "problem"),
    [
        ("1 6 bank, 2 51 bust, 1 22 win", None, None),
        ("2 66 win", None, "turn 1 is seat 1's, not seat 2's"),
        ("1 6 bank, 1 6 win", None, "turn 2 is seat 2's, not seat 1's"),
        ("1 12 bust", None, "turn 1 goes on after its bust"),
        ("1 662 win", None, "turn 1 goes on after its win"),
        ("1 61 bank", None, "turn 1 is a bust, not a bank"),
        ("1 64 bank", None, "turn 1 is a win, not a bank"),
        ("1 62 bust", None, "turn 1 is called a bust, but it has no 1"),
        ("1 63 win", None, "turn 1 is called a win, but it falls short of the target"),
        ("1 64 win, 2 1 bust", None, "turn 2 comes after the match was over"),
        ("1 1 bust, 2 64 win", None, "seat 2 won in turn 2, not seat 1"),
        ("1 6 bank", None, "the match is called won, but after turn 1 nobody has 10"),
        ("1 6 forfeit", None, "turn 1 is called a forfeit, but the match is called won"),
        ("1 64 win", "away", "the match is called a forfeit, but turn 1 won it"),
        ("1 64 forfeit", "away", "turn 1 is a win, not a forfeit"),
        ("1 61 forfeit", "away", "turn 1 is a bust, not a forfeit"),
        ("1 6 forfeit, 2 1 bust", "away", "turn 2 comes after the match was over"),
    ],
)
def test_the_first_wrong_turn_is_named(turns, reason, problem):
    assert replay(turns, reason=reason)[0] == problem


@pytest.mark.parametrize("winner", [1, 2])
@pytest.mark.parametrize("turns", ["", "1 6 bank", "1 1 bust, 2 23 forfeit"])
def test_a_forfeit_can_fall_on_either_seat_at_any_time(turns, winner):
    problem, game = replay(turns, winner=winner, reason="no-reveal")
    assert (problem, game.winner) == (None, winner)


@pytest.mark.parametrize(
    ("level", "turn", "problem"),
    [
        ("easy", "55 bank", None),
        ("easy", "541 bust", None),
        ("easy", "55 forfeit", None),
        ("easy", "54 bank", "in turn 2 the bot banks with 9 in hand, where easy would roll"),
        ("easy", "551 bust", "in turn 2 the bot rolls with 10 in hand, where easy would bank"),
        ("easy", "552 forfeit", "in turn 2 the bot rolls with 10 in hand, where easy would bank"),
        ("steady", "5555 bank", None),
        ("perfect", "5556 bank", None),
        (
            "perfect",
            "5555 bank",
            "in turn 2 the bot banks with 20 in hand, where perfect would roll",
        ),
    ],
)
def test_the_bots_first_stray_choice_is_named(level, turn, problem):
    _, game = replay(f"1 1 bust, 2 {turn}", target=100, reason="away")
    assert bot_problem(game, Level(level)) == problem
