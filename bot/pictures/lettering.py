"""The bundled font, and fitting words to a width."""

from bisect import bisect
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from pathlib import Path

from PIL import ImageFont

ELLIPSIS = "…"
_FONTS = Path(__file__).with_name("fonts")
_NEVER_A_CHARACTER = "\uffff"


class Weight(StrEnum):
    PLAIN = "Lato-Semibold.ttf"
    HEAVY = "Lato-Black.ttf"


@dataclass(frozen=True, slots=True)
class Style:
    size: int
    colour: str
    weight: Weight = Weight.PLAIN

    @property
    def font(self) -> ImageFont.FreeTypeFont:
        return _font(self.weight, self.size)

    def width(self, text: str) -> float:
        return self.font.getlength(text)


def fit(
    text: str, style: Style, width: float, *, smallest: int, suffix: str = ""
) -> tuple[str, Style]:
    """Shrink the words to the width, and past the smallest size cut them short before `suffix`."""
    while (needed := style.width(text + suffix)) > width and style.size > smallest:
        style = replace(style, size=max(smallest, int(style.size * width / needed)))
    if needed <= width:
        return text + suffix, style
    cuts = [text[:length].rstrip() + ELLIPSIS + suffix for length in range(len(text) + 1)]
    return cuts[bisect(cuts, width, lo=1, key=style.width) - 1], style


def has_glyph(character: str) -> bool:
    """Say whether the font draws the character as anything but its box for missing glyphs."""
    return _imprint(character) != _missing_glyph()


@cache
def _missing_glyph() -> bytes:
    return _imprint(_NEVER_A_CHARACTER)


def _imprint(character: str) -> bytes:
    # Pillow does not expose the character map. Both weights cover the same characters.
    return bytes(_font(Weight.PLAIN, 16).getmask(character))


@cache
def _font(weight: Weight, size: int) -> ImageFont.FreeTypeFont:
    # The other layout engine needs a system library, so pictures would differ from host to host.
    return ImageFont.truetype(_FONTS / weight, size, layout_engine=ImageFont.Layout.BASIC)
