"""Moves in a match, and what happens when none comes."""

from bot.games.daisy import Daisy
from bot.games.table import Foul, IllegalMoveError, Move, Seat, Verb
from bot.house import salts
from bot.house.matches import challenges, forfeits, lifecycle, lookup
from bot.house.transaction import Transaction
from bot.model.commands import (
    Again,
    Decline,
    MatchCommand,
    Play,
    Rematch,
    ShowAnalysis,
    ShowStatus,
    Stop,
    Unclear,
)
from bot.model.match import Match, Phase
from bot.model.outcomes import (
    AnalysisWanted,
    MatchStatus,
    MatchUpdate,
    Outcome,
    Reason,
    Refusal,
    RefusedError,
    Silence,
)
from bot.model.people import Origin


async def play(tx: Transaction, origin: Origin, command: Play) -> Outcome:
    match = await lookup.own_match(tx, origin, command)
    if match is None:
        here = await tx.tables.matches.live_at(origin.place)
        watched = next((each for each in here if each.awaited and not each.is_solo), None)
        raise RefusedError(Reason.NOT_SEATED if watched else Reason.NO_MATCH, watched)
    if match.phase is Phase.CHALLENGE:
        raise RefusedError(Reason.NOT_STARTED, match)
    seat = match.seat_of(origin.person)
    if seat is None:
        raise RefusedError(Reason.NOT_SEATED, match)
    if command.seen_move not in (None, match.move) or not match.phase.is_live:
        return MatchStatus(match)
    if command.move.verb is not Verb.RESIGN:
        _refuse_out_of_step(match, seat, command.move)
    elif match.phase in (Phase.READY, Phase.BEACON, Phase.COIN):
        await forfeits.leave(tx, match, seat)
        return await lifecycle.commit(tx, MatchUpdate(match))

    update = MatchUpdate(match, match.game.turns_played, is_start=match.phase is Phase.SOLO)
    secret = await tx.tables.matches.secret(match.id)
    if update.is_start:
        if command.move.verb is Verb.RESIGN:
            return await challenges.decline(tx, origin, Decline(match_id=match.id))
        # Only a move that cannot be refused may salt: a refusal would hint at the dice.
        if not command.move.verb.is_roll:
            raise RefusedError(Reason.NOT_STARTED, match)
        salt = salts.take_for_match(tx, origin, match, command.phrase)
        if isinstance(salt, int):
            match.held_move = command.move
            return await lifecycle.start_or_wait(tx, match, salt)
        lifecycle.start(match, secret, salt)
    if not match.game.is_over:
        try:
            match.game.play(seat, command.move)
        except IllegalMoveError as error:
            raise RefusedError(error.foul, match) from None
        lifecycle.play_on(match, secret)
    return await lifecycle.commit(tx, update)


def _refuse_out_of_step(match: Match, seat: Seat, move: Move) -> None:
    if match.phase.is_before_play:
        raise RefusedError(Reason.NOT_STARTED, match)
    if move.verb is Verb.PLAY_OUT and match.game.has_choices:
        raise RefusedError(Foul.NO_SUCH_MOVE, match)
    if match.owing:
        raise RefusedError(Reason.LINK_AWAITED, match)
    if move.verb.is_roll and match.player(seat).commitment and match.game.awaited in (seat, None):
        raise RefusedError(Reason.LINK_NEEDED, match)


async def again(tx: Transaction, origin: Origin, command: Again) -> Outcome:
    match = await lookup.own_match(tx, origin, command)
    if match is None or match.phase is Phase.CHALLENGE:
        return await challenges.rematch(tx, origin, Rematch())
    return await play(tx, origin, Play(Move(Verb.ROLL), match_id=match.id))


async def stop(tx: Transaction, origin: Origin, command: Stop) -> Outcome:
    match = await lookup.own_match(tx, origin, command)
    if match and match.awaited and not match.owing and match.is_waiting_for(origin.person):
        try:
            return await play(tx, origin, Play(Move(Verb.BANK), match_id=match.id))
        except RefusedError as error:
            if error.refusal.reason is not Foul.NO_SUCH_MOVE:
                raise
    raise RefusedError(Reason.NOTHING_TO_STOP)


async def show_status(tx: Transaction, origin: Origin, command: ShowStatus) -> MatchStatus:
    matches = tx.tables.matches
    match = (
        await lookup.own_match(tx, origin, command)
        or next(iter(await matches.live_at(origin.place)), None)
        or await matches.last_finished(origin.place, origin.person)
    )
    if match is None:
        raise RefusedError(Reason.NO_MATCH)
    return MatchStatus(match, is_repeat=command.is_repeat)


async def show_analysis(tx: Transaction, origin: Origin, command: ShowAnalysis) -> AnalysisWanted:
    if command.match_id:
        match: Match | None = await lookup.named(tx, origin, command.match_id)
    else:
        # A post that begins a thread has no result above it, so it means their latest anywhere.
        is_new_thread = origin.post is not None and origin.post == origin.root
        place = None if is_new_thread else origin.place
        match = await tx.tables.matches.last_finished(place, origin.person)
    if match is None or match.result is None:
        raise RefusedError(Reason.NOTHING_TO_ANALYSE)
    if not isinstance(match.game, Daisy):
        raise RefusedError(Reason.ONLY_DAISY_ANALYSED)
    return AnalysisWanted(match)


async def hint(tx: Transaction, origin: Origin, command: Unclear) -> Outcome:
    match = await lookup.own_match(tx, origin, MatchCommand())
    is_awaited = match is not None and match.is_waiting_for(origin.person)
    is_muted = (await tx.tables.accounts.contact(origin.person.uid)).is_muted
    if not is_awaited and (is_muted or not command.is_addressed):
        return Silence()
    return Refusal(Reason.UNCLEAR, match)
