"""The estimate of an event's length, against events whose games of Daisy are played out."""

from heapq import heappop, heappush
from itertools import count
from random import Random
from statistics import mean

import pytest

from bot.games.brackets import Bracket, Format
from bot.games.daisy import Daisy
from bot.games.table import Move, Terms, Verb
from bot.model.estimates import READY_SECONDS, event_seconds
from bot.model.tournaments import Plan

SECONDS_A_PRESS = 4


def presses(random):
    """Both players bank at 20. Half press Roll for each die, and half press once a turn."""
    game, pressed = Daisy(50), 0
    faces = (random.randint(1, 6) for _ in count())
    by_turn = {seat: random.random() < 0.5 for seat in (1, 2)}
    game.begin(1)
    while not game.is_over:
        roll = Move(Verb.ROLL_TO, 20) if by_turn[game.awaited] else Move(Verb.ROLL)
        game.play(game.awaited, Move(Verb.BANK) if game.in_hand >= 20 else roll)
        pressed += 1
        while game.is_roll_called and not game.is_over:
            game.resolve(faces)
    return pressed


@pytest.fixture(scope="module")
def lengths():
    random = Random(1)
    return [READY_SECONDS + SECONDS_A_PRESS * presses(random) for _ in range(400)]


def seconds_taken(format, size, lengths, random):
    bracket, now, ending, begun = Bracket(format, size), 0, [], set()
    while True:
        bracket.pair(bracket.pairings())
        for fixture in bracket.open():
            if fixture.number not in begun:
                begun.add(fixture.number)
                heappush(ending, (now + random.choice(lengths), fixture.number))
        if not ending:
            return now
        now, number = heappop(ending)
        bracket.settle(number, random.choice(bracket.fixture(number).seeds))


@pytest.mark.parametrize("size", [4, 8, 13, 32])
@pytest.mark.parametrize("format", [each for each in Format if each is not Format.ARENA])
def test_an_estimate_is_within_a_fifth_of_the_mean(lengths, format, size):
    random = Random(size)
    taken = mean(seconds_taken(format, size, lengths, random) for _ in range(128 // size))
    plan = Plan(None, Terms("daisy", 50), format, 1, size)
    assert event_seconds(plan, size, is_posted=False) == pytest.approx(taken, rel=0.2)
