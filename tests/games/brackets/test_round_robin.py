import pytest

from bot.games.brackets import Bracket, Format, TableRow


def finished(size, upsets):
    """The better seed wins 2–0, except for these scores."""
    bracket = Bracket(Format.ROUNDROBIN, size)
    while not bracket.is_over:
        fixture = bracket.open()[0]
        wins = dict(zip(fixture.seeds, upsets.get(fixture.seeds, (2, 0)), strict=True))
        bracket.settle(fixture.number, max(wins, key=wins.get), wins)
    return bracket


def order(bracket):
    return [row.seed for row in bracket.standings()]


def test_the_circle():
    pairs = [fixture.seeds for fixture in Bracket(Format.ROUNDROBIN, 4).fixtures()]
    assert pairs == [(1, 4), (2, 3), (1, 3), (2, 4), (1, 2), (3, 4)]


def test_a_fixture_waits_only_for_its_own_players():
    bracket = Bracket(Format.ROUNDROBIN, 6)
    assert [fixture.seeds for fixture in bracket.open()] == [(1, 6), (2, 5), (3, 4)]
    bracket.settle(1, 1)
    with pytest.raises(ValueError, match="not open"):
        bracket.settle(4, 1)
    bracket.settle(2, 2)
    assert [fixture.seeds for fixture in bracket.open()] == [(3, 4), (1, 5)]
    assert bracket.title(bracket.open()[1]) == "Round 2"


def test_fixtures_won_come_first():
    assert finished(3, {(1, 3): (1, 2), (2, 3): (1, 2)}).standings() == [
        TableRow(seed=3, place=1, won=2, lost=0, difference=2),
        TableRow(seed=1, place=2, won=1, lost=1, difference=1),
        TableRow(seed=2, place=3, won=0, lost=2, difference=-3),
    ]


def test_wins_among_the_tied_outrank_game_difference():
    bracket = finished(4, {(1, 2): (1, 2), (2, 4): (0, 2)})
    first, second, *_ = bracket.standings()
    assert first.won == second.won and first.difference < second.difference
    assert order(bracket) == [2, 1, 3, 4]


def test_game_difference_breaks_a_cycle():
    assert order(finished(3, {(1, 2): (2, 1), (1, 3): (0, 2)})) == [2, 3, 1]


def test_the_seed_breaks_what_is_left():
    assert order(finished(3, {(1, 2): (0, 2), (2, 3): (0, 2)})) == [1, 2, 3]


def test_a_dropped_leader_comes_last():
    bracket = Bracket(Format.ROUNDROBIN, 4)
    for number, winner in enumerate([1, 2, 1, 4], 1):
        bracket.settle(number, winner, {winner: 1})
    bracket.drop(1)
    bracket.settle(6, 3, {3: 1})
    assert order(bracket) == [2, 3, 4, 1]
