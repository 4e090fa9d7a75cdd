from random import Random

import pytest

from bot.games.brackets import Bracket, Format, How, most_players
from bot.games.brackets.fixture import Side
from tests.support.brackets import PLANNED


def finished(format, size, choose=min):
    bracket = Bracket(format, size)
    while not bracket.is_over:
        fixture = bracket.open()[0]
        bracket.settle(fixture.number, winner := choose(fixture.seeds), {winner: 1})
    return bracket


def titles(bracket):
    return list(dict.fromkeys(map(bracket.title, bracket.fixtures())))


def test_seeding_is_standard():
    pairs = [fixture.seeds for fixture in Bracket(Format.SINGLE, 16).open()]
    assert pairs == [(1, 16), (8, 9), (4, 13), (5, 12), (2, 15), (7, 10), (3, 14), (6, 11)]


@pytest.mark.parametrize("size", [4, 5, 13, 64, 200])
def test_the_favourites_meet_last(size):
    assert finished(Format.SINGLE, size).podium() == [[1], [2], [3, 4]]
    assert finished(Format.DOUBLE, size).podium() == [[1], [2], [3]]


@pytest.mark.parametrize("format", PLANNED)
def test_a_small_podium_is_shorter(format):
    assert Bracket(format, 2).podium() == []
    assert finished(format, 2).podium() == [[1], [2]]
    assert finished(format, 3).podium() == [[1], [2], [3]]


def test_titles():
    assert titles(Bracket(Format.SINGLE, 9)) == ["Round 1", "Quarter-final", "Semi-final", "Final"]
    assert titles(Bracket(Format.DOUBLE, 5)) == [
        "Winners' round 1",
        "Winners' round 2",
        "Losers' round 1",
        "Losers' round 2",
        "Winners' final",
        "Losers' final",
        "Grand final",
    ]


def test_stored_numbers_keep_their_meaning():
    assert [fixture.seeds for fixture in finished(Format.DOUBLE, 8).fixtures()] == [
        *[(1, 8), (4, 5), (2, 7), (3, 6), (8, 5), (7, 6), (1, 4), (2, 3)],
        *[(3, 5), (4, 6), (3, 4), (1, 2), (2, 3), (1, 2)],
    ]


def test_the_grand_final_is_reset_when_the_unbeaten_player_loses_it():
    bracket = Bracket(Format.DOUBLE, 2)
    bracket.settle(1, 1, {1: 1})
    assert not bracket.is_out(2)
    bracket.settle(2, 2, {2: 1})
    [reset] = bracket.open()
    assert bracket.title(reset) == "Grand final reset"
    bracket.settle(reset.number, 2, {2: 1})
    assert bracket.podium() == [[2], [1]]


@pytest.mark.parametrize(("size", "rounds"), [(8, 2), (16, 2), (32, 4), (64, 5)])
def test_the_losers_side_has_no_early_rematch(size, rounds):
    for attempt in range(30):
        met = set()
        for fixture in finished(Format.DOUBLE, size, Random(attempt).choice).fixtures():
            if fixture.side is Side.LOSERS and fixture.round <= rounds:
                assert frozenset(fixture.seeds) not in met
            met.add(frozenset(fixture.seeds))


def test_a_later_drop_does_not_undo_a_walkover():
    bracket = Bracket(Format.SINGLE, 4)
    bracket.drop(1)
    bracket.drop(4)
    assert (bracket.fixture(1).winner, bracket.fixture(1).how) == (4, How.WALKOVER)
    bracket.settle(2, 3, {3: 1})
    assert bracket.podium() == [[3], [], [2]]


def test_of_two_dropped_players_the_higher_seed_goes_on():
    bracket = Bracket(Format.DOUBLE, 4)
    bracket.drop(4)
    bracket.drop(3)
    assert (bracket.fixture(3).seeds, bracket.fixture(3).winner) == ((4, 3), 3)


def test_a_drop_after_the_end_changes_nothing():
    bracket = finished(Format.SINGLE, 4)
    bracket.drop(1)
    assert bracket == finished(Format.SINGLE, 4)


@pytest.mark.parametrize(
    "result", [(1, 1), (3, 1), (0, 1), (99, 1), (2, 1), (2, 2, {2: 1, 4: 0})], ids=str
)
def test_a_wrong_result_is_refused(result):
    bracket = Bracket(Format.SINGLE, 4)
    bracket.settle(1, 1)
    with pytest.raises(ValueError):
        bracket.settle(*result)
    assert len(bracket.log) == 1


@pytest.mark.parametrize("format", PLANNED)
def test_sizes_and_seeds_are_bounded(format):
    for size in (1, most_players(format) + 1):
        with pytest.raises(ValueError, match="takes 2 to"):
            Bracket(format, size)
    with pytest.raises(ValueError, match="no seed 5"):
        Bracket(format, 4).drop(5)
