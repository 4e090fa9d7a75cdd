"""The table's colours, and the shades that keep every glaze readable on it."""

from colorsys import hls_to_rgb, rgb_to_hls
from functools import cache

from PIL.ImageColor import getrgb

from bot.games.glazes import Glaze

FELT = "#10241E"
WELL = "#0A1915"
RULE = "#28423A"
CHALK = "#F7F2E4"
MUTED = "#A3B8AD"
POLLEN = "#F6C445"

READABLE = 4.5
"""The contrast that WCAG asks of ordinary text."""


def contrast(one: str, another: str) -> float:
    """Return the WCAG contrast ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(another)))
    return (lighter + 0.05) / (darker + 0.05)


def blend(base: str, tint: str, share: float) -> str:
    pairs = zip(_channels(base), _channels(tint), strict=True)
    return _hex(*(start + (end - start) * share for start, end in pairs))


@cache
def accent(glaze: Glaze) -> str:
    """Return the glaze's hue, lightened just enough to read on the felt."""
    colour = glaze.face
    hue, lightness, saturation = rgb_to_hls(*_channels(colour))
    while contrast(colour, FELT) < READABLE:
        lightness += 0.02
        colour = _hex(*hls_to_rgb(hue, lightness, saturation))
    return colour


def ink(glaze: Glaze) -> str:
    """Return the colour for words on the glaze. Jade's own pips are too faint for that."""
    return glaze.pips if contrast(glaze.pips, glaze.face) >= READABLE else WELL


def _channels(colour: str) -> list[float]:
    return [channel / 255 for channel in getrgb(colour)]


def _hex(*channels: float) -> str:
    return "#" + "".join(f"{round(channel * 255):02X}" for channel in channels)


def _luminance(colour: str) -> float:
    red, green, blue = (
        level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4
        for level in _channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


WON = "#22714F"
CARD = "#1C352D"
WIRE = blend(RULE, MUTED, 0.35)
FAINT = blend(FELT, MUTED, 0.82)
