"""A line over time, shaded on each side of its middle."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.pictures.canvas import Box, Canvas, Point
from bot.pictures.lettering import QUIET
from bot.pictures.palette import CHALK, RULE, WELL, blend

_MOST_POINTS = 400


def draw_swing(
    canvas: Canvas,
    box: Box,
    shares: Sequence[float],
    colours: tuple[str, str],
    levels: tuple[str, str, str],
    ends: tuple[str, str],
    room: float = 0,
) -> Box:
    """Plot shares from 0 to 1, and return the plot's box. `levels` label them from the top.

    `room` is left free above and below the plot.
    """
    canvas.slab(box, WELL, 28)
    plot = Box(box.left + 116, box.top + 40 + room, box.right - 40, box.bottom - 76 - room)
    last = len(shares) - 1
    steps = sorted({round(last * step / _MOST_POINTS) for step in range(_MOST_POINTS + 1)})
    points = [plot.at(step / max(last, 1), 1 - shares[step]) for step in steps]
    middle = plot.at(0, 0.5)[1]
    for colour, side in zip(colours, (min, max), strict=True):
        edge = [(x, side(y, middle)) for x, y in _with_crossings(points, middle)]
        canvas.polygon(
            [(plot.left, middle), *edge, (edge[-1][0], middle)], blend(WELL, colour, 0.6)
        )
    for down, level in zip((0, 0.5, 1), levels, strict=True):
        left, right = plot.at(0, down), plot.at(1, down)
        canvas.line([left, right], RULE, 2)
        canvas.text((left[0] - 16, left[1] + 11), level, QUIET, "right")
    canvas.line(points, CHALK, 3)
    canvas.disc(points[-1], 9, CHALK)
    canvas.text((plot.left, box.bottom - 24), ends[0], QUIET)
    canvas.text((plot.right, box.bottom - 24), ends[1], QUIET, "right")
    return plot


def _with_crossings(points: Sequence[Point], middle: float) -> Iterator[Point]:
    """Add where the line crosses the middle, or the shading would spill past it."""
    yield points[0]
    for (x1, y1), (x2, y2) in pairwise(points):
        if (y1 - middle) * (y2 - middle) < 0:
            yield x1 + (x2 - x1) * (middle - y1) / (y2 - y1), middle
        yield x2, y2
