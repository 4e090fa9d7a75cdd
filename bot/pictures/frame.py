"""What every picture has: its width, its margins, its masthead and its alt text."""

from dataclasses import dataclass
from io import BytesIO

from PIL import Image

from bot.games.glazes import GLAZES, Glaze
from bot.games.table import Seat
from bot.pictures.canvas import Canvas
from bot.pictures.dice import draw_daisy
from bot.pictures.lettering import Style, fit, lettered, spoken
from bot.pictures.palette import CHALK, FELT, MUTED

# A phone shows a picture at about 0.3 of this width, so no word on it is smaller than 32.
WIDTH = 1200
MARGIN = 56
LEFT, RIGHT = MARGIN, WIDTH - MARGIN


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    alt: str

    @property
    def size(self) -> tuple[int, int]:
        return Image.open(BytesIO(self.png)).size


@dataclass(frozen=True, slots=True)
class CardPlayer:
    name: str
    glaze: str

    @property
    def colours(self) -> Glaze:
        # Other people's records may name glazes that we do not have.
        return GLAZES.get(self.glaze, GLAZES["bone"])

    def lettered(self, seat: Seat) -> str:
        return lettered(self.name, f"Player {seat}")

    def spoken(self, seat: Seat) -> str:
        return spoken(self.name, f"Player {seat}")


def framed(title: str, aside: str, bottom: float, width: int = WIDTH) -> Canvas:
    """Start a picture whose content ends at `bottom`."""
    canvas, muted = Canvas(width, int(bottom) + MARGIN, FELT), Style(32, MUTED)
    draw_daisy(canvas, (LEFT + 24, 72), 25, CHALK, FELT)
    room = width - 2 * MARGIN - 90 - muted.width(aside)
    canvas.text((LEFT + 66, 86), *fit(title, Style(40, CHALK), room, smallest=32))
    canvas.text((width - MARGIN, 86), aside, muted, "right")
    return canvas


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
