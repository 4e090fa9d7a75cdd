"""The daily game's picture: who won, and five turns of dice with their running totals."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import accumulate
from math import ceil

from bot.games.daily import Turns
from bot.games.glazes import GLAZES
from bot.pictures.canvas import Box, Canvas
from bot.pictures.dice import draw_die
from bot.pictures.frame import LEFT, RIGHT, Picture, draw_headline, framed
from bot.pictures.lettering import GOLD, HEADING, QUIET, STRONG, Style, Weight, fit
from bot.pictures.names import Named, lettered, spoken
from bot.pictures.palette import CHALK, POLLEN, WELL
from bot.text import daily_card as words
from bot.text.phrases import player_number

MOST_NAMED = 4
_TOP = 240
_NAME_ROW = 52
_DICE = Box(LEFT + 160, 0, RIGHT - 16, 0)
_DICE_PER_ROW = (9, 12, 15)
"""The fewest that keep the picture to `_MOST_ROWS` are used."""
_MOST_ROWS = 6
_TOTAL, _PADDING, _GAP = 36, 16, 12


@dataclass(frozen=True, slots=True)
class DayCard:
    number: int
    day: date
    turns: Turns
    entrants: int = 0
    top_score: int = 0
    winners: int = 0
    """How many have the top score."""
    named: Sequence[Named] = ()
    """The first of them. The picture has room for `MOST_NAMED`."""
    is_of_server: bool = False


def draw_day(card: DayCard) -> Picture:
    named = list(enumerate(card.named[:MOST_NAMED] if card.top_score else (), 1))
    names = [lettered(who, player_number(index)) for index, who in named]
    tied = names if card.winners > 1 else []
    if tied and card.winners > len(tied):
        tied = [*tied[:-1], words.others(card.winners - len(tied) + 1)]
    per_row = next(
        (most for most in _DICE_PER_ROW if sum(_rows(card.turns, most)) <= _MOST_ROWS),
        _DICE_PER_ROW[-1],
    )
    pitch = _DICE.width / per_row
    heights = [rows * (pitch + _TOTAL) + _PADDING for rows in _rows(card.turns, per_row)]
    top: float = _TOP + ceil(len(tied) / 2) * _NAME_ROW
    bottom = top + sum(heights) + _GAP * len(heights) + 92
    canvas = framed(words.title(card.number), words.day(card.day), bottom)

    headline = words.headline(card.winners, card.top_score) if card.entrants else words.NOBODY
    draw_headline(canvas, headline, names[0] if names else player_number(1))
    for index, name in enumerate(tied):
        row, column = divmod(index, 2)
        at = LEFT + column * 556, _TOP + 26 + row * _NAME_ROW
        canvas.text(at, *fit(name, Style(40, POLLEN, Weight.HEAVY), 530, smallest=32))
    for number, (rolls, height) in enumerate(zip(card.turns, heights, strict=True), 1):
        canvas.slab(Box(LEFT, top, RIGHT, top + height), WELL, 24)
        canvas.text((LEFT + 24, top + _PADDING + pitch * 0.43 + 12), words.turn(number), STRONG)
        _draw_turn(canvas, rolls, top + _PADDING, per_row)
        top += height + _GAP
    footer = words.footer(card.turns, card.entrants, card.is_of_server)
    canvas.text((LEFT, top + 44), *fit(footer, HEADING, RIGHT - LEFT, smallest=32))
    canvas.text((LEFT, top + 92), words.KEY, QUIET)

    heard = [spoken(who, player_number(index)) for index, who in named] or [player_number(1)]
    alt = words.alt_text(card.number, card.day, card.turns, heard, card.winners, card.top_score)
    return Picture(canvas.png(), alt)


def _rows(turns: Turns, per_row: int) -> list[int]:
    return [ceil(len(rolls) / per_row) for rolls in turns]


def _draw_turn(canvas: Canvas, rolls: Sequence[int], top: float, per_row: int) -> None:
    pitch = _DICE.width / per_row
    size, scoring = pitch * 0.86, len(rolls) - (rolls[-1] == 1)
    for index, (face, total) in enumerate(zip(rolls, accumulate(rolls), strict=True)):
        row, column = divmod(index, per_row)
        left, upper = _DICE.left + column * pitch, top + row * (pitch + _TOTAL)
        glaze = GLAZES["brick" if face == 1 else "bone"]
        draw_die(canvas, Box(left, upper, left + size, upper + size), face, glaze)
        style = GOLD if index == scoring - 1 else Style(32, CHALK) if face != 1 else QUIET
        at = left + size / 2, upper + size + _TOTAL - 2
        canvas.text(at, str(total if face != 1 else 0), style, "centre")
