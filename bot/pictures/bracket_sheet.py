"""Panels, and the sheet that they are laid out on in columns and shrunk to fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, count, pairwise

from bot.pictures.canvas import Align, Box, Canvas, Point
from bot.pictures.frame import LEFT, MARGIN, RIGHT
from bot.pictures.lettering import Style, fit

PANEL_WIDTH = RIGHT - LEFT
LONGEST_SIDE = 4096

_GUTTER = 72
_GAP = 48


@dataclass(frozen=True, slots=True)
class Pen:
    """Draws in a panel's own units, wherever the panel is and however much it was shrunk."""

    canvas: Canvas
    origin: Point
    scale: float

    def slab(self, box: Box, colour: str, radius: float = 0) -> None:
        first, last = map(self._place, box.corners)
        self.canvas.slab(Box(*first, *last), colour, radius * self.scale)

    def wire(self, points: Sequence[Point], colour: str) -> None:
        """Join points that are level or plumb, on whole pixels so that the line stays crisp."""
        half = max(1, round(2 * self.scale))
        for ends in pairwise(map(self._place, points)):
            self.canvas.slab(Box.around(ends, half), colour, 0)

    def tick(self, centre: Point, colour: str) -> None:
        x, y = centre
        points = [(x - 10, y + 1), (x - 3, y + 8), (x + 10, y - 8)]
        self.canvas.line([self._place(point) for point in points], colour, 4.5 * self.scale)

    def text(
        self, at: Point, text: str, style: Style, align: Align = "left", room: float = PANEL_WIDTH
    ) -> None:
        """Write one line, cut to the room, with `at` halfway up its capitals."""
        shrunk = replace(style, size=round(style.size * self.scale))
        baseline = self._place((at[0], at[1] + style.size * 0.36))
        self.canvas.text(baseline, _cut(text, shrunk, room * self.scale), shrunk, align)

    def _place(self, point: Point) -> Point:
        (left, top), (x, y) = self.origin, point
        return round(left + x * self.scale), round(top + y * self.scale)


@lru_cache(maxsize=2048)
def _cut(text: str, style: Style, room: float) -> str:
    return fit(text, style, room, smallest=style.size)[0]


@dataclass(frozen=True, slots=True)
class SheetPanel:
    """One tree or table: its height before shrinking, and how to draw it."""

    height: float
    draw: Callable[[Pen], None]


@dataclass(frozen=True, slots=True)
class Sheet:
    """A picture's panels, in columns."""

    columns: list[list[SheetPanel]]
    top: float

    @classmethod
    def of(cls, panels: Sequence[SheetPanel], top: float) -> "Sheet":
        """Use the fewest columns that shrink the panels least."""
        tallest = round(max(panel.height for panel in panels))
        best = cls(_flow(panels, tallest), top)
        for limit in count(tallest, _GAP):
            sheet = cls(_flow(panels, limit), top)
            if (sheet.scale, -len(sheet.columns)) > (best.scale, -len(best.columns)):
                best = sheet
            if len(sheet.columns) == 1:
                break
        return best

    @property
    def scale(self) -> float:
        across, down = LONGEST_SIDE - 2 * MARGIN, LONGEST_SIDE - self.top - MARGIN
        return min(1, across / self._full_width, down / self._full_height)

    @property
    def width(self) -> int:
        return round(self._full_width * self.scale) + 2 * MARGIN

    @property
    def bottom(self) -> float:
        return self.top + self._full_height * self.scale

    def draw(self, canvas: Canvas) -> None:
        scale = self.scale
        for index, column in enumerate(self.columns):
            left = MARGIN + index * (PANEL_WIDTH + _GUTTER) * scale
            tops = accumulate((panel.height + _GAP for panel in column), initial=0.0)
            for panel, top in zip(column, tops, strict=False):
                panel.draw(Pen(canvas, (left, self.top + top * scale), scale))

    @property
    def _full_width(self) -> float:
        return len(self.columns) * (PANEL_WIDTH + _GUTTER) - _GUTTER

    @property
    def _full_height(self) -> float:
        return max(map(_height, self.columns))


def _flow(panels: Sequence[SheetPanel], limit: float) -> list[list[SheetPanel]]:
    columns = [[panels[0]]]
    for panel in panels[1:]:
        if _height([*columns[-1], panel]) > limit:
            columns.append([])
        columns[-1].append(panel)
    return columns


def _height(column: Sequence[SheetPanel]) -> float:
    return sum(panel.height + _GAP for panel in column) - _GAP
