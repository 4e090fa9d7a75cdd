"""How long an event should take. `tests/test_estimates.py` holds it to games that are played."""

from math import log2
from typing import assert_never

from bot.games.brackets import Format, swiss_rounds
from bot.model.time_control import typical_game_seconds
from bot.model.tournaments import Plan

_GAMES_IN_A_FIXTURE = {1: 1, 3: 2.5, 5: 4.125}
READY_SECONDS, POSTED_READY_SECONDS = 15, 120
# Players wait for slower games. Each doubling of the tables adds this share of a game.
_WAIT_FOR_ALL, _WAIT_FOR_ONE = 0.17, 0.05


def fixture_seconds(plan: Plan, *, is_posted: bool) -> float:
    game = typical_game_seconds(plan.terms, plan.clock, is_posted=is_posted)
    ready = POSTED_READY_SECONDS if is_posted else READY_SECONDS
    return _GAMES_IN_A_FIXTURE[plan.best_of] * (ready + game)


def event_seconds(plan: Plan, size: int, *, is_posted: bool) -> float:
    halvings, wait = (size - 1).bit_length(), _WAIT_FOR_ONE
    rounds: float
    match plan.format:
        case Format.ARENA:
            return 60 * (plan.minutes or 0)
        case Format.SINGLE:
            rounds = (halvings + log2(size)) / 2  # Byes shorten the first round.
        case Format.DOUBLE:
            rounds, wait = halvings + log2(size) + 0.5, wait / 2
        case Format.ROUNDROBIN:
            rounds, wait = size - 1 + size % 2, _WAIT_FOR_ALL / 2
        case Format.SWISS:
            rounds, wait = swiss_rounds(size, plan.rounds), _WAIT_FOR_ALL
        case _:
            assert_never(plan.format)
    return rounds * fixture_seconds(plan, is_posted=is_posted) * (1 + wait * log2(size // 2))
