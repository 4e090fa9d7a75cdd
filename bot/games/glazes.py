"""The colours that a player's dice come in."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Glaze:
    face: str
    pips: str


GLAZES = {
    "bone": Glaze("#EFE6D2", "#2B2622"),
    "jade": Glaze("#5E9C86", "#F4F1E6"),
    "midnight": Glaze("#1E2340", "#E8E4D4"),
    "glow": Glaze("#D9F26A", "#2F3A12"),
    "brick": Glaze("#A8432E", "#F6E9D8"),
    "marigold": Glaze("#F2B233", "#3B2A10"),
    "casino": Glaze("#C8262F", "#FFFFFF"),
}

PIPS = {
    1: ((1, 1),),
    2: ((2, 0), (0, 2)),
    3: ((2, 0), (1, 1), (0, 2)),
    4: ((0, 0), (2, 0), (0, 2), (2, 2)),
    5: ((0, 0), (2, 0), (1, 1), (0, 2), (2, 2)),
    6: ((0, 0), (2, 0), (0, 1), (2, 1), (0, 2), (2, 2)),
}
"""Where each face's pips sit, as column and row on a grid of three by three."""
