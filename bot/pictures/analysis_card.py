"""The analysis of a Daisy match: the chance to win roll by roll, the luck and the choices."""

from bot.games.analysis import Analysis, PlayerAnalysis, analyse
from bot.games.daisy import Daisy
from bot.games.glazes import Glaze
from bot.pictures.canvas import Box, Canvas, Point
from bot.pictures.chart import draw_swing
from bot.pictures.dice import draw_name_tile
from bot.pictures.frame import LEFT, RIGHT, Picture, Players, draw_headline, framed, named
from bot.pictures.lettering import Style, Weight, fit, fit_named
from bot.pictures.names import lettered, spoken
from bot.pictures.palette import CHALK, MUTED, accent, ink
from bot.text import analysis as words
from bot.text.daisy import WINS, WINS_BY_FORFEIT

_CHART = Box(LEFT, 370, RIGHT, 900)
_TILES = Box(LEFT, 928, 586, 1368), Box(614, 928, RIGHT, 1368)
_TILE_WITHOUT_MISTAKE = 220
_NAME_ROOM = 44
_PIN = 58


def draw_analysis(game: Daisy, players: Players, match_id: str) -> Picture:
    analysis = analyse(game)
    names, glazes = named(players, lettered), (players[0].colours, players[1].colours)
    tiles = list(_TILES)
    if not any(play.costliest for play in analysis.plays):
        tiles = [
            Box(box.left, box.top, box.right, box.top + _TILE_WITHOUT_MISTAKE) for box in tiles
        ]
    bottom = tiles[0].bottom if analysis.turns else 280
    canvas = framed(words.card_title(game.target), match_id, bottom)
    wins = WINS_BY_FORFEIT if analysis.forfeit_reason else WINS
    draw_headline(canvas, wins, names[analysis.winner - 1])
    plain = Style(44, CHALK)
    if analysis.turns:
        canvas.text((LEFT, 272), *fit(words.shifts(analysis), plain, RIGHT - LEFT, smallest=32))
        canvas.text((LEFT, 346), words.CHART_CAPTION, Style(34, MUTED))
        _draw_chart(canvas, analysis, names, glazes)
        for tile, play, name, glaze in zip(tiles, analysis.plays, names, glazes, strict=True):
            _draw_play(canvas, tile, play, name, glaze)
    else:
        canvas.text((LEFT, 272), words.NO_DICE, plain)
    return Picture(canvas.png(), words.alt_text(analysis, game.target, named(players, spoken)))


def _draw_chart(
    canvas: Canvas, analysis: Analysis, names: list[str], glazes: tuple[Glaze, Glaze]
) -> None:
    colours, chances = (accent(glazes[0]), accent(glazes[1])), analysis.chances
    levels, ends = ("100%", "50%", "100%"), words.chart_ends(analysis)
    plot = draw_swing(canvas, _CHART, chances, colours, levels, ends, _NAME_ROOM)
    for name, colour, y in zip(names, colours, (plot.top - 22, plot.bottom + 46), strict=True):
        style = Style(36, colour, Weight.HEAVY)
        canvas.text((plot.left, y), *fit_named(words.AHEAD, name, style, plot.width, smallest=32))
    # The pins point opposite ways, so that they hide neither the line nor each other.
    for play, glaze, pin in zip(analysis.plays, glazes, (-_PIN, _PIN), strict=True):
        if worst := play.costliest:
            x, y = plot.at(worst.step / (len(chances) - 1), 1 - chances[worst.step])
            head = x, min(max(y + pin, plot.top + 8), plot.bottom - 8)
            canvas.line([(x, y), head], CHALK, 2)
            canvas.disc((x, y), 7, CHALK)
            _draw_mark(canvas, head, glaze, CHALK)


def _draw_mark(canvas: Canvas, at: Point, glaze: Glaze, rim: str) -> None:
    """The question mark that chess gives a mistake."""
    canvas.disc(at, 24, rim)
    canvas.disc(at, 20, glaze.face)
    canvas.text((at[0], at[1] + 12), "?", Style(32, ink(glaze), Weight.HEAVY), "centre")


def _draw_play(canvas: Canvas, box: Box, play: PlayerAnalysis, name: str, glaze: Glaze) -> None:
    inner, colour = draw_name_tile(canvas, box, glaze, name, smallest=32), ink(glaze)
    plain = Style(36, colour)

    def write(down: float, text: str, style: Style = plain, indent: float = 0) -> None:
        fitted = fit(text, style, inner.width - indent, smallest=32)
        canvas.text((inner.left + indent, inner.top + down), *fitted)

    if play.best_share is None:
        write(120, words.NO_CHOICE)
        return
    # "over 99%" would not fit, and 100% is kept for play without a mistake.
    share = f"{min(play.best_share, 0.99 if play.costliest else 1):.0%}"
    big = Style(92, colour, Weight.HEAVY)
    write(140, share, big)
    write(100, words.BEST_CHOICES, indent=big.width(share) + 20)
    write(140, words.best_count(play), indent=big.width(share) + 20)
    if worst := play.costliest:
        _draw_mark(canvas, (inner.left + 24, inner.top + 204), glaze, colour)
        write(217, words.COSTLIEST, Style(38, colour, Weight.HEAVY), 62)
        for line, text in enumerate(words.mistake(worst)):
            write(270 + 45 * line, text)
    elif box.height > _TILE_WITHOUT_MISTAKE:
        write(217, words.NO_MISTAKES, Style(38, colour, Weight.HEAVY))
