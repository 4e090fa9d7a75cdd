"""A surface for smooth shapes and words."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from math import ceil, floor
from typing import Literal, Self
from zlib import Z_RLE

from PIL import Image, ImageDraw
from PIL.ImageColor import getrgb

from bot.pictures.lettering import Style

Point = tuple[float, float]
Align = Literal["left", "centre", "right"]

_SUPERSAMPLING = 3
_STRETCH = 8
_SHARE_BEFORE = {"left": 0, "centre": 0.5, "right": 1}


@dataclass(frozen=True, slots=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Sequence[Point], margin: float = 0) -> Self:
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys)).inset(-margin)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def corners(self) -> tuple[Point, Point]:
        return (self.left, self.top), (self.right, self.bottom)

    def at(self, across: float, down: float) -> Point:
        """Return the point at these shares of the width and the height."""
        return self.left + self.width * across, self.top + self.height * down

    def inset(self, by: float) -> Self:
        return type(self)(self.left + by, self.top + by, self.right - by, self.bottom - by)


@lru_cache(maxsize=64)
def _slab(width: int, height: int, radius: float) -> Image.Image:
    """Cut a slab's stencil. Slabs are the largest shapes, and the same few sizes recur."""
    mask = Image.new("L", (width * _SUPERSAMPLING, height * _SUPERSAMPLING))
    outline = (0, 0, mask.width - 1, mask.height - 1)
    ImageDraw.Draw(mask).rounded_rectangle(outline, radius * _SUPERSAMPLING, 255)
    return mask.reduce(_SUPERSAMPLING)


@dataclass(frozen=True, slots=True)
class _Stencil:
    """An enlarged mask, and where its corner lies on the picture."""

    draw: ImageDraw.ImageDraw
    origin: Point

    def place(self, points: Sequence[Point]) -> list[Point]:
        left, top = self.origin
        return [((x - left) * _SUPERSAMPLING, (y - top) * _SUPERSAMPLING) for x, y in points]


class Canvas:
    """Pillow's shapes have jagged edges, so each is cut as an enlarged stencil and scaled down.

    That costs in proportion to the shape and not the picture, and leaves words at their own size.
    """

    def __init__(self, width: int, height: int, background: str) -> None:
        self._image = Image.new("RGB", (width, height), background)

    def slab(self, box: Box, colour: str, radius: float) -> None:
        """Fill a box with rounded corners."""
        left, top = round(box.left), round(box.top)
        self._image.paste(colour, (left, top), _slab(round(box.width), round(box.height), radius))

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        box = Box.around([centre], radius)
        with self._stencil(box, colour) as stencil:
            stencil.draw.ellipse(stencil.place(box.corners), 255)

    def polygon(self, points: Sequence[Point], colour: str) -> None:
        with self._stencil(Box.around(points), colour) as stencil:
            stencil.draw.polygon(stencil.place(points), 255)

    def line(self, points: Sequence[Point], colour: str, width: float) -> None:
        """Join the points, with round ends and corners."""
        thickness = round(width * _SUPERSAMPLING)
        # One stencil for a long diagonal would be nearly all empty, so it is cut in stretches.
        for start in range(0, len(points) - 1, _STRETCH):
            stretch = points[start : start + _STRETCH + 1]
            with self._stencil(Box.around(stretch, width), colour) as stencil:
                placed = stencil.place(stretch)
                stencil.draw.line(placed, 255, thickness)
                for point in placed:
                    stencil.draw.circle(point, (thickness - 1) / 2, 255)

    def text(self, at: Point, text: str, style: Style, align: Align = "left") -> None:
        """Write one line, with `at` on its baseline."""
        draw, (x, y) = ImageDraw.Draw(self._image), at
        runs = [(run, font, font.getlength(run)) for run, font in style.runs(text)]
        x -= round(sum(width for *_, width in runs) * _SHARE_BEFORE[align])
        for run, font, width in runs:
            draw.text((x, y), run, style.colour, font, "ls")
            x += width

    def png(self) -> bytes:
        file = BytesIO()
        self._image.save(file, "PNG", compress_type=Z_RLE)
        return file.getvalue()

    def indexed_png(self, colours: Sequence[str]) -> bytes:
        """Save in the nearest of these colours, which takes a fraction of the bytes."""
        file, palette = BytesIO(), Image.new("P", (1, 1))
        palette.putpalette([channel for colour in colours for channel in getrgb(colour)])
        self._image.quantize(palette=palette, dither=Image.Dither.NONE).save(file, "PNG")
        return file.getvalue()

    @contextmanager
    def _stencil(self, box: Box, colour: str) -> Iterator[_Stencil]:
        left, top = floor(box.left), floor(box.top)
        width, height = ceil(box.right) + 1 - left, ceil(box.bottom) + 1 - top
        mask = Image.new("L", (width * _SUPERSAMPLING, height * _SUPERSAMPLING))
        yield _Stencil(ImageDraw.Draw(mask), (left, top))
        self._image.paste(colour, (left, top), mask.reduce(_SUPERSAMPLING))
