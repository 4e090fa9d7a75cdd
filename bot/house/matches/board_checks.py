"""Before a clock costs a player, the platform looks: is the board there, and did no move come?"""

from enum import Enum, auto

from bot.house import salts
from bot.house.matches import clocks, forfeits, lifecycle
from bot.house.transaction import Transaction
from bot.model.deadlines import Deadline, DeadlineKind
from bot.model.match import Match, Phase
from bot.model.outbox import Priority
from bot.model.outcomes import BoardCheck, Nudge


class BoardState(Enum):
    USABLE = auto()
    MISSING = auto()
    """Deleted, locked away or out of the bot's sight."""
    STALE = auto()
    """It shows another move, as after the store was restored."""


async def run_out(tx: Transaction, deadline: Deadline) -> None:
    """Apply a deadline that has come or, if a player could lose by it, have the board checked."""
    match = await tx.tables.matches.get(deadline.subject)
    if match and match.move == deadline.move and _needs_a_check(tx, match):
        await request(tx, match.id)
    else:
        await _apply(tx, deadline)


async def request(tx: Transaction, match_id: str, priority: Priority = Priority.TIMELY) -> None:
    """Stop the clocks until the board has been seen. If they have not started, it is on its way."""
    is_running = await tx.tables.deadlines.is_running(match_id)
    if is_running and (match := await tx.tables.matches.get(match_id)):
        await _pause_for_check(tx, match, priority)


async def _pause_for_check(tx: Transaction, match: Match, priority: Priority) -> None:
    if match.is_pledge_unanswered:
        # A restart has lost the round that was fetched for it.
        salts.ask_for_round(tx, match)
    await tx.tables.deadlines.pause(match.id, await tx.ask_for_check(match, priority))


async def note_overtaken(tx: Transaction, match_id: str, move: int) -> None:
    """An answer that shows that move may have landed on a later board, even a closed match's."""
    match = await tx.tables.matches.get(match_id)
    if match is None or match.move <= move:
        return
    if await tx.tables.deadlines.is_running(match_id):
        await _pause_for_check(tx, match, Priority.TIMELY)
    else:
        await tx.ask_for_check(match, Priority.TIMELY)


async def note_fault(tx: Transaction, entry_id: int, check: BoardCheck, found: BoardState) -> None:
    """Give a fresh clock. For a deleted board that is once a move, or deleting it would stall."""
    match = await tx.tables.matches.get(check.match_id)
    if match is None or match.move != check.move or match.phase is Phase.CHALLENGE:
        return
    if found is BoardState.MISSING:
        if match.renewed_at_move == match.move:
            return
        match.renewed_at_move = match.move
        await tx.tables.matches.save(match)
    await lifecycle.set_clocks(tx, match, entry_id)


async def prompt_again(tx: Transaction, match_id: str, move: int, is_checking: bool) -> None:
    """Ask for the move afresh, because a player can no longer answer where it was asked for."""
    match = await tx.tables.matches.get(match_id)
    # With no clock running and no check under way, a prompt is on its way already.
    if (
        not match
        or match.move != move
        or match.is_paused
        or not (is_checking or await tx.tables.deadlines.is_running(match_id))
    ):
        return
    if match.phase.is_pending:
        await lifecycle.announce_again(tx, match)
        return
    # A reminder, since an installed `seat` follows a match to a new thread by one.
    await tx.tables.outbox.drop_outdated(match.id)
    seconds = clocks.allowances(match, tx.adapter(match.place))[DeadlineKind.EXPIRY]
    await lifecycle.set_clocks(tx, match, await tx.announce(Nudge(match, seconds)))


async def note_shown(tx: Transaction, entry_id: int) -> None:
    """The board can be played on, so apply the deadline that waited for the check."""
    waiting = await tx.tables.deadlines.waiting_for(entry_id)
    due = [deadline for deadline, left in waiting.items() if not left]
    if due:
        await _apply(tx, max(due, key=lambda deadline: deadline.alarm is DeadlineKind.EXPIRY))


def _needs_a_check(tx: Transaction, match: Match) -> bool:
    adapter = tx.adapter(match.place)
    # A button's press is never missed, and a lapse costs nobody a match.
    is_harmless = adapter.edits_boards and match.phase in (Phase.CHALLENGE, Phase.SOLO)
    return adapter.checks_boards and not is_harmless and not match.game.own_allowance


async def _apply(tx: Transaction, deadline: Deadline) -> None:
    if await tx.tables.deadlines.take(deadline):
        await forfeits.expire(tx, deadline)
