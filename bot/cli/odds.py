"""`daisychain odds`: the best Daisy move in a position, and the chance to win from it."""

import json
from pathlib import Path

import click

from bot.cli.options import config_option
from bot.errors import UnusableError
from bot.games.strategy import MAX_SOLVED_TARGET, SOLVER, Chances
from bot.text import command_line as words


# Unknown options pass through so that a negative score is refused as a score.
@click.command("odds", context_settings={"ignore_unknown_options": True})
@click.argument("position", metavar="[MINE THEIRS IN_HAND]", nargs=-1, type=int)
@click.option(
    "--target",
    type=int,
    metavar="N",
    help=f"The score that wins, up to {MAX_SOLVED_TARGET}.  [default: the daisy.target setting]",
)
@click.option("--json", "as_json", is_flag=True, help="Print the move and the chance as JSON.")
@config_option
def command(
    position: tuple[int, ...], target: int | None, as_json: bool, config_file: Path | None
) -> None:
    """Show the best Daisy move and the chance to win, with best play on both sides.

    It is your turn. MINE and THEIRS are the banked scores, and IN_HAND is this turn's points so
    far. Without them, the match is about to start.
    """
    if config_file or target is None:
        from bot.config import load_settings

        usual = load_settings(config_file).daisy.target
        target = usual if target is None else target
    mine, theirs, in_hand = _checked_position(position or (0, 0, 0), target)
    chances = SOLVER.chances(target - mine, target - theirs, in_hand)
    move = "bank" if chances.should_bank else "roll"
    if as_json:
        click.echo(json.dumps({"move": move, "win": chances.best}))
    else:
        click.echo(words.POSITION.format(target=target, mine=mine, theirs=theirs, in_hand=in_hand))
        click.echo(_advice(move, chances))


def _checked_position(position: tuple[int, ...], target: int) -> tuple[int, int, int]:
    if not 1 <= target <= MAX_SOLVED_TARGET:
        raise UnusableError(words.BAD_TARGET.format(target=target, most=MAX_SOLVED_TARGET))
    if len(position) != 3:
        raise UnusableError(words.BAD_POSITION)
    mine, theirs, in_hand = position
    if min(position) < 0:
        raise UnusableError(words.NEGATIVE)
    if max(mine + in_hand, theirs) >= target:
        raise UnusableError(words.ALREADY_WON.format(target=target))
    return mine, theirs, in_hand


def _advice(move: str, chances: Chances) -> str:
    advice = words.BEST_MOVE.format(move=click.style(move, bold=True), chance=chances.best)
    if chances.bank is None:
        return advice
    otherwise = words.IF_ROLLING if chances.should_bank else words.IF_BANKING
    return f"{advice} {otherwise.format(chance=min(chances.roll, chances.bank))}"
