"""What every picture has: its width, its margins, its masthead and its alt text."""

from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO

from PIL import Image

from bot.games.glazes import GLAZES, Glaze
from bot.pictures.canvas import Canvas
from bot.pictures.dice import draw_daisy
from bot.pictures.lettering import QUIET, Style, Weight, fit, fit_named
from bot.pictures.names import Named
from bot.pictures.palette import CHALK, FELT
from bot.text.phrases import player_number

# A phone shows a picture at about 0.3 of this width, so no word on it is smaller than 32.
WIDTH = 1200
MARGIN = 56
LEFT, RIGHT = MARGIN, WIDTH - MARGIN
MAX_BYTES = 950_000
"""Bluesky takes a picture of up to 1 MB."""


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    alt: str

    @property
    def size(self) -> tuple[int, int]:
        return Image.open(BytesIO(self.png)).size


@dataclass(frozen=True, slots=True)
class CardPlayer:
    name: Named
    glaze: str

    @property
    def colours(self) -> Glaze:
        # Other people's records may name glazes that we do not have.
        return GLAZES.get(self.glaze, GLAZES["bone"])


Players = tuple[CardPlayer, CardPlayer]


def named(players: Players, tidy: Callable[[Named, str], str]) -> list[str]:
    """Return both names, as `lettered` or `spoken` gives them."""
    return [tidy(each.name, player_number(seat)) for seat, each in enumerate(players, 1)]


def framed(title: str, aside: str, bottom: float, width: int = WIDTH) -> Canvas:
    """Start a picture whose content ends at `bottom`."""
    canvas = Canvas(width, int(bottom) + MARGIN, FELT)
    draw_daisy(canvas, (LEFT + 24, 72), 25, CHALK, FELT)
    room = width - 2 * MARGIN - 90 - QUIET.width(aside)
    canvas.text((LEFT + 66, 86), *fit(title, Style(40, CHALK), room, smallest=32))
    canvas.text((width - MARGIN, 86), aside, QUIET, "right")
    return canvas


def draw_headline(canvas: Canvas, sentence: str, name: str) -> None:
    style = Style(100, CHALK, Weight.HEAVY)
    canvas.text((LEFT, 204), *fit_named(sentence, name, style, RIGHT - LEFT, smallest=48))
