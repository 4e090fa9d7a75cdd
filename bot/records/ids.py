"""The identifiers and times that go into a record."""

from datetime import UTC, datetime, timedelta

GUEST_HANDLE = "handle.invalid"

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


def guest_did(entropy: bytes) -> str:
    """Turn 32 random bytes into a `did:key` whose private key nobody knows."""
    x = int.from_bytes(entropy) % _SECP256K1_PRIME
    # Parsers decompress the key, and only half of all x lie on the curve y² = x³ + 7.
    while pow(x**3 + 7, _SECP256K1_PRIME // 2, _SECP256K1_PRIME) != 1:
        x = (x + 1) % _SECP256K1_PRIME
    return "did:key:z" + _spell(int.from_bytes(_KEY_PREFIX + x.to_bytes(32)), _BASE58)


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
