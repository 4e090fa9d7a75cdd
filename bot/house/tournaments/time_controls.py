"""Turning an organiser's words into an event's clock."""

import math
from dataclasses import replace

from bot.config import ClockSettings
from bot.house.matches.clocks import as_said
from bot.house.transaction import Transaction
from bot.model import time_control as limits
from bot.model.outcomes import Reason, RefusedError
from bot.model.people import Place
from bot.model.time_control import TimeControl, default_clock
from bot.parsing.time_controls import read_clock

_LONGEST_BARE_BANK = 3600


def choose_clock(
    tx: Transaction, place: Place, words: str | None, old: TimeControl | None
) -> TimeControl | None:
    """Change what the words name, and keep the rest."""
    if place.platform not in tx.adapters:
        return old
    usual = default_clock(tx.adapter(place).clocks)
    clock = old if old and old.is_chosen else usual
    if words is None:
        return clock
    is_posted = tx.on(place).is_public
    refusal = RefusedError(
        Reason.POSTED_CLOCK_NOT_OFFERED if is_posted else Reason.CLOCK_NOT_OFFERED
    )
    if (typed := read_clock(words)) is None:
        raise refusal
    if typed.default:
        return usual

    move, bank, increment = typed.move, typed.bank, typed.increment or 0
    if typed.either is not None:
        if move is None and (is_posted or typed.either > _LONGEST_BARE_BANK):
            move = typed.either
        else:
            bank = typed.either
    if move is not None:
        shortest = limits.SHORTEST_POSTED_MOVE if is_posted else limits.SHORTEST_MOVE
        if not shortest <= move <= limits.LONGEST_MOVE:
            raise refusal
        clock = replace(clock, move_seconds=as_said(move, math.ceil) if is_posted else move)
    if bank is not None:
        # A post is seen some time after it is made, and has no room to show a bank.
        is_offered = limits.SHORTEST_BANK <= bank <= limits.LONGEST_BANK and not is_posted
        if not is_offered or increment > limits.LONGEST_INCREMENT:
            raise refusal
        clock = replace(clock, bank_seconds=bank, increment_seconds=increment)
    # Whoever asks for "10 minutes a move" does not mean a game of 3.
    elif typed.no_bank or (move or 0) > clock.bank_seconds:
        clock = replace(clock, bank_seconds=0, increment_seconds=0)
    return replace(clock, is_chosen=True)


def ready_seconds(clock: TimeControl | None, settings: ClockSettings) -> float:
    """Under a slow clock, nobody is expected to be watching when their match opens."""
    if clock and clock.move_seconds > settings.bracket_move_seconds:
        return max(settings.ready_seconds, clock.move_seconds)
    return settings.ready_seconds
