"""Brackets played at random."""

from random import Random

from bot.games.brackets import Bracket, Format

PLANNED = [each for each in Format if each.is_planned]


def played(format, size, results=10**9, seed=1, rounds=None):
    """Return a bracket after that many results, or at its end. An arena needs a number."""
    bracket, random = Bracket(Format(format), size, chosen_rounds=rounds), Random(seed)
    bracket.pair(bracket.pairings())
    while results and not bracket.is_over:
        fixture = random.choice(bracket.open())
        winner = random.choice(fixture.seeds)
        bracket.settle(fixture.number, winner, {winner: 1})
        bracket.pair(bracket.pairings())
        results -= 1
    return bracket
