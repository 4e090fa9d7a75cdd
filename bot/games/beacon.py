"""drand's quicknet: when each round is due, and whether a round is genuine."""

import re
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from math import ceil
from typing import Self

from py_arkworks_bls12381 import GT, G1Point, G2Point

CHAIN_HASH = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971"
PUBLIC_KEY = (
    "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c"
    "8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb"
    "5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a"
)
_GENESIS = 1_692_803_367
_PERIOD = 3
# About the year 4900, so that every round's time is a date.
LAST_ROUND = 30_000_000_000
_DOMAIN_TAG = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"


@dataclass(frozen=True, slots=True)
class BeaconRound:
    """A round as somebody gave it. It is worth nothing until `is_genuine` says so."""

    round: int
    signature: str

    @classmethod
    def from_json(cls, value: object) -> Self | None:
        if not isinstance(value, dict):
            return None
        number, signature = value.get("round"), value.get("signature")
        if type(number) is not int or not isinstance(signature, str):
            return None
        return cls(number, signature) if 1 <= number <= LAST_ROUND else None


def due_at(number: int) -> int:
    """Return a round's time, in Unix seconds."""
    return _GENESIS + _PERIOD * (number - 1)


def first_round_from(unix_seconds: float) -> int:
    """Return the first round that is due at or after a moment."""
    return max(1, ceil((unix_seconds - _GENESIS) / _PERIOD) + 1)


def signed_point(number: int) -> G1Point:
    return G1Point.hash_to_curve(sha256(number.to_bytes(8)).digest(), _DOMAIN_TAG)


@lru_cache(maxsize=4)
def key_point(public_key: str) -> G2Point:
    """Raise `ValueError` for what is not a key."""
    point = G2Point.from_compressed_bytes(bytes.fromhex(public_key))
    if point == G2Point.identity():
        raise ValueError(public_key)
    return point


@lru_cache(maxsize=256)
def is_genuine(given: BeaconRound, public_key: str = PUBLIC_KEY) -> bool:
    # The signature's text feeds the dice, so a second spelling would be a second try at them.
    if not 1 <= given.round <= LAST_ROUND or not re.fullmatch("[0-9a-f]{96}", given.signature):
        return False
    try:
        point = G1Point.from_compressed_bytes(bytes.fromhex(given.signature))
    except ValueError:
        return False
    return point.to_compressed_bytes().hex() == given.signature and GT.pairing_check(
        [point, -signed_point(given.round)], [G2Point(), key_point(public_key)]
    )


def address_of(number: int) -> str:
    """Return where anyone can read a round."""
    return f"https://api.drand.sh/{CHAIN_HASH}/public/{number}"
