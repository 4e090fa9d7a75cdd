"""Before a clock costs a player, the platform looks: is the board there, and did no move come?"""

from enum import Enum, auto

from bot.house.matches import clocks, lifecycle, moves
from bot.house.transaction import Sitting
from bot.model.deadlines import Alarm, Deadline
from bot.model.match import Match, Phase
from bot.model.outbox import Priority
from bot.model.outcomes import BoardCheck, Nudge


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


async def prompt_again(sitting: Sitting, match_id: str, move: int) -> None:
    """Ask for the move afresh, because a player can no longer answer where it was asked for."""
    match = await sitting.tables.matches.get(match_id)
    if match is None or match.move != move:
        return
    if match.phase.is_pending:
        await lifecycle.announce_again(sitting, match)
        return
    # A reminder, since an installed `seat` follows a match to a new thread by one.
    await sitting.tables.outbox.drop_outdated(match.id)
    seconds = clocks.allowances(match, sitting.venue(match.place))[Alarm.EXPIRY]
    await lifecycle.set_clocks(sitting, match, await sitting.announce(Nudge(match, seconds)))


async def note_shown(sitting: Sitting, parcel_id: int) -> None:
    """The board can be played on, so apply the deadline that waited for the check."""
    waiting = await sitting.tables.deadlines.waiting_for(parcel_id)
    due = [deadline for deadline, left in waiting.items() if not left]
    if due:
        await _apply(sitting, max(due, key=lambda deadline: deadline.alarm is Alarm.EXPIRY))


def _needs_a_check(sitting: Sitting, match: Match) -> bool:
    venue = sitting.venue(match.place)
    # A button's press is never missed, and a lapse costs nobody a match.
    is_harmless = venue.edits_boards and match.phase in (Phase.CHALLENGE, Phase.SOLO)
    return venue.checks_boards and not is_harmless and not match.game.own_allowance


async def _apply(sitting: Sitting, deadline: Deadline) -> None:
    if await sitting.tables.deadlines.take(deadline):
        await moves.expire(sitting, deadline)
