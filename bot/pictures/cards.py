"""Result cards. Everything here pickles, because cards are drawn in a process pool."""

from dataclasses import dataclass
from io import BytesIO

from PIL import Image

from bot.games.daisy import Turn
from bot.games.glazes import GLAZES, Glaze
from bot.games.registry import Game
from bot.games.table import SEATS
from bot.pictures import daisy_story
from bot.pictures.canvas import Box, Canvas
from bot.pictures.daisy_race import draw_race
from bot.pictures.dice import draw_daisy, draw_dice, draw_tile
from bot.pictures.lettering import Style, Weight, fit
from bot.pictures.names import lettered, spoken
from bot.pictures.palette import CHALK, FELT, MUTED, accent, ink

# A phone shows the card at about 0.3 of this width, so no word on it is smaller than 32.
_WIDTH = 1200
_MARGIN = 56
_LEFT, _RIGHT = _MARGIN, _WIDTH - _MARGIN
_TILES = Box(_LEFT, 246, 586, 486), Box(614, 246, _RIGHT, 486)
_RACE = Box(_LEFT, 514, _RIGHT, 950)
_LAST_TURN = Box(_LEFT, 982, _RIGHT, 1144)


@dataclass(frozen=True, slots=True)
class Sitter:
    name: str
    glaze: str


@dataclass(frozen=True, slots=True)
class Picture:
    png: bytes
    alt: str

    @property
    def size(self) -> tuple[int, int]:
        return Image.open(BytesIO(self.png)).size


def draw_card(game: Game, sitters: tuple[Sitter, Sitter], match_id: str) -> Picture:
    """Draw the result of a finished match."""
    if game.winner is None:
        raise ValueError("only a finished match has a result card")
    first, second = sitters
    names = lettered(first.name, "Player 1"), lettered(second.name, "Player 2")
    glazes = _glaze(first), _glaze(second)

    lowest = _LAST_TURN if game.turns else _TILES[0]
    canvas = Canvas(_WIDTH, int(lowest.bottom) + _MARGIN, FELT)
    _draw_masthead(canvas, f"Daisy, first to {game.target}", match_id)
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

    said = spoken(first.name, "Player 1"), spoken(second.name, "Player 2")
    return Picture(canvas.png(), daisy_story.tell(game, game.winner, said))


def _glaze(sitter: Sitter) -> Glaze:
    # Other people's records may name glazes that we do not have.
    return GLAZES.get(sitter.glaze, GLAZES["bone"])


def _draw_masthead(canvas: Canvas, title: str, match_id: str) -> None:
    draw_daisy(canvas, (_LEFT + 24, 72), 25, CHALK, FELT)
    canvas.text((_LEFT + 66, 86), title, Style(40, CHALK))
    canvas.text((_RIGHT, 86), match_id, Style(32, MUTED), "right")


def _draw_headline(canvas: Canvas, winner: str, wins: str) -> None:
    style = Style(100, CHALK, Weight.HEAVY)
    canvas.text((_LEFT, 204), *fit(winner, style, _RIGHT - _LEFT, smallest=64, suffix=f" {wins}"))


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
