"""Where a board can be deleted, the platform looks at it before any clock costs a player."""

from enum import Enum, auto

from bot.house import lifecycle, moves
from bot.house.sitting import Sitting
from bot.model.deadlines import Alarm, Deadline
from bot.model.match import Match, Phase
from bot.model.notices import Priority
from bot.model.outcomes import BoardCheck


class Finding(Enum):
    USABLE = auto()
    MISSING = auto()
    """Deleted, locked away or out of the bot's sight."""
    STALE = auto()
    """It shows another move, as after the store was restored."""


async def run_out(sitting: Sitting, deadline: Deadline) -> None:
    """Apply a deadline that has come or, if a player could lose by it, have the board checked."""
    match = await sitting.tables.matches.get(deadline.subject)
    if match and match.move == deadline.move and _needs_a_check(sitting, match):
        await request(sitting, match.id)
    else:
        await _apply(sitting, deadline)


async def request(sitting: Sitting, match_id: str, priority: Priority = Priority.TIMELY) -> None:
    """Stop the clocks until the board has been seen. If they have not started, it is on its way."""
    deadlines = sitting.tables.deadlines
    if await deadlines.is_running(match_id) and (
        match := await sitting.tables.matches.get(match_id)
    ):
        await deadlines.pause(match.id, await sitting.ask_for_check(match, priority))


async def note_fault(sitting: Sitting, parcel_id: int, check: BoardCheck, found: Finding) -> None:
    """Give a fresh clock. For a deleted board that is once a move, or deleting it would stall."""
    match = await sitting.tables.matches.get(check.match_id)
    if match is None or match.move != check.move or match.phase is Phase.CHALLENGE:
        return
    if found is Finding.MISSING:
        if match.renewed_at_move == match.move:
            return
        match.renewed_at_move = match.move
        await sitting.tables.matches.save(match)
    await lifecycle.set_clocks(sitting, match, parcel_id)


async def note_shown(sitting: Sitting, parcel_id: int) -> None:
    """The board can be played on, so apply the deadline that waited for the check."""
    waiting = await sitting.tables.deadlines.waiting_for(parcel_id)
    due = [deadline for deadline, left in waiting.items() if not left]
    if due:
        await _apply(sitting, max(due, key=lambda deadline: deadline.alarm is Alarm.EXPIRY))


def _needs_a_check(sitting: Sitting, match: Match) -> bool:
    is_at_stake = match.phase not in (Phase.CHALLENGE, Phase.SOLO) and not match.game.own_allowance
    return is_at_stake and sitting.venue(match.place).edits_boards


async def _apply(sitting: Sitting, deadline: Deadline) -> None:
    if await sitting.tables.deadlines.take(deadline):
        await moves.expire(sitting, deadline)
