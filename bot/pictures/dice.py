"""Dice, daisies and anything else that is glazed."""

from cmath import rect
from collections.abc import Sequence
from math import ceil, cos, tau

from bot.games.glazes import PIPS, Glaze
from bot.pictures.canvas import Box, Canvas, Point
from bot.pictures.lettering import Style, Weight, fit
from bot.pictures.palette import POLLEN, WELL, accent, blend, ink

_PETALS = 8
_FLOWER = [
    rect(0.3 + 0.7 * abs(cos(angle * _PETALS / 2)) ** 0.45, angle)
    for angle in (tau * step / 128 for step in range(128))
]
_DIE_SHARE = 0.86
"""How much of its place in a row a die fills."""


def draw_daisy(canvas: Canvas, centre: Point, radius: float, petals: str, ground: str) -> None:
    x, y = centre
    canvas.polygon([(x + edge.real * radius, y + edge.imag * radius) for edge in _FLOWER], petals)
    canvas.disc(centre, radius * 0.36, ground)
    canvas.disc(centre, radius * 0.27, POLLEN)


def draw_tile(canvas: Canvas, box: Box, glaze: Glaze, radius: float) -> None:
    """Draw a glazed block. Its rim is what sets a dark glaze off from the felt."""
    rim, depth = max(1.5, radius / 9), radius / 3.5
    top = Box(box.left, box.top, box.right, box.bottom - depth)
    canvas.slab(box, blend(accent(glaze), WELL, 0.4), radius)
    canvas.slab(top, accent(glaze), radius)
    if accent(glaze) != glaze.face:
        canvas.slab(top.inset(rim), glaze.face, radius - rim)


def draw_name_tile(canvas: Canvas, box: Box, glaze: Glaze, name: str, smallest: int = 36) -> Box:
    """Draw a player's tile, and return the box inside its padding."""
    draw_tile(canvas, box, glaze, 32)
    inner, style = box.inset(34), Style(52, ink(glaze), Weight.HEAVY)
    canvas.text((inner.left, inner.top + 38), *fit(name, style, inner.width, smallest=smallest))
    return inner


def draw_die(canvas: Canvas, box: Box, face: int, glaze: Glaze, has_daisy: bool = True) -> None:
    draw_tile(canvas, box, glaze, box.width * 0.2)
    if face == 1 and has_daisy:
        draw_daisy(canvas, box.at(0.5, 0.47), box.width * 0.35, glaze.pips, glaze.face)
        return
    for column, row in PIPS[face]:
        centre = box.at(0.27 + 0.23 * column, 0.25 + 0.22 * row)
        canvas.disc(centre, box.width * 0.085, glaze.pips)


def draw_dice(canvas: Canvas, box: Box, faces: Sequence[int], glaze: Glaze) -> None:
    """Lay out dice in reading order, in as many rows as makes them largest."""

    def pitch_in(rows: int) -> float:
        gap = 1 - _DIE_SHARE
        return min(box.width / (ceil(len(faces) / rows) - gap), box.height / (rows - gap))

    rows = max(range(1, len(faces) + 1), key=pitch_in)
    pitch, columns = pitch_in(rows), ceil(len(faces) / rows)
    size = pitch * _DIE_SHARE
    for index, face in enumerate(faces):
        row, column = divmod(index, columns)
        left, top = box.left + column * pitch, box.top + row * pitch
        draw_die(canvas, Box(left, top, left + size, top + size), face, glaze)
