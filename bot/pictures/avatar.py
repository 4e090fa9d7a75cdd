"""The bot's avatar: a die whose face is a daisy."""

from bot.games.glazes import GLAZES
from bot.pictures.canvas import Box, Canvas
from bot.pictures.dice import draw_daisy, draw_tile
from bot.pictures.palette import CHALK, POLLEN

_SIDE = 1000
# Apps crop an avatar to a circle, which the die's corners must stay inside.
_DIE = Box(170, 160, 830, 850)


def draw_avatar() -> bytes:
    canvas, glaze = Canvas(_SIDE, _SIDE, POLLEN), GLAZES["jade"]
    draw_tile(canvas, _DIE, glaze, 150)
    draw_daisy(canvas, _DIE.at(0.5, 0.47), 262, CHALK, glaze.face)
    return canvas.png()
