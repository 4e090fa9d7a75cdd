"""The manual's bracket, with made-up players and results. `photograph` saves it."""

from bot.games.brackets import Bracket, Format
from bot.pictures.bracket import draw_bracket

NAMES = "marigold tumbler pipsqueak juniper boxcars wren oddsock clover nettle fennel moth quill"
RESULTS = [(9, 1), (5, 0), (7, 1), (11, 1), (1, 0), (5, 1), (2, None), (11, 1), (1, 1)]
"""Each winner's seed and the loser's games, in order of play. None is a walkover."""


def draw():
    bracket = Bracket(Format.SINGLE, len(NAMES.split()))
    for number, (winner, games) in enumerate(RESULTS, 1):
        seeds = bracket.fixture(number).seeds
        wins = None if games is None else dict.fromkeys(seeds, games) | {winner: 2}
        bracket.settle(number, winner, wins)
    return draw_bracket(bracket, NAMES.split(), "Friday Daisy Cup")
