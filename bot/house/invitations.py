"""Top-level posts that invite strangers to an open seat or an event, for as long as it is open."""

from datetime import timedelta
from hashlib import sha256

from bot.house.transaction import Transaction
from bot.model.match import Match
from bot.model.repo_tasks import RETRACTIONS_LANE, PostEvent, PostSeat, Retract, invitation_to
from bot.model.tournaments import Tournament

# Of each kind, so that one person cannot fill the profile, or the timelines of its followers.
MOST_POSTS_A_DAY = 6
# The answer to whoever asked goes first.
_WAIT = timedelta(seconds=5)


async def may_post(tx: Transaction, kind: str) -> bool:
    """Count a top-level post against whoever is causing it."""
    if tx.origin is None:
        return True
    key = f"top-level {kind} {tx.origin.person.uid}"
    return await tx.tables.events.tally(key, tx.now + timedelta(days=1)) <= MOST_POSTS_A_DAY


async def note_seat(tx: Transaction, match: Match) -> None:
    """Call it when a challenge is made, and when it is answered."""
    if not tx.on(match.place).is_public:
        return
    if not match.is_open_seat:
        await withdraw(tx, invitation_to(match.id))
    elif await may_post(tx, "seat"):
        await tx.queue_invitation(PostSeat(match.id), invitation_to(match.id), _WAIT)


async def note_event(tx: Transaction, tournament: Tournament) -> None:
    """Call it before saving one. A post cannot be edited, so a changed event gets a new one."""
    if not tx.on(tournament.place).is_public:
        return
    plan, digest = tournament.plan, ""
    if tournament.stage.is_open:
        said = plan.name, plan.terms, plan.format, plan.best_of, plan.rounds
        seconds = tournament.starts_at.timestamp(), plan.clock and float(plan.clock.move_seconds)
        digest = sha256(f"{said} {seconds}".encode()).hexdigest()[:16]
    if digest == tournament.invited_to:
        return
    tournament.invited_to, lane = digest, invitation_to(tournament.id)
    await withdraw(tx, lane)
    if digest and await may_post(tx, "event"):
        await tx.queue_invitation(PostEvent(tournament.id), lane, _WAIT)


async def withdraw(tx: Transaction, subject: str, but_for: str = "") -> None:
    """Delete the posts about something, and any that waits to be made."""
    await tx.tables.outbox.drop_outdated(subject)
    for uri in (await tx.tables.repo.posts_about(subject)).keys() - {but_for}:
        await tx.tables.repo.remove(uri)
        await tx.queue_repo_task(Retract(uri), RETRACTIONS_LANE)
