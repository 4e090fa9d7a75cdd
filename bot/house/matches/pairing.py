"""Bringing someone who will play anyone to someone who is waiting.

A seat never leaves its thread. The salt must descend from the pledge, and the first release's
`verify` looks there for a post by each player. So the newcomer is called to it, and accepts there.
"""

from datetime import timedelta

from bot.house.matches import challenges
from bot.house.transaction import Transaction
from bot.model.commands import Accept, Challenge, TakeSeat
from bot.model.match import Match
from bot.model.outcomes import Outcome, Reason, RefusedError, SeatCall, SeatFound
from bot.model.people import POSTS_KEPT, Origin

# Nobody else is paired with a seat for this long, though anyone may still accept it.
_HELD_FOR = timedelta(minutes=10)


async def challenge_or_pair(tx: Transaction, origin: Origin, command: Challenge) -> Outcome:
    # With a commitment, the player's `seat` waits for a pledge of its own.
    if command.takes_any_seat and not (command.commitment or origin.person.is_bot):
        matches = tx.tables.matches
        if origin.post:
            seats = await matches.among(origin.reachable_seats)
        else:
            seats = (await matches.live_at(origin.place))[::-1]
        for seat in (each for each in seats if _suits(each, origin, command)):
            if await _is_either_busy(tx, seat, origin):
                continue
            if origin.post is None or origin.pledge_seen == seat.pledge:
                return await challenges.accept(tx, origin, Accept(match_id=seat.id))
            marks = [_held(seat), _called(seat, origin)]
            if await tx.tables.events.unseen(origin.place.platform, marks) == set(marks):
                return await _bring(tx, origin, seat)
    return await challenges.challenge(tx, origin, command)


async def take_seat(tx: Transaction, origin: Origin, command: TakeSeat) -> SeatFound:
    seat = await tx.tables.matches.get(command.match_id or "")
    if seat is None or not seat.is_open_seat:
        raise RefusedError(Reason.SEAT_GONE)
    if seat.seat_of(origin.person):
        raise RefusedError(Reason.OWN_CHALLENGE)
    if origin.person.is_bot:
        raise RefusedError(Reason.BOT_CHALLENGE)
    if seat.id not in origin.reachable_seats:
        raise RefusedError(Reason.SEAT_BARRED)
    return await _bring(tx, origin, seat)


def _suits(seat: Match, origin: Origin, command: Challenge) -> bool:
    """Whoever names no target takes any. A self-held chain makes a slower game, with hashes."""
    theirs, wanted = seat.game.terms, command.terms
    is_same_game = wanted.game == theirs.game and wanted.level is None
    return (
        seat.is_open_seat
        and is_same_game
        and (None in (wanted.target, theirs.target) or wanted.target == theirs.target)
        and not seat.seat_of(origin.person)
        and not seat.player(1).commitment
        # A beacon's round is fixed only once the pledge has been shown.
        and not (seat.promise and seat.promise.awaits_showing)
    )


async def _is_either_busy(tx: Transaction, seat: Match, origin: Origin) -> bool:
    """A thread has room for one match each, and people play the bot while they wait."""
    people = origin.person, seat.player(1).person
    return not tx.adapter(seat.place).edits_boards and any(
        each.phase.is_under_way and any(map(each.seat_of, people))
        for each in await tx.tables.matches.live_at(seat.place)
    )


async def _bring(tx: Transaction, origin: Origin, seat: Match) -> SeatFound:
    """Each person is called once, since the call notifies the waiting player too."""
    events, platform = tx.tables.events, origin.place.platform
    if await events.claim(platform, _called(seat, origin), tx.now + POSTS_KEPT):
        await events.claim(platform, _held(seat), tx.now + _HELD_FOR)
        await tx.call_to_seat(SeatCall(seat, origin.person))
    return SeatFound(seat)


def _held(seat: Match) -> str:
    return f"held {seat.id}"


def _called(seat: Match, origin: Origin) -> str:
    return f"called {seat.id} {origin.person.uid}"
