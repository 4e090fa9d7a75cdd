"""The words on the daily game's picture, and its alt text."""

from collections.abc import Sequence
from datetime import date

from bot.games.daily import HIGHEST, Turns, best_score
from bot.text.phrases import count, listed

NOBODY = "Nobody entered"
KEY = "Under each die: what you bank by stopping there"


def title(number: int) -> str:
    return f"Daisy daily #{number}"


def day(on: date) -> str:
    return f"{on.day} {on:%b %Y}"


def headline(winners: int, score: int) -> str:
    """It may hold `{name}`."""
    if not score:
        return "Nobody scored"
    return f"{{name}} wins with {score}" if winners == 1 else f"{winners:,} tie on {score}"


def turn(number: int) -> str:
    return f"Turn {number}"


def footer(turns: Turns, entrants: int, is_of_server: bool) -> str:
    where = " in this server" if is_of_server else ""
    return f"Best possible {best_score(turns)} · {count(entrants, 'player')}{where}"


def others(number: int) -> str:
    return f"and {number:,} more"


def alt_text(
    number: int, on: date, turns: Turns, names: Sequence[str], winners: int, score: int
) -> str:
    """`names` are those of the winners that the picture shows."""
    told = [f"{title(number)}, {day(on)}."]
    if not winners:
        told.append(f"{NOBODY}.")
    elif winners == 1 or not score:
        told.append(f"{headline(winners, score).replace('{name}', ''.join(names))}.")
    else:
        rest = [f"{winners - len(names):,} more"] if winners > len(names) else []
        told.append(f"{headline(winners, score)}: {listed([*names, *rest], 'and')}.")
    told += [f"{turn(index)}: {tell_turn(rolls)}." for index, rolls in enumerate(turns, 1)]
    return " ".join([*told, f"The best possible score was {best_score(turns)}."])


def tell_turn(rolls: Sequence[int]) -> str:
    reached = best_score((tuple(rolls),))
    if not reached:
        return "a 1 at once"
    faces = " ".join(str(face) for face in rolls if face != 1)
    return f"{faces}, making {reached}, {'with no 1' if reached >= HIGHEST else 'then a 1'}"
