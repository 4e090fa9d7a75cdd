"""How long each step of a match may take, and what it costs a player's bank."""

import math
from collections.abc import Callable
from datetime import datetime

from bot.config import ClockSettings
from bot.house.transaction import Transaction
from bot.model.deadlines import DeadlineKind
from bot.model.match import Match, Phase
from bot.model.ports import PlatformAdapter
from bot.store import Tables

# A player who is at the board moves sooner than this, and needs no reminder.
_SOONEST_NUDGE = 20
_TOO_SHORT_FOR_A_NUDGE = 10


def move_seconds(match: Match, clocks: ClockSettings) -> float:
    """Return how long an ordinary move may take in this match."""
    if match.is_solo:
        return clocks.solo_seconds
    if match.berth is None:
        return clocks.forfeit_seconds
    return match.berth.clock.move_seconds if match.berth.clock else clocks.bracket_move_seconds


def seconds_for_this_move(match: Match, clocks: ClockSettings) -> float:
    """Return the least of the limit for a move, the limit for a first move, and the bank."""
    limits = [move_seconds(match, clocks)]
    if seat := match.on_the_clock:
        if match.berth and match.owes_first_move:
            limits.append(match.berth.first_move_seconds)
        if banks := match.banks:
            limits.append(banks[seat - 1])
    return min(limits)


def allowances(match: Match, adapter: PlatformAdapter) -> dict[DeadlineKind, float]:
    clocks = adapter.clocks
    if not match.phase.is_live or match.phase is Phase.BEACON or match.is_paused:
        return {}
    if seconds := match.game.own_allowance:
        return {DeadlineKind.EXPIRY: seconds}
    seconds = move_seconds(match, clocks)
    if match.is_solo:
        return {DeadlineKind.EXPIRY: seconds}
    if match.phase is Phase.CHALLENGE:
        return {DeadlineKind.EXPIRY: clocks.challenge_seconds}
    if match.berth and match.phase is Phase.READY:
        seconds = match.berth.ready_seconds
        if not adapter.edits_boards:
            return {DeadlineKind.EXPIRY: seconds}
        return {DeadlineKind.NUDGE: _usual_nudge(seconds, clocks), DeadlineKind.EXPIRY: seconds}

    nudge, allowed = _usual_nudge(seconds, clocks), seconds_for_this_move(match, clocks)
    is_chosen = match.berth and match.berth.clock and match.berth.clock.is_chosen
    if is_chosen:
        nudge = max(nudge, min(_SOONEST_NUDGE, seconds * 2 / 3))
    if allowed < seconds and allowed / 2 < nudge:
        if allowed < _TOO_SHORT_FOR_A_NUDGE or match.on_the_clock in match.warned:
            return {DeadlineKind.EXPIRY: allowed}
        nudge = allowed / 2
    if is_chosen or allowed < seconds:
        nudge = allowed - as_said(allowed - nudge, math.floor)
    return {DeadlineKind.NUDGE: nudge, DeadlineKind.EXPIRY: allowed}


def is_bank_low(match: Match, clocks: ClockSettings) -> bool:
    """Whether the mover's bank brings their reminder forward. They get one such in a game."""
    seat, banks, usual = match.on_the_clock, match.banks, move_seconds(match, clocks)
    if not (seat and banks) or banks[seat - 1] > seconds_for_this_move(match, clocks):
        return False
    return banks[seat - 1] < min(usual, 2 * _usual_nudge(usual, clocks))


def as_said(seconds: float, rounding: Callable[[float], int]) -> float:
    """Round a length to the unit in which messages give it, so that they are exact."""
    unit = next((each for each in (3600, 60) if seconds >= 3 * each), 1)
    return rounding(seconds / unit) * unit


async def charge(tx: Transaction, match: Match, *, is_timeout: bool) -> None:
    """Take the move that has just ended from its player's bank, before the match is saved."""
    slot = match.berth
    if slot is None or not (match.banks or slot.first_move_seconds):
        return
    before = await tx.tables.matches.get(match.id)
    if before is None or (seat := before.on_the_clock) is None:
        return
    has_pressed = not is_timeout and (before.game, before.dice) != (match.game, match.dice)
    if has_pressed and seat not in match.moved:
        match.moved.append(seat)
    if slot.clock is None or (banks := before.banks) is None:
        return
    left = await tx.tables.deadlines.time_left(match.id, tx.now)
    if is_timeout or left is not None:
        allowed = seconds_for_this_move(before, tx.adapter(match.place).clocks)
        spent = allowed - (left.total_seconds() if left and not is_timeout else 0)
        banks[seat - 1] -= max(0, spent)
    # A pause must not be a way to gain time.
    if has_pressed and not before.is_paused:
        banks[seat - 1] += slot.clock.increment_seconds
    match.banked = [round(max(0, each), 3) for each in banks]


async def runs_out_at(tables: Tables, match: Match, now: datetime) -> datetime | None:
    """Return the moment that a board drawn now may count down to, in a game with banks."""
    if not (match.banks and match.on_the_clock) or match.is_paused:
        return None
    left = await tables.deadlines.time_left(match.id, now)
    return now + left if left else None


def _usual_nudge(seconds: float, clocks: ClockSettings) -> float:
    return clocks.nudge_seconds * seconds / clocks.forfeit_seconds
