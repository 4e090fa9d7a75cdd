"""Daisy's card: the scores, the race and the last turn."""

from bot.games.daisy import Daisy, Turn
from bot.games.glazes import Glaze
from bot.games.table import SEATS
from bot.pictures import daisy_story
from bot.pictures.canvas import Box, Canvas
from bot.pictures.daisy_race import draw_race
from bot.pictures.dice import draw_daisy, draw_dice, draw_tile
from bot.pictures.frame import LEFT, RIGHT, CardPlayer, Picture, framed
from bot.pictures.lettering import Style, Weight, fit
from bot.pictures.palette import CHALK, accent, ink

_TILES = Box(LEFT, 246, 586, 486), Box(614, 246, RIGHT, 486)
_RACE = Box(LEFT, 514, RIGHT, 950)
_LAST_TURN = Box(LEFT, 982, RIGHT, 1144)


def draw(game: Daisy, sitters: tuple[CardPlayer, CardPlayer], match_id: str) -> Picture:
    assert game.winner is not None
    first, second = sitters
    names = first.lettered(1), second.lettered(2)
    glazes = first.colours, second.colours
    lowest = _LAST_TURN if game.turns else _TILES[0]
    canvas = framed(f"Daisy, first to {game.target}", match_id, lowest.bottom)
    _draw_headline(
        canvas, names[game.winner - 1], "wins by forfeit" if game.forfeit_reason else "wins"
    )
    for seat in SEATS:
        note = ""
        if seat == game.winner:
            note = "winner"
        elif game.forfeit_reason:
            note = daisy_story.FORFEITS[game.forfeit_reason]
        index = seat - 1
        _draw_seat(canvas, _TILES[index], names[index], glazes[index], game.scores[index], note)
    _draw_garland(canvas, _TILES[game.winner - 1], glazes[game.winner - 1])
    if game.turns:
        draw_race(canvas, _RACE, game, glazes)
        _draw_last_turn(canvas, game.turns[-1], glazes[game.turns[-1].seat - 1])

    said = first.spoken(1), second.spoken(2)
    return Picture(canvas.png(), daisy_story.tell(game, game.winner, said))


def _draw_headline(canvas: Canvas, winner: str, wins: str) -> None:
    style = Style(100, CHALK, Weight.HEAVY)
    canvas.text((LEFT, 204), *fit(winner, style, RIGHT - LEFT, smallest=64, suffix=f" {wins}"))


def _draw_seat(canvas: Canvas, box: Box, name: str, glaze: Glaze, score: int, note: str) -> None:
    draw_tile(canvas, box, glaze, 32)
    inner, colour = box.inset(34), ink(glaze)
    name_style, score_style = Style(52, colour, Weight.HEAVY), Style(140, colour, Weight.HEAVY)
    canvas.text((inner.left, inner.top + 38), *fit(name, name_style, inner.width, smallest=36))
    baseline = inner.bottom - 8
    canvas.text((inner.left, baseline), str(score), score_style)
    room = inner.width - score_style.width(str(score)) - 16
    canvas.text((inner.right, baseline), *fit(note, Style(40, colour), room, smallest=32), "right")


def _draw_garland(canvas: Canvas, tile: Box, glaze: Glaze) -> None:
    """Crown the word "winner" with a chain of daisies."""
    x, y = tile.right - 95, tile.bottom - 112
    for across, down, radius in ((-48, 10, 17), (0, -2, 26), (48, 10, 17)):
        draw_daisy(canvas, (x + across, y + down), radius, ink(glaze), glaze.face)


def _draw_last_turn(canvas: Canvas, turn: Turn, glaze: Glaze) -> None:
    box = _LAST_TURN
    baseline = box.top + 32
    canvas.text((box.left, baseline), daisy_story.turn_title(turn), Style(38, CHALK, Weight.HEAVY))
    outcome = daisy_story.turn_outcome(turn)
    canvas.text((box.right, baseline), outcome, Style(38, accent(glaze)), "right")
    tray = Box(box.left, baseline + 24, box.right, box.bottom)
    draw_dice(canvas, tray, turn.rolls[-daisy_story.MAX_DICE_TOLD :], glaze)
