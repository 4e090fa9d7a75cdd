"""Seven-Up's card: both summaries, and every roll of the six rounds."""

from math import ceil

from bot.games.glazes import Glaze
from bot.games.sevenup import Roll, SevenUp, special
from bot.games.table import SEATS, Seat
from bot.pictures.canvas import Box, Canvas
from bot.pictures.dice import draw_die, draw_name_tile
from bot.pictures.frame import LEFT, RIGHT, Picture, Players, framed, named
from bot.pictures.lettering import QUIET, Style, Weight, fit
from bot.pictures.names import lettered, spoken
from bot.pictures.palette import CHALK, POLLEN, WELL, accent, ink
from bot.text import sevenup as words

_TILES = Box(LEFT, 130, 586, 400), Box(614, 130, RIGHT, 400)
_FIRST_ROUND = 430
_HEADING, _GAP = 56, 20
_PAIRS_PER_ROW = (8, 12, 16, 24)
"""The fewest that keep the card to `_MOST_ROWS` are used."""
_MOST_ROWS = 12
_MOST_ROLLS_DRAWN = 96


def draw(game: SevenUp, players: Players, match_id: str) -> Picture:
    drawn = [each.rolls[-_MOST_ROLLS_DRAWN:] for each in game.rounds]
    per_row = next(
        (most for most in _PAIRS_PER_ROW if sum(ceil(len(r) / most) for r in drawn) <= _MOST_ROWS),
        _PAIRS_PER_ROW[-1],
    )
    pitch = (RIGHT - LEFT) / per_row
    heights = [_HEADING + ceil(len(rolls) / per_row) * pitch * 0.56 + _GAP for rolls in drawn]
    canvas = framed(words.TITLE, match_id, _FIRST_ROUND + sum(heights) - _GAP)
    names = named(players, lettered)
    for seat, player, name in zip(SEATS, players, names, strict=True):
        _draw_summary(canvas, game, seat, player.colours, name)

    top: float = _FIRST_ROUND
    for number, (played, rolls, height) in enumerate(zip(game.rounds, drawn, heights, strict=True)):
        glaze = players[played.seat - 1].colours
        heading = Style(36, accent(glaze), Weight.HEAVY)
        label = f"{number + 1}. {names[played.seat - 1]}"
        canvas.text((LEFT, top + 38), *fit(label, heading, 620, smallest=32))
        canvas.text((RIGHT, top + 38), words.length(game, played), Style(36, CHALK), "right")
        for index, roll in enumerate(rolls):
            row, column = divmod(index, per_row)
            left, upper = LEFT + column * pitch, top + _HEADING + row * pitch * 0.56
            box = Box(left, upper, left + pitch * 0.95, upper + pitch * 0.51)
            _draw_pair(canvas, box, roll, glaze)
        top += height
    canvas.text((RIGHT, top + 14), words.SPECIAL_KEY, QUIET, "right")
    return Picture(canvas.png(), words.alt_text(game, named(players, spoken)))


def _draw_summary(canvas: Canvas, game: SevenUp, seat: Seat, glaze: Glaze, name: str) -> None:
    inner, colour = draw_name_tile(canvas, _TILES[seat - 1], glaze, name), ink(glaze)
    for column, (label, figure) in enumerate(words.figures(game, seat).items()):
        x, _ = inner.at(0.14 + 0.36 * column, 0)
        canvas.text((x, inner.bottom - 52), str(figure), Style(88, colour, Weight.HEAVY), "centre")
        canvas.text((x, inner.bottom - 8), label, Style(34, colour), "centre")


def _draw_pair(canvas: Canvas, box: Box, roll: Roll, glaze: Glaze) -> None:
    rim = box.height * 0.08
    canvas.slab(box, POLLEN if special(roll) else WELL, box.height * 0.22)
    inner = box.inset(rim)
    for face, left in zip(roll, (inner.left, inner.right - inner.height), strict=True):
        die = Box(left, inner.top, left + inner.height, inner.bottom)
        draw_die(canvas, die, face, glaze, has_daisy=False)
