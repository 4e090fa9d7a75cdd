"""A tournament's picture, before, during or after play."""

from collections.abc import Sequence
from typing import assert_never

from bot.games.brackets import Bracket, Format
from bot.model.ports import Workers
from bot.model.tournaments import Tournament
from bot.pictures.bracket_sheet import Sheet
from bot.pictures.bracket_table import TABLE_NAME_ROOM, table_panels
from bot.pictures.bracket_tree import tree_name_room, tree_panels
from bot.pictures.canvas import Box, Canvas
from bot.pictures.dice import draw_daisy
from bot.pictures.frame import LEFT, MARGIN, MAX_BYTES, RIGHT, Picture, framed
from bot.pictures.lettering import GOLD, ON_GOLD, PLAIN, QUIET, Style, Weight, fit
from bot.pictures.names import Named, lettered, spoken
from bot.pictures.palette import CARD, CHALK, FELT, MUTED, POLLEN, RULE, WELL, WIRE, WON, blend
from bot.pictures.standings_table import standings_panel
from bot.text import brackets as words
from bot.text.narrator import narrate_terms
from bot.text.phrases import player_number

_TOP_IN_PLAY, _TOP_WHEN_OVER = 196, 326
_ROOM_ON_THE_PODIUM = 372
_INKS_ON_GROUNDS = ((CHALK, FELT), (MUTED, CARD), (CHALK, WON), (POLLEN, WELL), (WIRE, RULE))


def draw_bracket(
    bracket: Bracket, names: Sequence[Named], title: str, reader: int | None = None
) -> Picture:
    """Draw the bracket. `names` are in order of seed, and `reader` is the seed who asked."""
    seeded = [(name, player_number(seed)) for seed, name in enumerate(names, 1)]
    notes = [words.progress(bracket)]
    match bracket.format:
        case Format.SINGLE | Format.DOUBLE:
            room = min(tree_name_room(bracket), _ROOM_ON_THE_PODIUM)
            drawn = [lettered(*each, room) for each in seeded]
            panels = tree_panels(bracket, drawn)
            notes += words.tree_key(bracket)
        case Format.SWISS | Format.ARENA:
            drawn = [lettered(*each, TABLE_NAME_ROOM) for each in seeded]
            panels = [standings_panel(bracket, drawn, reader)]
        case Format.ROUNDROBIN:
            drawn = [lettered(*each, TABLE_NAME_ROOM) for each in seeded]
            panels = table_panels(bracket, drawn)
        case _:
            assert_never(bracket.format)
    sheet = Sheet.of(panels, _TOP_WHEN_OVER if bracket.is_over else _TOP_IN_PLAY)
    heading = lettered(title, words.UNTITLED)
    canvas = framed(heading, words.describe(bracket), sheet.bottom, sheet.width)
    if bracket.is_over:
        _draw_podium(canvas, bracket, drawn, sheet.width - MARGIN)
    else:
        _draw_key(canvas, notes)
    sheet.draw(canvas)
    alt = words.alt_text(bracket, [spoken(*each) for each in seeded], spoken(title, words.UNTITLED))
    return Picture(_small_png(canvas), alt)


def _draw_key(canvas: Canvas, notes: list[str]) -> None:
    canvas.slab(swatch := Box(LEFT, 128, LEFT + 48, 160), POLLEN, 10)
    canvas.slab(swatch.inset(4), WELL, 7)
    canvas.text((LEFT + 66, 156), words.PLAYING_NOW, GOLD)
    canvas.text((LEFT + 290, 156), "  ·  ".join(notes), QUIET)


def _draw_podium(canvas: Canvas, bracket: Bracket, names: Sequence[str], right: float) -> None:
    others = [[names[seed - 1] for seed in place] for place in bracket.podium()[1:]]
    tile = Box(LEFT, 130, min(right - 484, RIGHT) if bracket.podium() else right, 290)
    if lack := words.vacancy(bracket):
        _draw_vacancy(canvas, tile, *lack)
    elif bracket.champion:
        _draw_champion(canvas, tile, names[bracket.champion - 1], words.champion_label(bracket))
    places = zip(words.RUNNERS_UP, others, strict=False)
    lines = [(label, name) for label, at in places for name in at]
    left = tile.right + 32
    for index, (label, runner_up) in enumerate(lines):
        y = 222 + 50 * (index - (len(lines) - 1) / 2)
        canvas.text((left, y), label, QUIET)
        canvas.text((left + 72, y), *fit(runner_up, PLAIN, right - left - 72, smallest=32))


def _draw_champion(canvas: Canvas, tile: Box, champion: str, label: str) -> None:
    canvas.slab(tile, POLLEN, 28)
    canvas.disc((LEFT + 80, 210), 54, WELL)
    draw_daisy(canvas, (LEFT + 80, 210), 42, CHALK, WELL)
    left = LEFT + 156
    canvas.text((left, 186), label, ON_GOLD)
    name = fit(champion, Style(68, WELL, Weight.HEAVY), tile.right - left - 24, smallest=36)
    canvas.text((left, 254), *name)


def _draw_vacancy(canvas: Canvas, tile: Box, lack: str, why: str) -> None:
    canvas.slab(tile, CARD, 28)
    canvas.text((LEFT + 36, 204), lack, Style(56, CHALK, Weight.HEAVY))
    canvas.text((LEFT + 36, 256), why.capitalize(), QUIET)


def _small_png(canvas: Canvas) -> bytes:
    """Give up shades at the edges of letters until the file is small enough to post."""
    png = canvas.png()
    for steps in (12, 6, 3, 1):
        if len(png) < MAX_BYTES:
            break
        shades = range(steps + 1)
        png = canvas.indexed_png(
            [blend(ground, ink, n / steps) for ink, ground in _INKS_ON_GROUNDS for n in shades]
        )
    return png


async def picture_of(
    tournament: Tournament, names: Sequence[Named], workers: Workers, reader: int | None = None
) -> Picture:
    assert tournament.bracket is not None
    title = narrate_terms(tournament.plan.terms).title()
    if tournament.plan.name:
        # A name that the fonts cannot draw gives way to the game's.
        title = lettered(tournament.plan.name, title)
    return await workers.run(draw_bracket, tournament.bracket, list(names), title, reader)
