"""A Swiss's or an arena's panel: the leaders, at a size that a phone can show."""

from collections.abc import Sequence
from functools import partial

from bot.games.brackets import Bracket, Format, TableRow
from bot.games.brackets.arena import STREAK
from bot.pictures.bracket_sheet import PANEL_WIDTH, Pen, SheetPanel
from bot.pictures.bracket_table import NAME, NOTE, ROW, TABLE_NAME_ROOM, row_notes
from bot.pictures.canvas import Box
from bot.pictures.lettering import GOLD, HEADING, ON_GOLD, QUIET, STRONG
from bot.pictures.palette import CARD, CHALK, POLLEN
from bot.text import standings as words
from bot.text.brackets import STANDINGS

_MOST_WHOLE, _LEADERS = 40, 32
_RIGHT_EDGES = {Format.SWISS: (780, 896, 984, 1066), Format.ARENA: (830, 972, 1066)}
_WIDEST_POINTS = 70


def standings_panel(bracket: Bracket, names: Sequence[str], reader: int | None) -> SheetPanel:
    rows = bracket.standings()
    if len(rows) > _MOST_WHOLE:
        rows = [row for row in rows if row.place <= _LEADERS or row.seed == reader]
    lines = len(rows) + 2 + (len(rows) < bracket.size)
    return SheetPanel(lines * ROW, partial(_draw, bracket, names, rows, reader))


def _draw(
    bracket: Bracket, names: Sequence[str], rows: list[TableRow], reader: int | None, pen: Pen
) -> None:
    edges, notes, champion = (
        _RIGHT_EDGES[bracket.format],
        row_notes(bracket, names),
        bracket.champion,
    )
    note_end, absent = edges[0] - _WIDEST_POINTS, words.absences(bracket)
    pen.text((0, 22), STANDINGS, HEADING)
    for label, right in zip(words.COLUMNS[bracket.format], edges, strict=True):
        pen.text((right, 24), label, QUIET, "right")
    for line, row in enumerate(rows, 1):
        box, y = Box(0, line * ROW, PANEL_WIDTH, (line + 1) * ROW - 4), (line + 0.5) * ROW - 2
        strong, quiet = (ON_GOLD, ON_GOLD) if row.seed == champion else (STRONG, QUIET)
        if row.seed == reader:
            pen.slab(box.inset(-3), CHALK, 15)
        pen.slab(box, POLLEN if row.seed == champion else CARD, 12)
        pen.text((NAME - 12, y), str(row.place), quiet, "right")
        room = TABLE_NAME_ROOM if row.seed in notes else note_end - NAME
        pen.text((NAME, y), names[row.seed - 1], quiet if row.seed in absent else strong, room=room)
        if row.seed in notes:
            note, style = notes[row.seed]
            pen.text(
                (NOTE, y), note, quiet if row.seed == champion else style, room=note_end - NOTE
            )
        is_on_a_run = row.streak >= STREAK and not bracket.is_over
        styles = strong, quiet, GOLD if is_on_a_run else quiet, quiet
        for right, figure, style in zip(
            edges, words.figures(bracket.format, row), styles, strict=False
        ):
            pen.text((right, y), figure, style, "right")
    rest = bracket.size - len(rows)
    below = [*([words.AND_MORE.format(count=rest)] if rest else []), words.KEYS[bracket.format]]
    for line, text in enumerate(below, len(rows) + 1):
        pen.text((0, (line + 0.5) * ROW + 4), text, QUIET)
