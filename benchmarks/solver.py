"""Solving Daisy at target 100, from nothing."""

from timeit import repeat

from bot.games.strategy import Solver


def run():
    best = min(repeat(lambda: Solver().solve(100), number=1, repeat=3))
    yield f"solve Daisy at 100: {best:.2f} s (aim: under 2 s)"
