"""What happens while a place refuses the bot. Nobody loses by it."""

from datetime import timedelta

from bot.house.daily import posts as daily_posts
from bot.house.matches import lifecycle
from bot.house.tournaments import pausing
from bot.house.transaction import Transaction
from bot.logs import get_logger
from bot.model.daily import DailyPost
from bot.model.match import Match, Phase
from bot.model.outbox import OutboxEntry, UndeliverableError, UnreachablePlaceError
from bot.model.outcomes import BoardCheck, MatchUpdate
from bot.model.people import Obstacle
from bot.model.tournaments import Event, Stage, Tournament, TournamentChanged, TournamentNews

_log = get_logger(__name__)

# Repeating refusals quickly gets a bot's address banned.
_SOONEST_RETRY = timedelta(seconds=2)
_LATEST_RETRY = timedelta(minutes=1)
_RETRY_FOR_AN_EVENT = timedelta(minutes=10)
_A_PASSING_FAULT = timedelta(minutes=1)


async def note_refusal(
    tx: Transaction, entry: OutboxEntry, error: UndeliverableError
) -> timedelta | None:
    """Return how long to wait before trying a refused notice again, or None to drop it."""
    tables, notice = tx.tables, entry.notice
    adapter = tx.adapter(notice.place)
    obstacle = error.obstacle if isinstance(error, UnreachablePlaceError) else None
    if obstacle and isinstance(notice.outcome, DailyPost):
        return await daily_posts.note_refusal(tx, entry, notice.outcome, obstacle)
    match = await _prompted_match(tx, entry)
    # Where a challenge is a reply, its refusal means that the challenger took their post back.
    is_prompt = match is not None and (match.dice is not None or match.berth is not None)
    if obstacle is None and not (is_prompt or (match and adapter.edits_boards)):
        await _end_wait_for_call(tx, entry)
        return None

    since = min(entry.refused_since or tx.now, tx.now)
    if (uptime := adapter.uptime()) and since < uptime.since <= tx.now:
        since = uptime.since
    await tables.outbox.note_refusal(entry.id, since)
    refused_for = tx.now - since
    left = timedelta(seconds=adapter.clocks.unreachable_seconds) - refused_for

    is_event = False
    is_lasting = obstacle is not Obstacle.REFUSED or refused_for >= _A_PASSING_FAULT
    if match:
        is_event = match.berth is not None
        await lifecycle.set_clocks(tx, match, entry.id)
        if match.berth and not entry.refused_since:
            await tx.redraw(match.place, match.berth.tournament_id)
    elif isinstance(notice.outcome, TournamentChanged):
        tournament = await tables.tournaments.get(notice.outcome.tournament_id)
        is_event = tournament is not None and tournament.stage.is_live
        if tournament and obstacle and is_event and is_lasting:
            await pausing.pause(tx, tournament, obstacle)
    elif isinstance(notice.outcome, TournamentNews) and notice.outcome.event is Event.CHECK_IN:
        if (tournament := await _calling_tournament(tx, entry)) is None:
            return None
        is_event = True
        if obstacle and is_lasting and not tournament.paused_by:
            await pausing.pause(tx, tournament, obstacle)

    if left > timedelta():
        return min(max(refused_for, _SOONEST_RETRY), _LATEST_RETRY, left)
    if is_event:
        return _RETRY_FOR_AN_EVENT
    if match:
        match.phase, match.dice = Phase.CALLED_OFF, None
        await lifecycle.commit(tx, MatchUpdate(match))
        _log.warning("A match could be shown nowhere", match=match.id, phase=match.phase.value)
    return None


async def note_delivery(tx: Transaction, entry: OutboxEntry) -> None:
    if isinstance(changed := entry.notice.outcome, TournamentChanged):
        await pausing.resume(tx, changed.tournament_id)
    await _end_wait_for_call(tx, entry)


async def _end_wait_for_call(tx: Transaction, entry: OutboxEntry) -> None:
    if tournament := await _calling_tournament(tx, entry):
        await pausing.resume(tx, tournament.id, is_just_called=True)


async def _calling_tournament(tx: Transaction, entry: OutboxEntry) -> Tournament | None:
    """Return the tournament whose call to check in this is, if the call still stands."""
    news = entry.notice.outcome
    if isinstance(news, TournamentNews) and news.event is Event.CHECK_IN:
        found = await tx.tables.tournaments.get(news.tournament.id)
        if found and found.stage is Stage.CHECK_IN and found.place == entry.notice.place:
            return found
    return None


async def _prompted_match(tx: Transaction, entry: OutboxEntry) -> Match | None:
    """Return the match whose clocks wait for this notice."""
    if isinstance(entry.notice.outcome, MatchUpdate | BoardCheck):
        for deadline in await tx.tables.deadlines.waiting_for(entry.id):
            return await tx.tables.matches.get(deadline.subject)
    return None
