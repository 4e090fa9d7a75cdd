"""Daisy's card: the scores, the last turn, and a race in which lost points grow a daisy."""

from dataclasses import dataclass
from math import cos, pi

from bot.games.daisy import Daisy, Turn, TurnEnd
from bot.games.glazes import Glaze
from bot.games.table import SEATS, Seat
from bot.pictures.canvas import Box, Canvas, Point
from bot.pictures.dice import draw_daisy, draw_dice, draw_name_tile
from bot.pictures.frame import LEFT, RIGHT, Picture, Players, draw_headline, framed, named
from bot.pictures.lettering import QUIET, Style, Weight, fit
from bot.pictures.names import lettered, spoken
from bot.pictures.palette import CHALK, MUTED, RULE, WELL, accent, blend, ink
from bot.text import daisy as words
from bot.text.phrases import count

_TILES = Box(LEFT, 246, 586, 486), Box(614, 246, RIGHT, 486)
_RACE = Box(LEFT, 514, RIGHT, 950)
_LAST_TURN = Box(LEFT, 982, RIGHT, 1144)
_TARGET = Style(36, CHALK, Weight.HEAVY)
_LINE = 9
_MOST_TURNS_WITH_DAISIES = 80
_CLIMB = [(step / 16, (1 - cos(pi * step / 16)) / 2) for step in range(17)]


def draw(game: Daisy, players: Players, match_id: str) -> Picture:
    assert game.winner is not None
    names, glazes = named(players, lettered), (players[0].colours, players[1].colours)
    lowest = _LAST_TURN if game.turns else _TILES[0]
    canvas = framed(words.card_title(game), match_id, lowest.bottom)
    wins = words.WINS_BY_FORFEIT if game.forfeit_reason else words.WINS
    draw_headline(canvas, wins, names[game.winner - 1])
    for seat, tile, name, glaze in zip(SEATS, _TILES, names, glazes, strict=True):
        _draw_seat(canvas, tile, name, glaze, game.scores[seat - 1], words.seat_note(game, seat))
    _draw_garland(canvas, _TILES[game.winner - 1], glazes[game.winner - 1])
    if game.turns:
        _draw_race(canvas, _RACE, game, glazes)
        _draw_last_turn(canvas, game.turns[-1], glazes[game.turns[-1].seat - 1])
    return Picture(canvas.png(), words.alt_text(game, named(players, spoken)))


def _draw_seat(canvas: Canvas, box: Box, name: str, glaze: Glaze, score: int, note: str) -> None:
    inner, colour = draw_name_tile(canvas, box, glaze, name), ink(glaze)
    score_style = Style(140, colour, Weight.HEAVY)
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
    canvas.text((box.left, baseline), words.turn_title(turn), Style(38, CHALK, Weight.HEAVY))
    outcome = words.turn_outcome(turn)
    canvas.text((box.right, baseline), outcome, Style(38, accent(glaze)), "right")
    tray = Box(box.left, baseline + 24, box.right, box.bottom)
    draw_dice(canvas, tray, turn.rolls[-words.MOST_DICE_ON_CARD :], glaze)


@dataclass(frozen=True, slots=True)
class _Plot:
    """Turns and points, as places in a box."""

    box: Box
    turns: int
    top_score: int

    def at(self, turn: float, points: float, seat: Seat | None = None) -> Point:
        x, y = self.box.at(turn / self.turns, 1 - points / self.top_score)
        # The seats run side by side, so that neither hides the other when they are level.
        return x, y if seat is None else y + (seat - 1.5) * (_LINE + 1)


def _draw_race(canvas: Canvas, box: Box, game: Daisy, glazes: tuple[Glaze, Glaze]) -> None:
    canvas.slab(box, WELL, 32)
    area = Box(box.left + 116, box.top + 52, box.right - 52, box.bottom - 96)
    plot = _Plot(area, len(game.turns), max(game.target, *game.scores))
    _draw_scale(canvas, plot, game.target)
    _draw_key(canvas, plot, game)
    colours = {seat: accent(glazes[seat - 1]) for seat in SEATS}
    for seat in sorted(SEATS, key=lambda seat: seat == game.winner):
        track = _track(plot, game, seat)
        canvas.line(track, colours[seat], _LINE)
        canvas.disc(track[-1], 16, colours[seat])
        canvas.disc(track[-1], 7, WELL)
    _draw_busts(canvas, plot, game, colours)


def _draw_scale(canvas: Canvas, plot: _Plot, target: int) -> None:
    for points, style in ((0, QUIET), (target // 2, QUIET), (target, _TARGET)):
        start, end = plot.at(0, points), plot.at(plot.turns, points)
        canvas.text((start[0] - 24, start[1] + 12), str(points), style, "right")
        if points < target:
            canvas.line([start, end], RULE, 2)
        else:
            for x in range(int(start[0]), int(end[0]), 24):
                canvas.line([(x, start[1]), (x + 10, start[1])], MUTED, 3)


def _draw_key(canvas: Canvas, plot: _Plot, game: Daisy) -> None:
    left, baseline = plot.box.left, plot.box.bottom + 68
    canvas.text((plot.box.right + 16, baseline), count(plot.turns, "turn"), QUIET, "right")
    if any(turn.end is TurnEnd.BUST for turn in game.turns):
        if plot.turns <= _MOST_TURNS_WITH_DAISIES:
            draw_daisy(canvas, (left + 14, baseline - 11), 17, CHALK, WELL)
        else:
            canvas.line([(left + 20, baseline), (left + 20, baseline - 24)], MUTED, 3)
        canvas.text((left + 44, baseline), words.BUST_KEY, QUIET)


def _track(plot: _Plot, game: Daisy, seat: Seat) -> list[Point]:
    score, track = 0, [plot.at(0, 0, seat)]
    for number, turn in enumerate(game.turns):
        if turn.seat == seat and turn.end in (TurnEnd.BANK, TurnEnd.WIN):
            gain = words.points_held(turn)
            track += [plot.at(number + along, score + gain * up, seat) for along, up in _CLIMB]
            score += gain
    return [*track, plot.at(plot.turns, score, seat)]


def _draw_busts(canvas: Canvas, plot: _Plot, game: Daisy, colours: dict[Seat, str]) -> None:
    """Grow a stem from the seat's line as high as the turn had got."""
    pitch = plot.box.width / plot.turns
    radius = min(max(pitch * 0.6, 11), 23)
    scores = dict.fromkeys(SEATS, 0)
    for number, turn in enumerate(game.turns):
        seat, held = turn.seat, words.points_held(turn)
        if turn.end is TurnEnd.BUST:
            root = plot.at(number + 0.5, scores[seat], seat)
            head = plot.at(number + 0.5, scores[seat] + held, seat)
            canvas.line([root, head], blend(colours[seat], WELL, 0.25), min(4, pitch / 2))
            if plot.turns <= _MOST_TURNS_WITH_DAISIES:
                canvas.disc(head, radius + 2, WELL)
                draw_daisy(canvas, head, radius, blend(colours[seat], CHALK, 0.3), WELL)
        else:
            scores[seat] += held
