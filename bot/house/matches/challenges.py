"""Making, answering and repeating challenges."""

from dataclasses import replace

from bot.games.table import Terms, other
from bot.house import invitations, salts
from bot.house.accounts import mentions
from bot.house.accounts.players import take_seat
from bot.house.matches import lifecycle, limits, lookup, own_chains
from bot.house.transaction import Transaction
from bot.model.commands import Accept, Challenge, Decline, Rematch
from bot.model.match import Match, Phase
from bot.model.outcomes import MatchStatus, MatchUpdate, Outcome, Reason, RefusedError
from bot.model.people import THE_HOUSE, Origin, Person, Place


async def challenge(tx: Transaction, origin: Origin, command: Challenge) -> MatchUpdate:
    opponent, terms = command.opponent, command.terms
    is_solo = THE_HOUSE.is_same(opponent)
    if origin.person.is_same(opponent):
        raise RefusedError(Reason.SELF_CHALLENGE)
    if origin.person.is_bot or (opponent and opponent.is_bot and not is_solo):
        raise RefusedError(Reason.BOT_CHALLENGE)
    if terms.level and not is_solo:
        raise RefusedError(Reason.LEVEL_FOR_A_PERSON)
    if opponent and (await tx.tables.accounts.contact(opponent.uid)).is_muted:
        raise RefusedError(Reason.OPPONENT_MUTED)
    if terms.target is None:
        terms = replace(terms, target=tx.settings.daisy.target)
    game = lifecycle.offer_game(terms, against_bot=is_solo)
    await own_chains.vet(tx, game, command.commitment)
    await limits.vet_start(tx, origin, opponent)
    await make_room(tx, origin.place, origin.person)
    challenger = await take_seat(tx, origin.person, game)
    challenger = await own_chains.bind(tx, challenger, command.commitment)
    if is_solo:
        players = [challenger, await take_seat(tx, THE_HOUSE, game, facing=challenger)]
        return await lifecycle.pledge_match(tx, origin.place, game, Phase.SOLO, players)
    update = await lifecycle.pledge_match(
        tx, origin.place, game, Phase.CHALLENGE, [challenger], opponent
    )
    if opponent is None:
        await invitations.note_seat(tx, update.match)
    if opponent and command.opponent_follows:
        await mentions.note_invited_follower(tx, opponent, update.match)
    return update


async def accept(tx: Transaction, origin: Origin, command: Accept) -> Outcome:
    match = await lookup.challenge_to_accept(tx, origin, command)
    if match.phase is not Phase.CHALLENGE:
        return _already_answered(match, origin)
    if match.seat_of(origin.person):
        raise RefusedError(Reason.OWN_CHALLENGE, match)
    if match.invited and not origin.person.is_same(match.invited):
        raise RefusedError(Reason.NOT_INVITED, match)
    if match.id in origin.blocked_seats:
        raise RefusedError(Reason.SEAT_BARRED)
    if origin.person.is_bot:
        raise RefusedError(Reason.BOT_CHALLENGE)
    salt = salts.take_for_match(tx, origin, match, command.phrase)
    await own_chains.vet(tx, match.game, command.commitment)
    await make_room(tx, origin.place, origin.person, match.player(1).person)
    accepter = await take_seat(tx, origin.person, match.game, facing=match.player(1))
    match.players.append(await own_chains.bind(tx, accepter, command.commitment))
    match.invited = None
    await tx.tables.participants.note(match.id, match.uids)
    return await lifecycle.start_or_wait(tx, match, salt)


async def decline(tx: Transaction, origin: Origin, command: Decline) -> Outcome:
    match = await lookup.challenge_to_close(tx, origin, command)
    if not match.phase.is_pending or match.berth:
        return _already_answered(match, origin)
    if match.seat_of(origin.person):
        match.phase = Phase.CANCELLED
    elif origin.person.is_same(match.invited):
        match.phase = Phase.DECLINED
    else:
        raise RefusedError(Reason.NOT_INVITED, match)
    return await lifecycle.commit(tx, MatchUpdate(match))


async def rematch(tx: Transaction, origin: Origin, command: Rematch) -> Outcome:
    matches = tx.tables.matches
    if command.match_id:
        played: Match | None = await lookup.named(tx, origin, command.match_id)
    else:
        played = await matches.last_finished(origin.place, origin.person)
    if played is None or played.phase is not Phase.FINISHED:
        raise RefusedError(Reason.NO_FINISHED_MATCH)
    seat = played.seat_of(origin.person)
    if seat is None:
        raise RefusedError(Reason.NOT_SEATED, played)
    # Both players tend to ask at once, and one rematch is what they want.
    asked = await matches.get(played.rematch_id) if played.rematch_id else None
    if asked and asked.phase.is_live:
        reason = Reason.REMATCH_WAITING if asked.phase.is_pending else Reason.ALREADY_PLAYING
        raise RefusedError(reason, asked)
    opponent = played.player(other(seat)).person
    if not opponent.key:
        raise RefusedError(Reason.OPPONENT_GONE)
    if played.player(seat).commitment and command.commitment is None:
        raise RefusedError(Reason.COMMITMENT_NEEDED)
    last = played.game.terms
    target = last.target if command.target is None else command.target
    terms = Terms(last.game, target, command.level or last.level)
    again = Challenge(terms, opponent, command.commitment)
    update = await challenge(tx, origin, again)
    played.rematch_id = update.match.id
    await matches.save(played)
    return update


def _already_answered(match: Match, origin: Origin) -> MatchStatus:
    if match.seat_of(origin.person) or origin.person.is_same(match.invited):
        return MatchStatus(match)
    raise RefusedError(Reason.CHALLENGE_CLOSED, match)


async def make_room(tx: Transaction, place: Place, speaker: Person, *others: Person) -> None:
    """Where a move is a word with no board to it, give each player one match to mean by it."""
    if tx.adapter(place).edits_boards:
        return
    live = await tx.tables.matches.live_at(place)
    own = [match for match in live if any(map(match.seat_of, (speaker, *others)))]
    for match in own:
        if match.phase.is_under_way and match.seat_of(speaker):
            raise RefusedError(Reason.ALREADY_PLAYING, match)
    if any(match.phase.is_under_way for match in own):
        raise RefusedError(Reason.OPPONENT_BUSY)
    for match in own:
        if match.phase is Phase.SOLO:
            match.phase = Phase.CANCELLED
            await tx.tables.matches.save(match)
            await tx.tables.deadlines.clear(match.id)
