"""The analysis of a Daisy match: the chance to win roll by roll, the luck and the choices."""

from bot.games.analysis import Analysis, Decision, PlayerAnalysis, analyse
from bot.games.daisy import Daisy
from bot.games.glazes import Glaze
from bot.games.table import SEATS, other
from bot.pictures.canvas import Box, Canvas, Point
from bot.pictures.chart import draw_swing
from bot.pictures.daisy_story import FORFEITS
from bot.pictures.dice import draw_tile
from bot.pictures.frame import LEFT, RIGHT, CardPlayer, Picture, count, framed
from bot.pictures.lettering import Style, Weight, fit
from bot.pictures.palette import CHALK, MUTED, accent, ink
from bot.text.plain.percent import fine_percent, percent, signed_percent

_CHART = Box(LEFT, 370, RIGHT, 900)
_TILES = Box(LEFT, 928, 586, 1368), Box(614, 928, RIGHT, 1368)
_TILE_WITHOUT_MISTAKE = 220
_NO_DICE = "No die was rolled, so there is nothing to analyse."
_NAME_ROOM = 44
_PIN = 58


def draw_analysis(game: Daisy, players: tuple[CardPlayer, CardPlayer], match_id: str) -> Picture:
    analysis = analyse(game)
    first, second = players
    names, glazes = (first.lettered(1), second.lettered(2)), (first.colours, second.colours)
    tiles = list(_TILES)
    if not any(play.costliest for play in analysis.plays):
        tiles = [
            Box(box.left, box.top, box.right, box.top + _TILE_WITHOUT_MISTAKE) for box in tiles
        ]
    bottom = tiles[0].bottom if analysis.turns else 280
    canvas = framed(f"Daisy to {game.target}, analysed", match_id, bottom)
    winner, width = names[analysis.winner - 1], RIGHT - LEFT
    wins = " wins by forfeit" if analysis.forfeit_reason else " wins"
    big, plain = Style(100, CHALK, Weight.HEAVY), Style(44, CHALK)
    canvas.text((LEFT, 204), *fit(winner, big, width, smallest=64, suffix=wins))
    if analysis.turns:
        canvas.text((LEFT, 272), *fit(_shifts(analysis), plain, width, smallest=32))
        caption = "Chance to win, roll by roll, with best play from there on"
        canvas.text((LEFT, 346), caption, Style(34, MUTED))
        _draw_chart(canvas, analysis, names, glazes)
        for tile, play, name, glaze in zip(tiles, analysis.plays, names, glazes, strict=True):
            _draw_play(canvas, tile, play, name, glaze)
    else:
        canvas.text((LEFT, 272), _NO_DICE, plain)
    return Picture(canvas.png(), _tell(analysis, game.target, (first.spoken(1), second.spoken(2))))


def _draw_chart(
    canvas: Canvas, analysis: Analysis, names: tuple[str, str], glazes: tuple[Glaze, Glaze]
) -> None:
    colours, chances = (accent(glazes[0]), accent(glazes[1])), analysis.chances
    end = f"turn {analysis.turns:,}"
    if analysis.forfeit_reason:
        end = f"forfeit after {count(analysis.turns, 'turn')}"
    levels = "100%", "50%", "100%"
    plot = draw_swing(canvas, _CHART, chances, colours, levels, ("start", end), _NAME_ROOM)
    for name, colour, y in zip(names, colours, (plot.top - 22, plot.bottom + 46), strict=True):
        style = Style(36, colour, Weight.HEAVY)
        canvas.text((plot.left, y), *fit(name, style, plot.width, smallest=32, suffix=" ahead"))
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
    draw_tile(canvas, box, glaze, 32)
    inner, colour = box.inset(34), ink(glaze)
    plain = Style(36, colour)

    def write(down: float, text: str, style: Style = plain, indent: float = 0) -> None:
        fitted = fit(text, style, inner.width - indent, smallest=32)
        canvas.text((inner.left + indent, inner.top + down), *fitted)

    write(38, name, Style(52, colour, Weight.HEAVY))
    if play.best_share is None:
        write(120, "had no choice to make")
        return
    # "over 99%" would not fit, and 100% is kept for play without a mistake.
    share = f"{min(play.best_share, 0.99 if play.costliest else 1):.0%}"
    big = Style(92, colour, Weight.HEAVY)
    write(140, share, big)
    write(100, "best choices", indent=big.width(share) + 20)
    write(140, f"{play.best_count:,} of {len(play.decisions):,}", indent=big.width(share) + 20)
    if worst := play.costliest:
        _draw_mark(canvas, (inner.left + 24, inner.top + 204), glaze, colour)
        write(217, "Costliest choice", Style(38, colour, Weight.HEAVY), 62)
        for line, text in enumerate(_mistake(worst)):
            write(270 + 45 * line, text)
    elif box.height > _TILE_WITHOUT_MISTAKE:
        write(217, "No mistakes", Style(38, colour, Weight.HEAVY))


def _shifts(analysis: Analysis) -> str:
    by_luck, by_choice = map(signed_percent, analysis.shifts(analysis.winner))
    last = percent(analysis.chances_of(analysis.winner)[-1])
    return f"Chance 50% to {last}: {by_luck} by luck, {by_choice} by choices"


def _mistake(decision: Decision) -> tuple[str, str, str]:
    did = "Banked" if decision.banked else "Rolled on with"
    return (
        f"Turn {decision.turn:,}, at {decision.scores[0]}–{decision.scores[1]}",
        f"{did} {decision.in_hand}",
        f"Cost {fine_percent(decision.cost)} of a win",
    )


def _tell(analysis: Analysis, target: int, names: tuple[str, str]) -> str:
    winner, loser = names[analysis.winner - 1], names[other(analysis.winner) - 1]
    how = f", as {loser} {FORFEITS[analysis.forfeit_reason]}" if analysis.forfeit_reason else ""
    story = [f"Daisy to {target}, analysed. {winner} wins{how}."]
    if not analysis.turns:
        return f"{story[0]} {_NO_DICE}"
    lowest = percent(min(analysis.chances_of(analysis.winner)))
    story.append(
        f"A chart follows the winner's chance over {count(analysis.turns, 'turn')}. "
        f"At its lowest it was {lowest}. {_shifts(analysis)}."
    )
    for seat in SEATS:
        name, play = names[seat - 1], analysis.plays[seat - 1]
        choices = count(len(play.decisions), "choice")
        made = f"got {play.best_count:,} of {choices} right"
        story.append(f"{name} {made if play.decisions else 'had no choice to make'}.")
        if play.costliest:
            story.append(f"The costliest: {'. '.join(_mistake(play.costliest))}.")
    return " ".join(story)
