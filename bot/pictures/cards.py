"""Result cards. Everything here pickles, because cards are drawn in a process pool."""

from dataclasses import dataclass
from io import BytesIO

from PIL import Image, ImageDraw

from bot.games.registry import Game


@dataclass(frozen=True, slots=True)
class Sitter:
    name: str
    glaze: str


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    alt: str


def draw_card(game: Game, sitters: tuple[Sitter, Sitter], match_id: str) -> Picture:
    """Draw the result of a finished match."""
    score = f"{game.scores[0]}-{game.scores[1]}"
    image, png = Image.new("RGB", (600, 300)), BytesIO()
    ImageDraw.Draw(image).text((300, 150), score, anchor="mm", font_size=120)
    image.save(png, "PNG")
    names = " and ".join(sitter.name for sitter in sitters)
    return Picture(png.getvalue(), f"Daisy match {match_id} between {names} ended {score}.")
