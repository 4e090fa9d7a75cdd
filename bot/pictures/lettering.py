"""The bundled fonts, and fitting words to a width."""

from bisect import bisect
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

from PIL import ImageFont

from bot.pictures.palette import CHALK, FAINT, MUTED, POLLEN, WELL

ELLIPSIS = "…"
_FONTS = Path(__file__).with_name("fonts")
_FALLBACK = "NotoSansCJK-Bold-subset.otf"
_NEVER_A_CHARACTER = "\uffff"


class Weight(StrEnum):
    PLAIN = "Lato-Semibold.ttf"
    HEAVY = "Lato-Black.ttf"


@dataclass(frozen=True, slots=True)
class Style:
    """How words are lettered."""

    size: int
    colour: str
    weight: Weight = Weight.PLAIN

    def runs(self, text: str) -> list[tuple[str, ImageFont.FreeTypeFont]]:
        """Split the words wherever the font has to change."""
        return [
            ("".join(run), _font(_FALLBACK if falls_back else self.weight, self.size))
            for falls_back, run in groupby(text, _falls_back)
        ]

    def width(self, text: str) -> float:
        return sum(_length(run, font) for run, font in self.runs(text))


HEADING = Style(40, CHALK, Weight.HEAVY)
STRONG = Style(32, CHALK, Weight.HEAVY)
PLAIN = Style(32, CHALK)
QUIET = Style(32, MUTED)
HINT = Style(32, FAINT)
GOLD = Style(32, POLLEN, Weight.HEAVY)
ON_GOLD = Style(32, WELL, Weight.HEAVY)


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


def fit_named(
    sentence: str, name: str, style: Style, width: float, *, smallest: int
) -> tuple[str, Style]:
    """Fit a sentence that may hold `{name}`. It is the name that is cut short."""
    before, slot, after = sentence.partition("{name}")
    return fit(before + name if slot else before, style, width, smallest=smallest, suffix=after)


def has_glyph(character: str) -> bool:
    """Say whether a font draws the character as anything but its box for missing glyphs."""
    return _covers(Weight.PLAIN, character) or _covers(_FALLBACK, character)


def _falls_back(character: str) -> bool:
    return not _covers(Weight.PLAIN, character) and _covers(_FALLBACK, character)


@lru_cache(maxsize=4096)
def _length(run: str, font: ImageFont.FreeTypeFont) -> float:
    return font.getlength(run)


@lru_cache(maxsize=16384)
def _covers(file: str, character: str) -> bool:
    # Pillow does not expose the character map. Both weights cover the same characters.
    return _imprint(file, character) != _missing_glyph(file)


@cache
def _missing_glyph(file: str) -> bytes:
    return _imprint(file, _NEVER_A_CHARACTER)


def _imprint(file: str, character: str) -> bytes:
    return bytes(_font(file, 16).getmask(character))


@cache
def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    # The other layout engine needs a system library, so pictures would differ from host to host.
    return ImageFont.truetype(_FONTS / file, size, layout_engine=ImageFont.Layout.BASIC)
