import pickle
from collections import Counter
from copy import copy, deepcopy
from itertools import combinations
from random import Random

import pytest
from pydantic import TypeAdapter

from bot.games.brackets import Bracket, Format, How, most_fixtures, most_players
from bot.games.brackets.fixture import Side
from tests.support.brackets import PLANNED

ADAPTER = TypeAdapter(Bracket)
EVERY = [(f, size) for f in PLANNED for size in [*range(2, 65), 256] if size <= most_players(f)]
LIVES = {Format.SINGLE: 1, Format.DOUBLE: 2}


def play_out(bracket, random, drops):
    """Play at random, checking at every step what must always hold."""
    seeds, before, decided = range(1, bracket.size + 1), set(), []
    stored_at = random.randrange(bracket.size - 1)
    while not bracket.is_over:
        now = bracket.open()
        playing = [seed for fixture in now for seed in fixture.seeds]
        assert now and None not in playing and len(set(playing)) == len(playing)
        assert not any(map(bracket.is_out, playing))
        assert before <= set(now)
        if len(bracket.log) == stored_at:
            assert_survives_storage(bracket)
            decided = [fixture for fixture in bracket.fixtures() if fixture.how]
        if random.random() < drops:
            bracket.drop(seed := random.choice(seeds))
            assert bracket.is_out(seed)
        else:
            fixture = random.choice(now)
            seed, loser = random.sample(fixture.seeds, 2)
            wins = None if random.random() < 0.1 else {seed: 2, loser: random.randrange(2)}
            bracket.settle(fixture.number, seed, wins)
        before = {fixture for fixture in now if seed not in fixture.seeds}
    assert set(decided) <= set(bracket.fixtures())


def assert_survives_storage(bracket):
    stored = ADAPTER.validate_json(ADAPTER.dump_json(bracket))
    for twin in (stored, pickle.loads(pickle.dumps(bracket))):
        assert twin == bracket
        assert twin.fixtures() == bracket.fixtures()
        assert twin.open() == bracket.open()


@pytest.mark.parametrize("drops", [0, 0.2])
@pytest.mark.parametrize(("format", "size"), EVERY)
def test_every_bracket_ends_with_one_winner_and_an_earned_podium(format, size, drops):
    bracket, seeds = Bracket(format, size), range(1, size + 1)
    play_out(bracket, Random(f"{format}{size}"), drops)

    assert_survives_storage(bracket)
    assert not bracket.open() and all(map(bracket.is_out, seeds))
    met = [fixture for fixture in bracket.fixtures() if fixture.how is not How.BYE]
    assert all(fixture.winner and fixture.loser for fixture in met)
    assert [fixture.number for fixture in met] == list(range(1, len(met) + 1))
    was_not_reset = met[-1].side is Side.FINALS and met[-1].round == 1
    assert len(met) == most_fixtures(format, size) - was_not_reset

    podium = bracket.podium()
    placed = [seed for place in podium for seed in place]
    earned = {seed for each in met if each.how is How.PLAYED for seed in each.seeds}
    earned -= bracket.dropped
    assert len(set(placed)) == len(placed) and set(placed) <= earned
    if len(earned) == size:
        assert len(placed) == 2 + min(size - 2, 2 if format is Format.SINGLE else 1)
    if format is Format.ROUNDROBIN:
        assert podium == [[row.seed] for row in bracket.standings()[: min(3, len(earned))]]
        assert sorted(fixture.seeds for fixture in met) == list(combinations(seeds, 2))
    else:
        champion = met[-1].winner
        assert champion not in bracket.dropped
        assert bracket.champion == (champion if champion in earned else None)
        losses = Counter(fixture.loser for fixture in met)
        assert [seed for seed in seeds if losses[seed] != LIVES[format]] == [champion]
        assert losses[champion] < LIVES[format]


@pytest.mark.parametrize(("format", "size"), [each for each in EVERY if each[0] in LIVES])
def test_byes_go_to_the_top_seeds(format, size):
    byes = [each for each in Bracket(format, size).fixtures() if each.how is How.BYE]
    spare = 2 ** (size - 1).bit_length() - size
    assert sorted(each.winner for each in byes) == list(range(1, spare + 1))


@pytest.mark.parametrize("format", PLANNED)
def test_everyone_may_be_dropped(format):
    bracket = Bracket(format, 11)
    for seed in Random(1).sample(range(1, 12), 11):
        bracket.drop(seed)
    assert bracket.is_over and bracket.podium() == []


@pytest.mark.parametrize("duplicate", [copy, deepcopy])
def test_a_copy_goes_its_own_way(duplicate):
    bracket = Bracket(Format.SINGLE, 2)
    assert not bracket.is_over
    duplicate(bracket).drop(1)
    assert not bracket.is_over and not bracket.log


def test_only_the_log_is_stored():
    bracket = Bracket(Format.SINGLE, 8)
    bracket.settle(1, 8, {8: 2, 1: 1})
    bracket.settle(2, 4)
    bracket.drop(2)
    assert (
        ADAPTER.dump_json(bracket)
        == b'{"format":"single","size":8,"log":[[1,8,1,2],[2,4],[2]],"part_played":[],'
        b'"chosen_rounds":null}'
    )
