from collections import Counter

import pytest

from bot.games.brackets import Bracket, Format, How
from tests.support.brackets import played


def decide(bracket, *winners):
    for winner in winners:
        (fixture,) = (each for each in bracket.open() if winner in each.seeds)
        bracket.settle(fixture.number, winner, {winner: 1})


def test_the_top_half_meets_the_bottom_and_the_last_seed_has_the_bye():
    assert Bracket(Format.SWISS, 9).pairings() == [(1, 5), (2, 6), (3, 7), (4, 8), (9, 0)]


@pytest.mark.parametrize("size", [2, 3, 4, 5, 8, 13, 16, 33, 64])
def test_the_default_rounds_leave_at_most_one_player_unbeaten(size):
    bracket = played("swiss", size)
    rounds = (size - 1).bit_length()
    assert bracket.rounds == (rounds, rounds)
    assert sum(row.points == rounds for row in bracket.standings()) <= 1
    seats = Counter(seed for each in bracket.fixtures() for seed in each.seeds if seed)
    assert set(seats.values()) == {rounds}


@pytest.mark.parametrize("size", [16, 32])
def test_equal_scores_meet_where_they_can(size):
    points = Counter()
    for fixture in played("swiss", size).fixtures():
        assert points[fixture.seeds[0]] == points[fixture.seeds[1]]
        points[fixture.winner] += 1


@pytest.mark.parametrize(("size", "rounds"), [(4, 3), (5, 5), (6, 5), (7, 6), (8, 7), (10, 8)])
def test_a_small_field_does_not_run_out_of_pairings(size, rounds):
    for seed in range(10):
        assert played("swiss", size, seed=seed, rounds=rounds).rounds == (rounds, rounds)


def test_ties_go_by_buchholz_then_sonneborn_berger_then_seed():
    bracket = played("swiss", 13, rounds=5)
    rows, met = bracket.standings(), [f for f in bracket.fixtures() if f.how is not How.BYE]
    points = {row.seed: row.points for row in rows}
    for row in rows:
        beaten = sum(points[each.loser] for each in met if each.winner == row.seed)
        beaten_by = sum(points[each.winner] for each in met if each.loser == row.seed)
        assert (row.buchholz, row.sonneborn_berger) == (beaten + beaten_by, beaten)
    keys = [(-row.points, -row.buchholz, -row.sonneborn_berger, row.seed) for row in rows]
    assert keys == sorted(keys) and bracket.champion == rows[0].seed


def test_latecomers_are_taken_until_half_way():
    open_at = [played("swiss", 8, results=4 * n, rounds=4).takes_latecomers for n in range(4)]
    assert open_at == [True, True, False, False]


def test_a_third_win_in_a_row_is_worth_four():
    bracket, scores = Bracket(Format.ARENA, 2), []
    for winner in (1, 1, 1, 1, 2, 1):
        bracket.pair(bracket.pairings())
        decide(bracket, winner)
        scores.append(bracket.standings()[0].points)
    assert scores == [2, 4, 8, 12, 12, 14]


def test_last_opponents_wait_for_someone_else_unless_there_is_nobody():
    bracket = played("arena", 4, results=0)
    decide(bracket, 1)
    assert bracket.pairings() == []
    decide(bracket, 3)
    assert bracket.pairings() == [(1, 3), (2, 4)]
    bracket.rest(3)
    bracket.drop(4)
    assert bracket.pairings() == [(1, 2)]


def test_of_three_in_an_arena_nobody_is_left_waiting():
    games = Counter(seed for each in played("arena", 3, 29).fixtures() for seed in each.seeds)
    assert set(games.values()) == {20}


def test_an_arenas_unfinished_games_do_not_count():
    bracket = played("arena", 4, results=0)
    decide(bracket, 2)
    bracket.close()
    assert (bracket.is_over, len(bracket.fixtures()), bracket.podium()) == (True, 1, [[2], [1]])
