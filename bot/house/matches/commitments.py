"""Taking a player's commitment to a chain of their own."""

import re
from dataclasses import replace

from bot.games.table import DiceGame, Forfeitable
from bot.house.transaction import Transaction
from bot.model.match import Match, Player
from bot.model.outcomes import Reason, RefusedError

_HASH = re.compile("[0-9a-f]{64}")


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
