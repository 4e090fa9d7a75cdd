"""What a time-out does, what leaving does, and what being removed does."""

from dataclasses import replace

from bot.games.table import Forfeitable, ForfeitReason, Seat, other
from bot.house.accounts import ratings
from bot.house.matches import clocks
from bot.house.matches.lifecycle import commit, play_on
from bot.house.transaction import Transaction
from bot.logs import get_logger
from bot.model.deadlines import Deadline, DeadlineKind
from bot.model.match import Match, Phase
from bot.model.outcomes import MatchUpdate, Nudge

_log = get_logger(__name__)


async def leave(tx: Transaction, match: Match, seat: Seat) -> None:
    """Take a seat out of a match for good. The caller commits it."""
    if match.phase.is_before_play:
        match.phase, match.ready = Phase.WALKOVER if match.berth else Phase.ABANDONED, [other(seat)]
        return
    if match.phase is Phase.COIN:
        await _abandon(tx, match, seat)
        return
    if match.berth:
        match.berth = replace(match.berth, withdrawn=seat)
    secret = await tx.tables.matches.secret(match.id)
    match.game.abandon(seat)
    play_on(match, secret)
    # A bracket does not wait for the other seat to play out a game that cannot be resigned.
    while match.berth and not match.game.is_over:
        match.game.time_out()
        play_on(match, secret)


def remove(match: Match, seat: Seat) -> None:
    """Take a seat out for an organiser. There is no record, since every forfeit blames a player."""
    match.phase, match.dice, match.removed = Phase.CALLED_OFF, None, seat


async def _time_out(tx: Transaction, match: Match) -> None:
    match.timed_out = match.on_the_clock or match.timed_out
    if (owing := match.owing) is None:
        seat, banks = match.on_the_clock, match.banks
        allowed = clocks.seconds_for_this_move(match, tx.adapter(match.place).clocks)
        is_spent = match.owes_first_move or bool(seat and banks and banks[seat - 1] <= allowed)
        if seat and is_spent and not isinstance(match.game, Forfeitable):
            # Nobody loses such a game on time, but it waits for that seat no more.
            match.game.abandon(seat)
        else:
            match.game.time_out()
        play_on(match, await tx.tables.matches.secret(match.id))
    elif match.phase is Phase.COIN:
        await _abandon(tx, match, owing.seat)
    else:
        assert isinstance(match.game, Forfeitable)
        match.game.forfeit(owing.seat, ForfeitReason.NO_REVEAL)


async def _abandon(tx: Transaction, match: Match, seat: Seat) -> None:
    assert match.dice is not None
    opposite = match.dice.own_chain(other(seat))
    # Whoever has seen the other link knows the coin, so walking away must not be free.
    if opposite and opposite.link:
        await ratings.note_result(tx, match, other(seat))
    match.phase, match.dice, match.ready = Phase.ABANDONED, None, [other(seat)]


async def _remind(tx: Transaction, match: Match) -> None:
    adapter = tx.adapter(match.place)
    allowed = clocks.allowances(match, adapter)
    if DeadlineKind.NUDGE not in allowed:
        return
    await tx.announce(Nudge(match, allowed[DeadlineKind.EXPIRY] - allowed[DeadlineKind.NUDGE]))
    if match.on_the_clock and clocks.is_bank_low(match, adapter.clocks):
        match.warned.append(match.on_the_clock)
        await tx.tables.matches.save(match)


async def expire(tx: Transaction, deadline: Deadline) -> None:
    """Apply a deadline: a nudge, or else a lapse, a walkover, a forfeit or a roll-out."""
    match = await tx.tables.matches.get(deadline.subject)
    if match is None or match.move != deadline.move:
        return
    _log.info("Deadline", match=match.id, alarm=deadline.alarm.value)
    if deadline.alarm is DeadlineKind.NUDGE:
        await _remind(tx, match)
        return
    update = MatchUpdate(match, match.game.turns_played, is_timeout=True)
    if match.phase.is_pending:
        match.phase = Phase.WALKOVER if match.berth else Phase.LAPSED
    else:
        await _time_out(tx, match)
    await commit(tx, update)
