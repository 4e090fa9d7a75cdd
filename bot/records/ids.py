"""The identifiers and times that go into a record."""

from base64 import b32encode
from datetime import UTC, datetime, timedelta
from hashlib import sha256

GUEST_HANDLE = "handle.invalid"
"""Bluesky gives this to an account whose handle fails, too. Only `is_guest` tells them apart."""
SHORT_DID_PREFIX = "did-"

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_CLOCK_ID_BITS = 10
_SORTABLE_BASE32 = "234567abcdefghijklmnopqrstuvwxyz"
_BASE58 = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
_SECP256K1_PRIME = 2**256 - 2**32 - 977
# The multicodec of a secp256k1 public key, then the tag of a compressed point with an even y.
_KEY_PREFIX = b"\xe7\x01\x02"


def make_tid(at: datetime, clock_id: int) -> str:
    """Return a record key that sorts by time. The clock id's low 10 bits tell ties apart."""
    microseconds = (at - _EPOCH) // timedelta(microseconds=1)
    number = microseconds << _CLOCK_ID_BITS | clock_id % 2**_CLOCK_ID_BITS
    return _spell(number, _SORTABLE_BASE32).rjust(13, _SORTABLE_BASE32[0])


def time_of_tid(tid: str) -> datetime:
    number = sum(_SORTABLE_BASE32.index(sign) * 32**place for place, sign in enumerate(tid[::-1]))
    return _EPOCH + timedelta(microseconds=number >> _CLOCK_ID_BITS)


def is_tid(text: str) -> bool:
    return len(text) == 13 and not text.strip(_SORTABLE_BASE32)


def guest_did(entropy: bytes) -> str:
    """Turn 32 random bytes into a `did:key` whose private key nobody knows."""
    x = int.from_bytes(entropy) % _SECP256K1_PRIME
    # Parsers decompress the key, and only half of all x lie on the curve y² = x³ + 7.
    while pow(x**3 + 7, _SECP256K1_PRIME // 2, _SECP256K1_PRIME) != 1:
        x = (x + 1) % _SECP256K1_PRIME
    return "did:key:z" + _spell(int.from_bytes(_KEY_PREFIX + x.to_bytes(32)), _BASE58)


def short_did(did: str) -> str:
    """Return a name that cannot be taken for a handle, in the signs that `seat` reads as one."""
    _, is_plc, distinct = did.partition("did:plc:")
    if not is_plc:
        # The host of a did:web looks like a handle, and many begin alike.
        distinct = b32encode(sha256(did.encode()).digest()).decode().lower()
    return f"{SHORT_DID_PREFIX}{distinct[:8]}…"


def handle_or_short_did(did: str, handle: str) -> str:
    return short_did(did) if handle == GUEST_HANDLE else handle


def timestamp(at: datetime) -> str:
    return at.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _spell(number: int, alphabet: str) -> str:
    digits = ""
    while number > 0:
        number, digit = divmod(number, len(alphabet))
        digits = alphabet[digit] + digits
    return digits


def is_guest(did: str) -> bool:
    return did.startswith("did:key:")
