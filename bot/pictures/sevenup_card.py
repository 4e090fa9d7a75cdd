"""Seven-Up's card: both summaries, and every roll of the six rounds."""

from math import ceil

from bot.games.sevenup import Roll, Round, SevenUp, special
from bot.games.table import SEATS, Seat
from bot.pictures.canvas import Box, Canvas
from bot.pictures.dice import draw_die, draw_tile
from bot.pictures.frame import LEFT, RIGHT, CardPlayer, Picture, count, framed
from bot.pictures.lettering import Style, Weight, fit
from bot.pictures.palette import CHALK, MUTED, POLLEN, WELL, accent, ink

_TILES = Box(LEFT, 130, 586, 400), Box(614, 130, RIGHT, 400)
_FIRST_ROUND = 430
_HEADING, _GAP = 56, 20
_PAIRS_PER_ROW = (8, 12, 16, 24)
"""The fewest that keep the card to `_MOST_ROWS` are used."""
_MOST_ROWS = 12
_MOST_ROLLS_DRAWN = 96


def draw(game: SevenUp, players: tuple[CardPlayer, CardPlayer], match_id: str) -> Picture:
    drawn = [each.rolls[-_MOST_ROLLS_DRAWN:] for each in game.rounds]
    per_row = next(
        (most for most in _PAIRS_PER_ROW if sum(ceil(len(r) / most) for r in drawn) <= _MOST_ROWS),
        _PAIRS_PER_ROW[-1],
    )
    pitch = (RIGHT - LEFT) / per_row
    heights = [_HEADING + ceil(len(rolls) / per_row) * pitch * 0.56 + _GAP for rolls in drawn]
    canvas = framed("Seven-Up", match_id, _FIRST_ROUND + sum(heights) - _GAP)
    for seat in SEATS:
        _draw_summary(canvas, game, seat, players[seat - 1])

    top: float = _FIRST_ROUND
    for number, (played, rolls, height) in enumerate(zip(game.rounds, drawn, heights, strict=True)):
        player = players[played.seat - 1]
        heading = Style(36, accent(player.colours), Weight.HEAVY)
        words = f"{number + 1}. {player.lettered(played.seat)}"
        canvas.text((LEFT, top + 38), *fit(words, heading, 620, smallest=32))
        canvas.text((RIGHT, top + 38), _length(game, played), Style(36, CHALK), "right")
        for index, roll in enumerate(rolls):
            row, column = divmod(index, per_row)
            left, upper = LEFT + column * pitch, top + _HEADING + row * pitch * 0.56
            _draw_pair(
                canvas, Box(left, upper, left + pitch * 0.95, upper + pitch * 0.51), roll, player
            )
        top += height
    canvas.text((RIGHT, top + 14), "gold marks a special", Style(32, MUTED), "right")
    return Picture(canvas.png(), _tell(game, players))


def _draw_summary(canvas: Canvas, game: SevenUp, seat: Seat, player: CardPlayer) -> None:
    box, colour, summary = _TILES[seat - 1], ink(player.colours), game.summary(seat)
    draw_tile(canvas, box, player.colours, 32)
    inner = box.inset(34)
    name = fit(player.lettered(seat), Style(52, colour, Weight.HEAVY), inner.width, smallest=36)
    canvas.text((inner.left, inner.top + 38), *name)
    figures = {
        "longest": summary.longest,
        "quickest": summary.quickest,
        "specials": summary.specials,
    }
    for column, (label, figure) in enumerate(figures.items()):
        x, _ = inner.at(0.14 + 0.36 * column, 0)
        canvas.text((x, inner.bottom - 52), str(figure), Style(88, colour, Weight.HEAVY), "centre")
        canvas.text((x, inner.bottom - 8), label, Style(34, colour), "centre")


def _draw_pair(canvas: Canvas, box: Box, roll: Roll, player: CardPlayer) -> None:
    rim = box.height * 0.08
    canvas.slab(box, POLLEN if special(roll) else WELL, box.height * 0.22)
    inner = box.inset(rim)
    for face, left in zip(roll, (inner.left, inner.right - inner.height), strict=True):
        die = Box(left, inner.top, left + inner.height, inner.bottom)
        draw_die(canvas, die, face, player.colours, has_daisy=False)


def _length(game: SevenUp, played: Round) -> str:
    lengths = [len(each.rolls) for each in game.rounds]
    calls = {min(lengths): "quickest, ", max(lengths): "longest, "}
    return calls.get(len(played.rolls), "") + count(len(played.rolls), "roll")


def _tell(game: SevenUp, players: tuple[CardPlayer, CardPlayer]) -> str:
    names = [players[seat - 1].spoken(seat) for seat in SEATS]
    story = ["Seven-Up, with the dice of all six rounds."]
    for number, played in enumerate(game.rounds, 1):
        story.append(f"Round {number}, {names[played.seat - 1]}: {_length(game, played)}.")
    for name, summary in zip(names, map(game.summary, SEATS), strict=True):
        story.append(
            f"{name}: longest {summary.longest}, quickest {summary.quickest}, "
            f"{count(summary.specials, 'special')}."
        )
    return " ".join(story)
