"""A Daisy match's chances, roll by roll, drawn with text."""

import sys
from collections.abc import Sequence

from bot.games.analysis import EVEN, Analysis
from bot.text import command_line as words

_COLUMNS = 60
_ROWS_A_SIDE = 4


def chart(analysis: Analysis, names: Sequence[str]) -> list[str]:
    """Draw bars up from the middle while seat 1 is ahead, and down while seat 2 is."""
    if not analysis.turns:
        return []
    chances = analysis.chances
    last = len(chances) - 1
    halves = [
        round((chances[round(last * column / (_COLUMNS - 1))] - EVEN) * 4 * _ROWS_A_SIDE)
        for column in range(_COLUMNS)
    ]
    # Output that is redirected on Windows has no block characters.
    is_unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    rising, falling, rule = (" ▄█", " ▀█", "─") if is_unicode else (" .#", " '#", "-")

    def side(sign: int, shapes: str) -> list[str]:
        return [
            "".join(shapes[min(max(sign * height - 2 * row, 0), 2)] for height in halves)
            for row in range(_ROWS_A_SIDE)
        ]

    rows = [*reversed(side(1, rising)), rule * _COLUMNS, *side(-1, falling)]
    labels = {0: "100%", _ROWS_A_SIDE: "50%", 2 * _ROWS_A_SIDE: "100%"}
    return [
        words.CHART.format(above=names[0], below=names[1]),
        *(f"{labels.get(number, ''):>4} |{row}".rstrip() for number, row in enumerate(rows)),
    ]
