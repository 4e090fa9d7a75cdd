"""Stopping an event's clocks, and starting them again."""

from collections.abc import Iterable
from dataclasses import replace

from bot.house.matches import clocks, lifecycle
from bot.house.transaction import Transaction
from bot.model.deadlines import DeadlineKind
from bot.model.match import Match
from bot.model.outcomes import MatchUpdate, Nudge


async def set_paused(tx: Transaction, match_ids: Iterable[str], is_paused: bool) -> None:
    """Banks keep what they had. The limit for the move, or for Ready, begins again."""
    for match_id in match_ids:
        match = await tx.tables.matches.get(match_id)
        if match and match.berth and match.phase.is_live and match.is_paused != is_paused:
            match.berth = replace(match.berth, is_paused=is_paused)
            await reset_clocks(tx, match)


async def reset_clocks(tx: Transaction, match: Match) -> None:
    """Save a live match whose clock has changed, and show that."""
    adapter = tx.adapter(match.place)
    if adapter.edits_boards:
        await lifecycle.commit(tx, MatchUpdate(match, match.game.turns_played), is_answer=False)
        return
    # Here the last prompt still stands, so this is no move, and a pause needs no post.
    await clocks.charge(tx, match, is_timeout=False)
    await tx.tables.matches.save(match)
    await tx.tables.deadlines.clear(match.id)
    await tx.tables.outbox.drop_outdated(match.id)
    if match.is_paused:
        return
    if match.phase.is_pending:
        await lifecycle.announce_again(tx, match)
    else:
        nudge = Nudge(match, clocks.allowances(match, adapter)[DeadlineKind.EXPIRY])
        await lifecycle.set_clocks(tx, match, await tx.announce(nudge, is_answer=False))
