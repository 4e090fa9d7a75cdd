"""Daisy's board, narrow enough for a phone."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.games.daisy import DAISY_FACE, Daisy
from bot.games.table import SEATS, Verb
from bot.model.match import Match
from bot.text.daisy import tell_end
from bot.text.discord import boards as say
from cogs.views.markdown import die, name, tile
from cogs.views.panel import Button, move_button

_BAR = 10
_MOST_DICE_SHOWN = 20
_TURNS_SHOWN = 2

# Posted buttons hold these actions, so they never change.
ANALYSIS = "analysis"
ASK_TO_RESIGN = "ask-resign"
ROLL_TO_20 = "roll-to-20"
ROLL_TO_POINTS = 20

CLOCK, COUNTDOWN, NUDGE = say.DAISY_CLOCK, say.DAISY_COUNTDOWN, say.DAISY_NUDGE


def lines(match: Match, game: Daisy) -> list[str]:
    shown = []
    for seat in SEATS:
        player, score = match.player(seat), game.scores[seat - 1]
        filled = min(_BAR, score * _BAR // game.target)
        shown.append(f"**{score}** · {name(player.person)}")
        shown.append(tile(player.glaze) * filled + "▪️" * (_BAR - filled))
    if game.turns:
        shown.append("")
    shown += [
        f"{name(match.player(turn.seat).person)} {_dice(turn.rolls)} {tell_end(turn)}"
        for turn in game.turns[-_TURNS_SHOWN:]
    ]
    if game.rolls and game.awaited:
        to_go = game.need(game.awaited) - game.in_hand
        shown += [f"## {_dice(game.rolls)}", say.IN_HAND.format(points=game.in_hand, to_go=to_go)]
    return shown


def hints(game: Daisy) -> list[str]:
    if game.rolls:
        return [say.HOW_TO_BANK.format(points=game.in_hand)]
    return [say.ROLLS_ADD_UP, say.HOW_TO_ROLL_TO.format(points=ROLL_TO_POINTS)]


def buttons(match: Match, game: Daisy) -> list[list[Button]]:
    bank = say.BANK_POINTS.format(points=game.in_hand) if game.rolls else say.BANK
    roll_to = say.ROLL_TO.format(points=ROLL_TO_POINTS)
    return [
        [
            move_button(match, say.ROLL, Verb.ROLL, ButtonStyle.primary),
            move_button(match, bank, Verb.BANK, ButtonStyle.success, is_disabled=not game.rolls),
            move_button(match, roll_to, ROLL_TO_20, is_disabled=game.in_hand >= ROLL_TO_POINTS),
        ],
        # A row of its own, away from a thumb that is aiming for Bank.
        [move_button(match, say.RESIGN, ASK_TO_RESIGN)],
    ]


def _dice(rolls: Sequence[int]) -> str:
    faces = ["🌼" if face == DAISY_FACE else die(face) for face in rolls]
    hidden = len(faces) - _MOST_DICE_SHOWN
    shown = " ".join(faces[-_MOST_DICE_SHOWN:])
    return say.EARLIER_DICE.format(count=hidden, dice=shown) if hidden > 0 else shown


def result_buttons(match: Match) -> list[Button]:
    return [move_button(match, say.ANALYSIS, ANALYSIS)]
