"""Hash chains, and the coin and dice that two seats' links make."""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from itertools import accumulate

from bot.games.table import Seat

CHAIN_LENGTH = 1000
_WAYPOINT_SPACING = 16
_LINK_BYTES = 32
# 252 is the largest multiple of 6 that a byte holds; higher bytes would favour the low faces.
_FAIR_BYTES = 252


def digest(*parts: str | int) -> bytes:
    """Hash the parts, joined by bars: the `H(a, b, c)` of the manual."""
    return sha256("|".join(map(str, parts)).encode()).digest()


def climb(link: bytes, steps: int) -> bytes:
    for _ in range(steps):
        link = sha256(link).digest()
    return link


def opens(link: str, above: str) -> bool:
    """Say whether a link is the one right below a commitment or another link. Both are hex."""
    return climb(bytes.fromhex(link), 1).hex() == above


def commitment(seed: bytes) -> bytes:
    return climb(seed, CHAIN_LENGTH)


def link_at(seed: bytes, index: int) -> bytes:
    """Return the link that a chain gives for its roll `index`, counted from 0."""
    waypoint, steps = divmod(CHAIN_LENGTH - 1 - index, _WAYPOINT_SPACING)
    start = waypoint * _LINK_BYTES
    return climb(_waypoints(seed, CHAIN_LENGTH)[start : start + _LINK_BYTES], steps)


# Links are spent from the top, so without this every roll would climb the whole chain.
@lru_cache(maxsize=8192)
def _waypoints(seed: bytes, length: int) -> bytes:
    stretches = [_WAYPOINT_SPACING] * ((length - 1) // _WAYPOINT_SPACING)
    links = accumulate(stretches, climb, initial=seed)
    return b"".join(links)


def faces(source: bytes) -> Iterator[int]:
    while True:
        for byte in source:
            if byte < _FAIR_BYTES:
                yield byte % 6 + 1
        source = sha256(source).digest()


def coin(game: str, match_id: str, link1: str, link2: str) -> Seat:
    """Return the seat that starts. Links are lower-case hex."""
    return 2 if digest(game, "coin", match_id, link1, link2)[0] % 2 else 1


def roll(game: str, match_id: str, number: int, link1: str, link2: str) -> Iterator[int]:
    """Return the faces of roll `number`. Links are lower-case hex."""
    return faces(digest(game, "roll", match_id, number, link1, link2))


def first_faces(game: str, match_id: str, links1: list[str], links2: list[str]) -> list[int]:
    """Return the first face of every roll, given each seat's links from the coin's on.

    This is `roll` unrolled, because checking a record spends most of its time here.
    """
    prefix = f"{game}|roll|{match_id}"
    found = []
    for number in range(1, len(links1)):
        source = sha256(f"{prefix}|{number}|{links1[number]}|{links2[number]}".encode()).digest()
        found.append(source[0] % 6 + 1 if source[0] < _FAIR_BYTES else next(faces(source)))
    return found
