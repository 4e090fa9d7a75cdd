"""A round robin's panels: the standings, and every result where a grid of them fits."""

from collections.abc import Sequence
from functools import partial

from bot.games.brackets import Bracket, Fixture, TableRow
from bot.pictures.bracket_sheet import PANEL_WIDTH, Pen, SheetPanel
from bot.pictures.canvas import Box
from bot.pictures.lettering import GOLD, HEADING, HINT, ON_GOLD, PLAIN, QUIET, STRONG, Style
from bot.pictures.palette import CARD, CHALK, POLLEN, RULE, WELL, WON
from bot.text import brackets as words
from bot.text.standings import absences

ROW = 54
_MOST_IN_GRID = 16
_RIGHT_EDGES = (790, 880, 970, 1066)
NAME, NOTE, _NOTE_END = 76, 440, 730
_GRID_LEFT = 304
TABLE_NAME_ROOM = NOTE - 16 - NAME


def table_panels(bracket: Bracket, names: Sequence[str]) -> list[SheetPanel]:
    rows, height = bracket.standings(), (bracket.size + 1) * ROW
    panels = [SheetPanel(height, partial(_draw_standings, bracket, names, rows))]
    if bracket.size <= _MOST_IN_GRID:
        panels.append(SheetPanel(height + ROW, partial(_draw_grid, bracket, names, rows)))
    return panels


def row_notes(bracket: Bracket, names: Sequence[str]) -> dict[int, tuple[str, Style]]:
    """Say whom each seed is playing, or why nobody."""
    notes = {seed: (why, HINT) for seed, why in absences(bracket).items()}
    for fixture in bracket.open():
        one, another = filter(None, fixture.seeds)
        for seed, opponent in (one, another), (another, one):
            notes[seed] = words.VERSUS.format(name=names[opponent - 1]), GOLD
    return notes


def _draw_standings(bracket: Bracket, names: Sequence[str], rows: list[TableRow], pen: Pen) -> None:
    pen.text((0, 22), words.STANDINGS, HEADING)
    for label, right in zip(words.COLUMNS, _RIGHT_EDGES, strict=True):
        pen.text((right, 24), label, QUIET, "right")
    champion, notes = bracket.champion, row_notes(bracket, names)
    for row in rows:
        top, y = row.place * ROW, (row.place + 0.5) * ROW - 2
        is_champion = row.seed == champion
        strong, quiet = (ON_GOLD, ON_GOLD) if is_champion else (STRONG, QUIET)
        pen.slab(Box(0, top, PANEL_WIDTH, top + ROW - 4), POLLEN if is_champion else CARD, 12)
        pen.text((NAME - 20, y), str(row.place), quiet, "right")
        room = TABLE_NAME_ROOM if row.seed in notes else _NOTE_END - NAME
        style = quiet if row.seed in bracket.dropped else strong
        pen.text((NAME, y), names[row.seed - 1], style, room=room)
        if row.seed in notes:
            pen.text((NOTE, y), *notes[row.seed], room=_NOTE_END - NOTE)
        difference = f"{row.difference:+}".replace("-", "−") if row.difference else "0"
        figures = (row.seed, quiet), (row.won, strong), (row.lost, quiet), (difference, quiet)
        for right, (figure, style) in zip(_RIGHT_EDGES, figures, strict=True):
            pen.text((right, y), str(figure), style, "right")


def _draw_grid(bracket: Bracket, names: Sequence[str], rows: list[TableRow], pen: Pen) -> None:
    pen.text((0, 22), words.RESULTS, HEADING)
    pen.text((PANEL_WIDTH, 24), words.grid_key(bracket), QUIET, "right")
    pitch, playing = (PANEL_WIDTH - _GRID_LEFT) / len(rows), set(bracket.open())
    places = {row.seed: row.place for row in rows}
    for row in rows:
        pen.text((_GRID_LEFT + (row.place - 0.5) * pitch, 80), str(row.place), QUIET, "centre")
        y = (row.place + 1.5) * ROW - 2
        pen.text((38, y), str(row.place), QUIET, "right")
        pen.text((52, y), names[row.seed - 1], PLAIN, room=_GRID_LEFT - 60)
    for fixture in bracket.fixtures():
        one, another = filter(None, fixture.seeds)
        for seed, opponent in (one, another), (another, one):
            left, top = _GRID_LEFT + (places[opponent] - 1) * pitch, (places[seed] + 1) * ROW
            cell = Box(left + 2, top, left + pitch - 2, top + ROW - 4)
            if fixture in playing:
                pen.slab(cell, POLLEN, 10)
                pen.slab(cell.inset(4), WELL, 7)
            else:
                _draw_result(pen, cell, fixture, seed)


def _draw_result(pen: Pen, cell: Box, fixture: Fixture, seed: int) -> None:
    has_won, centre = seed == fixture.winner, cell.at(0.5, 0.5)
    pen.slab(cell, WON if has_won else RULE if fixture.winner else WELL, 10)
    own, other = fixture.wins if seed == fixture.seeds[0] else fixture.wins[::-1]
    if fixture.how in words.MARKS_IN_GRID:
        long = short = words.MARKS_IN_GRID[fixture.how] if has_won else "·"
    elif own + other > 1:
        long, short = f"{own}–{other}", str(own)
    elif has_won:
        pen.tick(centre, CHALK)
        return
    else:
        long = short = "·" if fixture.winner else ""
    text = long if STRONG.width("0–0") < cell.width - 4 else short
    pen.text(centre, text, STRONG if has_won else QUIET, "centre")
