"""Which match a command means."""

from bot.house.transaction import Transaction
from bot.model.commands import Decline, MatchCommand
from bot.model.match import Match, Phase
from bot.model.outcomes import Reason, Refusal, RefusedError
from bot.model.people import Origin

_PHASES_SOUGHT: dict[str, set[Phase]] = {
    Reason.NO_MATCH: set(Phase) - {Phase.CHALLENGE},
    Reason.NO_CHALLENGE: {Phase.CHALLENGE},
    Reason.NOTHING_TO_READY: {Phase.READY},
}


async def named(tx: Transaction, origin: Origin, match_id: str) -> Match:
    match = await tx.tables.matches.get(match_id)
    if match is None or match.place.platform is not origin.place.platform:
        raise RefusedError(Reason.NO_MATCH)
    return match


async def own_match(tx: Transaction, origin: Origin, command: MatchCommand) -> Match | None:
    """Find the speaker's live match: one they can move in before a challenge, newest first."""
    if command.match_id:
        return await named(tx, origin, command.match_id)
    person = origin.person
    live = await tx.tables.matches.live_at(origin.place)
    return min(
        (match for match in live if match.seat_of(person) or match.is_waiting_for(person)),
        key=lambda match: (
            match.phase is Phase.CHALLENGE,
            match.phase is Phase.READY,
            not match.is_waiting_for(person),
        ),
        default=None,
    )


async def challenge_to_accept(tx: Transaction, origin: Origin, command: MatchCommand) -> Match:
    """Find the challenge made to the speaker, or else an open seat."""
    if command.match_id:
        return await named(tx, origin, command.match_id)
    person = origin.person
    live = await tx.tables.matches.live_at(origin.place)
    challenges = [match for match in live if match.phase is Phase.CHALLENGE]
    if not challenges:
        if taken := next((match for match in live if match.pledge == origin.pledge_seen), None):
            return taken
        raise RefusedError(Reason.NO_CHALLENGE)
    return min(
        challenges,
        key=lambda match: (
            match.invited is not None and not match.is_waiting_for(person),
            match.seat_of(person) is not None,
            match.pledge != origin.pledge_seen,
            match.invited is None,
        ),
    )


async def challenge_to_close(tx: Transaction, origin: Origin, command: Decline) -> Match:
    """Find a pending match that the speaker made or was asked to."""
    if command.match_id:
        return await named(tx, origin, command.match_id)
    person = origin.person
    live = await tx.tables.matches.live_at(origin.place)
    pending = [match for match in live if match.phase.is_pending and not match.berth]
    made = [match for match in pending if match.seat_of(person)]
    received = [match for match in pending if person.is_same(match.invited)]
    if not made and not received:
        if command.is_withdrawal and any(m.phase.is_under_way and m.seat_of(person) for m in live):
            raise RefusedError(Reason.TOO_LATE_TO_CANCEL)
        raise RefusedError(Reason.NO_CHALLENGE)
    ranked = made + received if command.is_withdrawal else received + made
    return min(ranked, key=lambda match: match.pledge != origin.pledge_seen)


async def bracket_match(tx: Transaction, origin: Origin, command: MatchCommand) -> Match:
    if command.match_id:
        return await named(tx, origin, command.match_id)
    live = await tx.tables.matches.live_at(origin.place)
    own = [match for match in live if match.berth and match.seat_of(origin.person)]
    if not own:
        raise RefusedError(Reason.NOTHING_TO_READY)
    return min(own, key=lambda match: match.phase is not Phase.READY)


async def elsewhere(tx: Transaction, origin: Origin, refusal: Refusal) -> Refusal | None:
    """Find the match that a post in the wrong thread was meant for."""
    if (phases := _PHASES_SOUGHT.get(refusal.reason)) is None:
        return None
    live = await tx.tables.matches.live_naming(origin.person)
    meant = [match for match in live if match.phase in phases and match.place != origin.place]
    match = max(meant, key=lambda each: each.is_waiting_for(origin.person), default=None)
    return Refusal(Reason.ANOTHER_THREAD, match) if match else None
