"""Dice drawn with text, in a player's glaze."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from bot.games.glazes import GLAZES, PIPS
from bot.model.match import Match

_DAISY = (" \\ | / ", " - ✿ - ", " / | \\ ")
_WIDTH = 10


def swatch(text: str, glaze: str) -> Text:
    return Text(text, style=f"bold {GLAZES[glaze].pips} on {GLAZES[glaze].face}")


def tray(faces: Sequence[int], glaze: str, width: int, *, daisy_ones: bool = False) -> Text:
    """Lay dice side by side, in as many rows as the width needs."""
    per_row = max(1, width // _WIDTH)
    lines = []
    for start in range(0, len(faces), per_row):
        dice = [_die(face, glaze, daisy_ones) for face in faces[start : start + per_row]]
        lines += [Text(" ").join(row) for row in zip(*dice, strict=True)]
    return Text("\n").join(lines)


def _die(face: int, glaze: str, daisy_ones: bool) -> list[Text]:
    pips = [
        f" {' '.join('●' if (column, row) in PIPS[face] else ' ' for column in range(3))} "
        for row in range(3)
    ]
    rows = _DAISY if daisy_ones and face == 1 else pips
    return [
        Text("╭───────╮", style="dim"),
        *(Text.assemble(("│", "dim"), swatch(row, glaze), ("│", "dim")) for row in rows),
        Text("╰───────╯", style="dim"),
    ]


def name_tags(match: Match) -> Iterator[Text]:
    """Yield each seat's name in its glaze, all of one width, with a mark on whoever is up."""
    longest = max(Text(player.name).cell_len for player in match.players)
    for player in match.players:
        name = swatch(f" {player.name}", player.glaze)
        name.align("left", longest + 2)
        yield Text.assemble("▶ " if player is match.awaited else "  ", name)
