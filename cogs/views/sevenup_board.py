"""Seven-Up's board, narrow enough for a phone."""

from discord import ButtonStyle

from bot.games.sevenup import HOLD_SECONDS, ROUNDS, Roll, SevenUp, special
from bot.games.table import SEATS, Verb
from bot.model.match import Match
from bot.text.discord import boards as say
from bot.text.sevenup import tell_round, tell_specials, tell_totals
from cogs.views.markdown import die, name, small, tile
from cogs.views.panel import Button, move_button

_ROUNDS_SHOWN = 2

CLOCK, COUNTDOWN, NUDGE = say.SEVENUP_CLOCK, say.SEVENUP_COUNTDOWN, say.SEVENUP_NUDGE


def lines(match: Match, game: SevenUp) -> list[str]:
    shown = [small(say.ROUND_LENGTHS)]
    for seat in SEATS:
        player = match.player(seat)
        lengths = [f"**{length}**" for length in game.lengths(seat)] + ["–"] * ROUNDS
        shown.append(f"{tile(player.glaze)} {name(player.person)}: {' · '.join(lengths[:3])}")
    if game.rounds:
        shown.append("")
    for index in range(max(0, len(game.rounds) - _ROUNDS_SHOWN), len(game.rounds)):
        shown.append(
            f"{name(match.player(game.rounds[index].seat).person)}: {tell_round(game, index)}"
        )
    if game.is_holding:
        shown.append(say.SEVEN.format(dice=_large(game.rounds[-1].rolls[-1])))
    elif game.rolls:
        shown.append(_large(game.rolls[-1]))
        so_far = say.rolls_so_far(len(game.rolls), tell_totals(game.rolls))
        shown += filter(None, [so_far, tell_specials(game.rolls[:-1])])
    return shown


def hints(game: SevenUp) -> list[str]:
    return [say.DICE_PASS.format(seconds=HOLD_SECONDS) if game.is_holding else say.HOW_TO_LAST]


def buttons(match: Match, game: SevenUp) -> list[list[Button]]:
    if game.is_holding:
        return [[move_button(match, say.PASS, Verb.PASS, ButtonStyle.success)]]
    roll = move_button(match, say.ROLL, Verb.THROW, ButtonStyle.primary)
    return [[roll, move_button(match, say.ROLL_TO_SEVEN, Verb.FINISH)]]


def _large(roll: Roll) -> str:
    dice, called = f"## {die(roll[0])} {die(roll[1])}", special(roll)
    return f"{dice} {called.emoji} {called.name}!" if called else dice


def result_buttons(match: Match) -> list[Button]:
    return []
