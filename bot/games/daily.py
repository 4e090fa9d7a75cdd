"""The daily game: one set of dice for everyone, and what an entry scores with them."""

from collections.abc import Sequence
from itertools import accumulate, count
from typing import TypeAlias

from bot.games.chains import digest, faces

TURNS = 5
LOWEST, HIGHEST = 2, 100
ROLLED_AFTER_SECONDS = 60
"""The dice come from the first round that is at least this long after the close."""

Turns: TypeAlias = tuple[tuple[int, ...], ...]


def roll_turns(signature: str) -> Turns:
    return tuple(_roll_turn(signature, turn) for turn in range(1, TURNS + 1))


def _roll_turn(signature: str, turn: int) -> tuple[int, ...]:
    rolls: list[int] = []
    for number in count(1):
        rolls.append(next(faces(digest("daisychain", "daily", signature, turn, number))))
        if rolls[-1] == 1 or sum(rolls) >= HIGHEST:
            break
    return tuple(rolls)


def entry_of(numbers: Sequence[int]) -> tuple[int, ...] | None:
    """Return a number for each turn, or None if these are no entry."""
    if len(numbers) not in (1, TURNS) or not all(LOWEST <= each <= HIGHEST for each in numbers):
        return None
    return tuple(numbers) * (TURNS // len(numbers))


def banked(rolls: Sequence[int], number: int) -> int:
    """Return what a turn scores for someone who banks on reaching that number."""
    in_hand = accumulate(face for face in rolls if face != 1)
    return next((total for total in in_hand if total >= number), 0)


def turn_scores(turns: Turns, entry: Sequence[int]) -> tuple[int, ...]:
    return tuple(banked(rolls, number) for rolls, number in zip(turns, entry, strict=True))


def best_score(turns: Turns) -> int:
    """Return what someone who had known the dice would have scored."""
    return sum(face for rolls in turns for face in rolls if face != 1)
