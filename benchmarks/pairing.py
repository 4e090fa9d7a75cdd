"""How long a Swiss of the largest size takes to pair."""

import time
from random import Random

from bot.games.brackets import Bracket, Format


def run():
    bracket, random, slowest = Bracket(Format.SWISS, 256, chosen_rounds=15), Random(1), 0
    while not bracket.is_over:
        began = time.perf_counter()
        bracket.pair(bracket.pairings())
        slowest = max(slowest, time.perf_counter() - began)
        for fixture in bracket.open():
            bracket.settle(fixture.number, random.choice(fixture.seeds))
    yield f"Pairing 256 players, the slowest of 15 Swiss rounds: {slowest:.2f} s (reach: 1)"
