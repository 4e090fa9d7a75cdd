"""Write down a finished match."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from bot.games.dice import Dice
from bot.games.registry import Game
from bot.games.table import Seat
from bot.records.check import DICE_RECORDS
from bot.records.parts import Parts, RecordedPlayer, present, proof_of


def build_record(
    game: Game,
    dice: Dice,
    players: Sequence[RecordedPlayer],
    *,
    pledge: str,
    secret: str,
    created_at: datetime,
) -> dict[str, Any]:
    """Return seat 1's copy, as plain JSON values."""
    if not game.is_over:
        raise ValueError("A record reveals the secret, so only a finished match has one")
    self_held = present(selfHeld=[chain.seat for chain in dice.own] or None)
    parts = Parts(dice, players, proof_of(pledge, secret, dice.salt) | self_held, created_at)
    return DICE_RECORDS[game.name].write(game, parts)


def copy_for(record: Mapping[str, Any], seat: Seat) -> dict[str, Any]:
    """Return a player's own copy, from any copy of the match."""
    if record["players"][seat - 1].get("bot"):
        raise ValueError("A bot's seat has no copy")
    proof = {key: value for key, value in record["daisychain"].items() if key != "houseCopy"}
    return {**record, "seat": seat, "daisychain": proof}


def house_copy(record: Mapping[str, Any]) -> dict[str, Any]:
    """Return the copy that the bot keeps in its own repo."""
    return {**record, "seat": 1, "daisychain": {**record["daisychain"], "houseCopy": True}}
