"""Whatever players and referees do, every format ends and keeps its rules."""

from collections import Counter
from random import Random

import pytest
from pydantic import TypeAdapter

from bot.games.brackets import Bracket, Format, How, TooLateError

ADAPTER = TypeAdapter(Bracket)


def meddle(bracket, random, begun):
    """Do one thing that a player or a referee might. Return the fixture that it was aimed at."""
    seed = random.randint(1, bracket.size)
    met = [each for each in bracket.fixtures() if None not in each.seeds]
    fixture = random.choice(met[-8:] or [None])
    act = random.choice(["drop", "rest", "back", "back", "add", "award", "replay"])
    if act == "drop":
        bracket.drop(seed)
    elif act == "rest" and not bracket.format.is_planned:
        bracket.rest(seed)
    elif act == "back" and (away := sorted(bracket.dropped | bracket.resting)):
        bracket.bring_back(random.choice(away), begun)
    elif act == "add":
        assert bracket.add(begun) == bracket.size
    elif act == "award" and fixture and (able := sorted(set(fixture.seeds) - bracket.dropped)):
        bracket.award(fixture.number, random.choice(able), begun)
        return fixture.number
    elif act == "replay" and fixture and fixture.loser and not bracket.dropped & {*fixture.seeds}:
        bracket.replay(fixture.number, begun)
        return fixture.number
    return None


def assert_sound(bracket):
    playing = [seed for fixture in bracket.open() for seed in fixture.seeds]
    assert len(set(playing)) == len(playing) and None not in playing
    assert not any(map(bracket.is_out, playing))
    assert playing or bracket.is_over or bracket.format is Format.ARENA
    if bracket.format in (Format.SWISS, Format.ROUNDROBIN):
        meetings = Counter(frozenset(each.seeds) for each in bracket.fixtures())
        assert set(meetings.values()) <= {1}, "a pair met twice, or someone had two byes"
        seats = Counter((f.round, seed) for f in bracket.fixtures() for seed in f.seeds if seed)
        assert set(seats.values()) <= {1}


@pytest.mark.parametrize("format", Format)
@pytest.mark.parametrize("sizes", [range(2, 8), range(2, 14), range(14, 22)], ids=str)
def test_every_history_ends(format, sizes):
    for size in sizes[: 1 if format is Format.ROUNDROBIN and sizes[0] > 2 else None]:
        random = Random(f"{format} {sizes} {size}")
        bracket = Bracket(format, size, chosen_rounds=random.choice([None, 3, 7]))
        bracket.pair(bracket.pairings())
        begun = set()
        for step in range(1000):
            if bracket.format is Format.ARENA and step == 60:
                bracket.close()
            if step < 40 and random.random() < 0.4:
                before = [each for each in bracket.fixtures() if each.number in begun]
                log, aimed_at = bracket.log, None
                try:
                    aimed_at = meddle(bracket, random, begun)
                except TooLateError:
                    assert bracket.log == log
                now = {each.number: each for each in bracket.fixtures()}
                for fixture in before:
                    assert now[fixture.number].seeds == fixture.seeds
                    if not fixture.how and not now[fixture.number].how:
                        assert now[fixture.number] in bracket.open(), "a game lost its table"
                    elif fixture.how is How.PLAYED and fixture.number != aimed_at:
                        assert now[fixture.number] == fixture
            elif bracket.is_over and step >= 40:
                break
            elif tables := bracket.open():
                fixture = random.choice(tables)
                winner = random.choice(fixture.seeds)
                bracket.settle(fixture.number, winner, random.choice([None, {winner: 1}]))
            bracket.pair(bracket.pairings())
            begun = {each.number for each in bracket.fixtures() if each.how is How.PLAYED} | {
                each.number
                for each in bracket.open()
                if each.number in begun or random.random() < 0.2
            }
            assert_sound(bracket)
        assert bracket.is_over and not bracket.open()
        stored = ADAPTER.validate_json(ADAPTER.dump_json(bracket))
        assert (stored.fixtures(), stored.podium()) == (bracket.fixtures(), bracket.podium())
        assert not bracket.dropped & {seed for place in bracket.podium() for seed in place}


def test_a_result_stands_once_the_next_match_has_begun():
    bracket = Bracket(Format.SINGLE, 4)
    bracket.settle(1, 1, {1: 1})
    bracket.settle(2, 2, {2: 1})
    with pytest.raises(TooLateError):
        bracket.award(1, 4, begun={3})
    bracket.award(1, 4)
    assert [each.seeds for each in bracket.open()] == [(4, 2)]
    bracket.replay(2)
    assert [each.seeds for each in bracket.open()] == [(2, 3)]


@pytest.mark.parametrize("format", [Format.SINGLE, Format.DOUBLE])
def test_a_latecomer_takes_a_bye_that_has_not_been_used(format):
    bracket = Bracket(format, 5)
    waiting = next(each for each in bracket.open() if each.seeds == (2, 3))
    assert bracket.add(begun={waiting.number}) == 6
    assert {each.seeds for each in bracket.open()} == {(4, 5), (2, 3), (1, 6)}
    with pytest.raises(TooLateError):
        bracket.add(begun={waiting.number})


def test_a_dropped_player_returns_on_the_losers_side_if_the_winners_has_gone_on():
    bracket = Bracket(Format.DOUBLE, 4)
    bracket.drop(4)
    bracket.settle(2, 2, {2: 1})
    final = next(each for each in bracket.open() if each.seeds == (1, 2))
    bracket.bring_back(4, begun={final.number})
    assert {frozenset(each.seeds) for each in bracket.open()} == {
        frozenset(pair) for pair in ((1, 2), (3, 4))
    }
