"""Write down a finished match."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from bot.games.dice import ChainPair, Dice
from bot.games.pledge import Salt
from bot.games.registry import Game
from bot.games.table import Seat
from bot.records.daisy.shape import COLLECTION
from bot.records.ids import timestamp
from bot.records.lexicon import PROOF_VERSION


@dataclass(frozen=True, slots=True)
class RecordedPlayer:
    did: str
    handle: str
    glaze: str
    is_bot: bool = False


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
    proof = _present(
        v=PROOF_VERSION,
        pledge=pledge,
        secret=secret,
        salt=_salt(dice.salt),
        level=game.level.value if game.level else None,
    )
    return {"$type": COLLECTION} | _present(
        matchId=dice.match_id,
        seat=1,
        target=game.target,
        players=[
            _present(did=each.did, handle=each.handle, glaze=each.glaze, bot=each.is_bot or None)
            for each in players
        ],
        firstPlayer=game.first,
        **_chains(dice.pairs),
        turns=[
            {"player": turn.seat, "rolls": list(turn.rolls), "end": turn.end.value}
            for turn in game.turns
        ],
        winner=game.winner,
        ending="forfeit" if game.forfeit_reason else "won",
        forfeitReason=game.forfeit_reason.value if game.forfeit_reason else None,
        createdAt=timestamp(created_at),
        daisychain=proof,
    )


def copy_for(record: Mapping[str, Any], seat: Seat) -> dict[str, Any]:
    """Return a player's own copy, from any copy of the match."""
    if record["players"][seat - 1].get("bot"):
        raise ValueError("A bot's seat has no copy")
    proof = {key: value for key, value in record["daisychain"].items() if key != "houseCopy"}
    return {**record, "seat": seat, "daisychain": proof}


def house_copy(record: Mapping[str, Any]) -> dict[str, Any]:
    """Return the copy that the bot keeps in its own repo."""
    return {**record, "seat": 1, "daisychain": {**record["daisychain"], "houseCopy": True}}


def _chains(pairs: Sequence[ChainPair]) -> dict[str, Any]:
    first, *later = pairs
    rechains = [{"fromRoll": pair.from_roll, **_ends(pair)} for pair in later]
    return _present(**_ends(first), rechains=rechains or None)


def _ends(pair: ChainPair) -> dict[str, list[str]]:
    return {"commitments": list(pair.commitments), "lastReveals": list(pair.last_reveals)}


def _salt(salt: Salt) -> dict[str, Any]:
    post = asdict(salt.post) if salt.post else None
    return _present(kind=salt.kind.value, value=salt.value, post=post)


def _present(**fields: object) -> dict[str, Any]:
    """Leave out the fields that are None: a lexicon takes an absent field, never a null."""
    return {name: value for name, value in fields.items() if value is not None}
