"""The parts that the games' records have in common, as plain JSON values."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any

from bot.games.dice import ChainPair, Dice
from bot.games.pledge import Salt
from bot.records.ids import timestamp
from bot.records.lexicon import PROOF_VERSION


@dataclass(frozen=True, slots=True)
class RecordedPlayer:
    did: str
    handle: str
    glaze: str
    is_bot: bool = False


@dataclass(frozen=True, slots=True)
class Parts:
    dice: Dice
    players: Sequence[RecordedPlayer]
    proof: dict[str, Any]
    created_at: datetime

    def opening(self, collection: str, glaze_field: str) -> dict[str, Any]:
        players = [
            present(did=each.did, handle=each.handle, bot=each.is_bot or None)
            | {glaze_field: each.glaze}
            for each in self.players
        ]
        return {
            "$type": collection,
            "matchId": self.dice.match_id,
            "createdAt": timestamp(self.created_at),
            "seat": 1,
            "players": players,
        }

    @property
    def chains(self) -> dict[str, Any]:
        first, *later = self.dice.pairs
        rechains = [{"fromRoll": pair.from_roll, **_ends(pair)} for pair in later]
        return present(**_ends(first), rechains=rechains or None)


def proof_of(pledge: str, secret: str, salt: Salt) -> dict[str, Any]:
    post = asdict(salt.post) if salt.post else None
    beacon = asdict(salt.beacon) if salt.beacon else None
    recorded_salt = present(kind=salt.kind.value, value=salt.value, post=post, beacon=beacon)
    return {"v": PROOF_VERSION, "pledge": pledge, "secret": secret, "salt": recorded_salt}


def present(**fields: object) -> dict[str, Any]:
    """Leave out the fields that are None: a lexicon takes an absent field, never a null."""
    return {name: value for name, value in fields.items() if value is not None}


def _ends(pair: ChainPair) -> dict[str, list[str]]:
    return {"commitments": list(pair.commitments), "lastReveals": list(pair.last_reveals)}
