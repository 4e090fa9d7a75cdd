"""What a record says happened in public, which only the network can bear out."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.games.pledge import PostRef
from bot.records.daisy.shape import COLLECTION as DAISY
from bot.records.signature import unsigned
from bot.records.war.shape import COLLECTION as WAR_STATE

_OWN_TO_A_COPY = {"seat", "createdAt", "players", "daisychain"}


@dataclass(frozen=True, slots=True)
class Claim:
    match_id: str
    pledge: str
    salt_post: PostRef | None
    humans: dict[int, str]
    """The DID of each seat that a person had."""
    bots: list[str]
    own_commitments: dict[int, list[str]]
    """For each self-held seat, in order."""


def claim_of(record: Mapping[str, Any]) -> Claim | None:
    """Read a record that fits its lexicon. One of the web games' claims nothing."""
    is_war = record["$type"] == WAR_STATE
    proven = (record.get("lastResult") or {}) if is_war else record
    if (proof := proven.get("daisychain")) is None:
        return None
    post = proof["salt"].get("post")
    salt_post = PostRef(post["uri"], post["cid"]) if post else None
    if is_war:  # Its proof has what a match record has at its top.
        return Claim(proof["matchId"], proof["pledge"], salt_post, {1: proof["did"]}, [], {})
    # Only there has its lexicon checked them.
    chains = record if record["$type"] == DAISY else proof
    pairs = [chains, *chains.get("rechains", ())]
    return Claim(
        record["matchId"],
        proof["pledge"],
        salt_post,
        {
            seat: player["did"]
            for seat, player in enumerate(record["players"], start=1)
            if not player.get("bot")
        },
        [player["did"] for player in record["players"] if player.get("bot")],
        {
            seat: [pair["commitments"][seat - 1] for pair in pairs]
            for seat in proof.get("selfHeld", ())
        },
    )


def salt_of(record: object) -> Mapping[str, Any]:
    """Return the salt of any JSON value, which is empty if it has none."""
    if isinstance(record, Mapping) and record.get("$type") == WAR_STATE:
        record = record.get("lastResult")
    match record:
        case {"daisychain": {"salt": dict(salt)}}:
            return salt
    return {}


def is_house_copy(record: Mapping[str, Any]) -> bool:
    return "houseCopy" in record.get("daisychain", ())


def differences(record: Mapping[str, Any], other: Mapping[str, Any]) -> list[str]:
    """Name the fields of `other` in which two copies tell of different matches."""
    mine, theirs = _shared_part(record), _shared_part(other)
    return [name for name, value in theirs.items() if mine.get(name) != value]


def _shared_part(record: Mapping[str, Any]) -> dict[str, Any]:
    """Handles are left out: one changes when its owner asks to be forgotten."""
    record = unsigned(record)
    proof = record.get("daisychain", {})
    return {name: value for name, value in record.items() if name not in _OWN_TO_A_COPY} | {
        "players": [(player["did"], player.get("bot")) for player in record["players"]],
        "daisychain": {name: value for name, value in proof.items() if name != "houseCopy"},
    }
