"""A tournament's picture, before, during or after play."""

from collections.abc import Sequence

from bot.games.brackets import Bracket, Format, How
from bot.model.ports import Workers
from bot.model.tournaments import Tournament
from bot.pictures.bracket_sheet import CARD, GOLD, ON_GOLD, PLAIN, QUIET, WIRE, WON, Sheet
from bot.pictures.bracket_story import PLACES, describe, progress, tell
from bot.pictures.bracket_table import table_panels
from bot.pictures.bracket_tree import tree_panels
from bot.pictures.canvas import Box, Canvas
from bot.pictures.dice import draw_daisy
from bot.pictures.frame import LEFT, MARGIN, RIGHT, Picture, framed
from bot.pictures.lettering import Style, Weight, fit, lettered, spoken
from bot.pictures.palette import CHALK, FELT, MUTED, POLLEN, RULE, WELL, blend
from bot.text.narrator import narrate_terms

MAX_BYTES = 950_000
_UNTITLED = "Tournament"
_TOP_IN_PLAY, _TOP_WHEN_OVER = 196, 326
_INKS_ON_GROUNDS = (
    (CHALK, FELT),
    (MUTED, CARD),
    (CHALK, WON),
    (POLLEN, WELL),
    (WIRE, RULE),
)


def draw_bracket(bracket: Bracket, names: Sequence[str], title: str) -> Picture:
    """Draw the bracket. `names` are in order of seed."""
    seeded = list(zip(names, (f"Seed {n + 1}" for n in range(bracket.size)), strict=True))
    drawn = [lettered(*each) for each in seeded]
    panels = table_panels if bracket.format is Format.ROUNDROBIN else tree_panels
    sheet = Sheet.of(panels(bracket, drawn), _TOP_WHEN_OVER if bracket.is_over else _TOP_IN_PLAY)
    canvas = framed(lettered(title, _UNTITLED), describe(bracket), sheet.bottom, sheet.width)
    if bracket.is_over:
        _draw_podium(canvas, bracket, drawn, sheet.width - MARGIN)
    else:
        _draw_key(canvas, bracket)
    sheet.draw(canvas)
    alt = tell(bracket, [spoken(*each) for each in seeded], spoken(title, _UNTITLED))
    return Picture(_small_png(canvas), alt)


def _draw_key(canvas: Canvas, bracket: Bracket) -> None:
    canvas.slab(swatch := Box(LEFT, 128, LEFT + 48, 160), POLLEN, 10)
    canvas.slab(swatch.inset(4), WELL, 7)
    canvas.text((LEFT + 66, 156), "playing now", GOLD)
    notes = [progress(bracket)]
    is_knockout = bracket.format is not Format.ROUNDROBIN
    if is_knockout and any(fixture.how is How.WALKOVER for fixture in bracket.fixtures()):
        notes.append("w/o is a walkover")
    canvas.text((LEFT + 290, 156), "  ·  ".join(notes), QUIET)


def _draw_podium(canvas: Canvas, bracket: Bracket, names: Sequence[str], right: float) -> None:
    champion, *others = ([names[seed - 1] for seed in place] for place in bracket.podium())
    tile = Box(LEFT, 130, min(right - 484, RIGHT), 290)
    canvas.slab(tile, POLLEN, 28)
    canvas.disc((LEFT + 80, 210), 54, WELL)
    draw_daisy(canvas, (LEFT + 80, 210), 42, CHALK, WELL)
    left: float = LEFT + 156
    canvas.text((left, 186), PLACES[0], ON_GOLD)
    name = fit(champion[0], Style(68, WELL, Weight.HEAVY), tile.right - left - 24, smallest=36)
    canvas.text((left, 254), *name)
    lines = [
        (label, name) for label, at in zip(("2nd", "3rd"), others, strict=False) for name in at
    ]
    left = tile.right + 32
    for index, (label, runner_up) in enumerate(lines):
        y = 222 + 50 * (index - (len(lines) - 1) / 2)
        canvas.text((left, y), label, QUIET)
        canvas.text((left + 72, y), *fit(runner_up, PLAIN, right - left - 72, smallest=32))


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


async def picture_of(tournament: Tournament, names: Sequence[str], workers: Workers) -> Picture:
    assert tournament.bracket is not None
    title = narrate_terms(tournament.plan.terms).title()
    return await workers.run(draw_bracket, tournament.bracket, list(names), title)
