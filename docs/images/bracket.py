"""Redraw the manual's bracket: `python -m docs.images.bracket`."""

from pathlib import Path

from bot.games.brackets import Bracket, Format
from bot.pictures.bracket import draw_bracket

NAMES = "marigold tumbler pipsqueak juniper boxcars wren oddsock clover nettle fennel moth quill"
RESULTS = [(9, 1), (5, 0), (7, 1), (11, 1), (1, 0), (5, 1), (2, None), (11, 1), (1, 1)]
"""Each winner's seed and the loser's games, in order of play. None is a walkover."""


def main():
    bracket = Bracket(Format.SINGLE, len(NAMES.split()))
    for number, (winner, games) in enumerate(RESULTS, 1):
        seeds = bracket.fixture(number).seeds
        wins = None if games is None else dict.fromkeys(seeds, games) | {winner: 2}
        bracket.settle(number, winner, wins)
    picture = draw_bracket(bracket, NAMES.split(), "Friday Daisy Cup")
    Path(__file__).with_suffix(".png").write_bytes(picture.png)


if __name__ == "__main__":
    main()
