"""The strip under a published picture that says whose it is, wherever the picture is passed on."""

from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from textwrap import wrap

from PIL import Image

from bot.pictures.canvas import Canvas
from bot.pictures.frame import MARGIN, MAX_BYTES, WIDTH, Picture
from bot.pictures.lettering import Style, Weight
from bot.pictures.palette import POLLEN, WELL
from bot.text.bluesky.profile import BYLINE

_SIZE, _SMALLEST = 38, 32
_LINE_HEIGHT, _PADDING = 1.25, 0.55
_FEWER_COLOURS = (256, 64, 16)


def with_handle(picture: Picture, handle: str) -> Picture:
    card = Image.open(BytesIO(picture.png))
    strip = _strip(handle, max(card.width, WIDTH))
    whole = Image.new("RGB", (strip.width, card.height + strip.height))
    whole.paste(card)
    whole.paste(strip, (0, card.height))
    png = _png(whole)
    for colours in _FEWER_COLOURS:
        if len(png) < MAX_BYTES:
            break
        png = _png(whole.quantize(colours, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE))
    return replace(picture, png=png)


@lru_cache(maxsize=4)
def _strip(handle: str, width: int) -> Image.Image:
    """A wide picture is shown smaller, so its words are drawn larger."""
    scale = width / WIDTH
    lines, style = _lines(handle)
    style = replace(style, size=int(style.size * scale))
    pitch, padding = style.size * _LINE_HEIGHT, style.size * _PADDING
    canvas = Canvas(width, round(len(lines) * pitch + 2 * padding), WELL)
    for number, line in enumerate(lines):
        canvas.text(
            (width / 2, padding + number * pitch + style.size * 0.95), line, style, "centre"
        )
    return Image.open(BytesIO(canvas.png())).copy()


def _lines(handle: str) -> tuple[list[str], Style]:
    """A handle that is cut short finds nobody, so a long one is wrapped, at a dot if it can be."""
    room, style = WIDTH - 2 * MARGIN, Style(_SIZE, POLLEN, Weight.HEAVY)
    if style.width(words := BYLINE.format(handle=handle)) <= room:
        return [words], style
    style, labels = replace(style, size=_SMALLEST), f"@{handle}".replace(".", " .")
    wrappings = (
        [line.replace(" ", "") for line in wrap(labels, most)] for most in range(len(labels), 0, -1)
    )
    return next(each for each in wrappings if max(map(style.width, each)) <= room), style


def _png(image: Image.Image) -> bytes:
    image.save(file := BytesIO(), "PNG", compress_level=3)
    return file.getvalue()
