"""A seat that holds its own chain: its commitments, and its links."""

import re
from dataclasses import replace

from bot.games import chains
from bot.games.dice import OwnChain
from bot.games.table import DiceGame, Forfeitable, IllegalMoveError, Move, Seat, Verb
from bot.house import salts
from bot.house.matches import lifecycle, lookup
from bot.house.transaction import Transaction
from bot.model.commands import Commit, MatchCommand, Reveal
from bot.model.match import Match, Phase, Player
from bot.model.outcomes import MatchUpdate, Reason, RefusedError
from bot.model.people import Origin

_HASH = re.compile("[0-9a-f]{64}")


async def reveal(tx: Transaction, origin: Origin, command: Reveal) -> MatchUpdate:
    match, seat = await _own_seat(tx, origin, command)
    require_hash(command.link, match)
    secret, seen_turns = await tx.tables.matches.secret(match.id), match.game.turns_played
    if is_start := match.phase is Phase.SOLO:
        # Checked before the salt is taken, so that a refusal shows nothing of the dice.
        _require_link(match, command.link, match.player(seat).commitment)
        salt = salts.take_for_match(tx, origin, match, None)
        assert not isinstance(salt, int), "no seat holds its own chain where the beacon salts"
        lifecycle.start(match, secret, salt)
    chain = _chain(match, seat)

    if match.owing is None and command.is_roll:
        _require_link(match, command.link, chain.tip)
        try:
            match.game.play(seat, Move(Verb.THROW))
        except IllegalMoveError as error:
            raise RefusedError(error.foul, match) from None
    elif match.owing is not chain or chain.tip is None:
        raise RefusedError(Reason.LINK_AWAITED if match.owing else Reason.NOTHING_TO_REVEAL, match)
    else:
        _require_link(match, command.link, chain.tip)

    chain.link = command.link
    lifecycle.play_on(match, secret)
    update = MatchUpdate(match, seen_turns, is_start, is_rolled=chain.link is None)
    return await lifecycle.commit(tx, update)


async def commit_afresh(tx: Transaction, origin: Origin, command: Commit) -> MatchUpdate:
    match, seat = await _own_seat(tx, origin, command)
    if match.dice is None or _chain(match, seat).tip is not None:
        raise RefusedError(Reason.NOTHING_TO_COMMIT, match)
    await vet(tx, match.game, command.commitment)
    await tx.tables.matches.note_commitment(command.commitment)
    secret, seen_turns = await tx.tables.matches.secret(match.id), match.game.turns_played
    match.dice.commit(seat, command.commitment, secret)
    lifecycle.play_on(match, secret)
    return await lifecycle.commit(tx, MatchUpdate(match, seen_turns))


async def _own_seat(tx: Transaction, origin: Origin, command: MatchCommand) -> tuple[Match, Seat]:
    match = await lookup.own_match(tx, origin, command)
    if match is None:
        raise RefusedError(Reason.NO_MATCH)
    seat = match.seat_of(origin.person)
    if seat is None or match.phase in (Phase.CHALLENGE, Phase.READY):
        raise RefusedError(Reason.NOT_STARTED, match)
    if match.player(seat).commitment is None:
        raise RefusedError(Reason.HOUSE_HOLDS_CHAIN, match)
    return match, seat


def _chain(match: Match, seat: Seat) -> OwnChain:
    chain = match.dice.own_chain(seat) if match.dice else None
    assert chain is not None
    return chain


def _require_link(match: Match, link: str, above: str | None) -> None:
    if above is None or not chains.opens(link, above):
        raise RefusedError(Reason.WRONG_LINK, match)


def require_hash(text: str, match: Match | None = None) -> None:
    if not _HASH.fullmatch(text):
        raise RefusedError(Reason.NOT_A_HASH, match)


async def vet(tx: Transaction, game: DiceGame, commitment: str | None) -> None:
    if commitment is None:
        return
    if not isinstance(game, Forfeitable):
        raise RefusedError(Reason.NO_OWN_CHAIN_IN_GAME)
    require_hash(commitment)
    if await tx.tables.matches.has_seen(commitment):
        raise RefusedError(Reason.COMMITMENT_SEEN)


async def bind(tx: Transaction, player: Player, commitment: str | None) -> Player:
    """Use a vetted commitment up. Nothing may be refused after this."""
    if commitment:
        await tx.tables.matches.note_commitment(commitment)
    return replace(player, commitment=commitment)
