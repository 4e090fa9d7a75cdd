"""The house's signature: what it covers, where it sits, and whose it is.

`cryptography` is imported only where a key is used, so that `verify` starts quickly.
"""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

import libipld
import rfc8785

from bot.records.lexicon import Signature
from bot.records.war.shape import COLLECTION as WAR_STATE

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric import ec

_DOMAIN = b"daisychain|result|1|"
_DID_KEY = re.compile(r"did:key:zDn[1-9A-HJ-NP-Za-km-z]{46}")
# 64 bytes in unpadded base64url. The last sign's four spare bits are zero.
_VALUE = re.compile(r"[A-Za-z0-9_-]{85}[AQgw]")
_P256_MULTICODEC = b"\x80\x24"
_P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551


class BadSignatureError(Exception):
    """A record has a signature, which its own key did not make for these contents."""


@dataclass(frozen=True, slots=True)
class SigningKey:
    did: str
    """The public half, as a `did:key`."""
    secret: str = field(repr=False)

    @classmethod
    def generate(cls) -> Self:
        from cryptography.hazmat.primitives.asymmetric import ec
        from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

        private = ec.generate_private_key(ec.SECP256R1())
        point = private.public_key().public_bytes(Encoding.X962, PublicFormat.CompressedPoint)
        did = "did:key:" + libipld.encode_multibase("z", _P256_MULTICODEC + point)
        return cls(did, f"{private.private_numbers().private_value:064x}")


def is_public_key(did: str) -> bool:
    """Say whether this is a P-256 `did:key`, as a house's is."""
    try:
        _public_key(did)
    except ValueError:
        return False
    return True


def signature_for(record: Mapping[str, Any], key: SigningKey) -> Signature:
    from cryptography.hazmat.primitives.asymmetric import ec, utils
    from cryptography.hazmat.primitives.hashes import SHA256

    encoded = _private_key(key).sign(signed_bytes(record), ec.ECDSA(SHA256()))
    r, s = utils.decode_dss_signature(encoded)
    value = r.to_bytes(32) + min(s, _P256_ORDER - s).to_bytes(32)
    return {"key": key.did, "value": urlsafe_b64encode(value).decode().rstrip("=")}


def sign(record: Mapping[str, Any], key: SigningKey) -> dict[str, Any]:
    """Return a match, or a WAR state, with this key's signature in place of any that it had."""
    signed = unsigned(record)
    signature = signature_for(signed, key)
    # The released `seat` compares the whole proof with its own, but takes more in a player.
    is_self_held = "selfHeld" in signed.get("daisychain", ())
    path = _IN_FIRST_PLAYER if is_self_held else _places(record)[0]
    return dict(_replaced(signed, path, {**_at(signed, path), "signature": signature}))


def unsigned(record: Mapping[str, Any]) -> dict[str, Any]:
    """Return a record without its signature, wherever that sits."""
    if (path := _signed_at(record)) is None:
        return dict(record)
    return dict(_replaced(record, path, _without(_at(record, path), "signature")))


def find_signature(record: Mapping[str, Any]) -> Any:
    """Return what stands in the signature's place, unchecked, or None."""
    path = _signed_at(record)
    return _at(record, path)["signature"] if path else None


def signer(record: Mapping[str, Any]) -> str | None:
    """Return the key that signed a record, None if it is unsigned, or raise `BadSignatureError`."""
    if _signed_at(record) is None:
        return None
    match find_signature(record):
        case {"key": str(did), "value": str(value)} if _fits(record, did, value):
            return did
    raise BadSignatureError


def signed_bytes(record: Mapping[str, Any]) -> bytes:
    """Return all that the copies of a result share, in canonical JSON (RFC 8785)."""
    shared = unsigned(record)
    if shared["$type"] == WAR_STATE:
        shared = {"$type": WAR_STATE, "lastResult": shared["lastResult"]}
    elif not isinstance(shared["players"], list):
        raise TypeError("The players are not a list")
    else:
        shared = _without(shared, "seat") | {
            "players": [_without(player, "handle") for player in shared["players"]],
            "daisychain": _without(shared["daisychain"], "houseCopy"),
        }
    return _DOMAIN + rfc8785.dumps(shared)


def _fits(record: Mapping[str, Any], did: str, value: str) -> bool:
    from cryptography.exceptions import InvalidSignature
    from cryptography.hazmat.primitives.asymmetric import ec, utils
    from cryptography.hazmat.primitives.hashes import SHA256

    if not _VALUE.fullmatch(value):
        return False
    raw = urlsafe_b64decode(value + "==")
    r, s = int.from_bytes(raw[:32]), int.from_bytes(raw[32:])
    if s > _P256_ORDER // 2:
        return False
    try:
        encoded = utils.encode_dss_signature(r, s)
        _public_key(did).verify(encoded, signed_bytes(record), ec.ECDSA(SHA256()))
    # The rest come from a record that is too misshapen to have been signed.
    except (InvalidSignature, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return False
    return True


@lru_cache(maxsize=1)
def _private_key(key: SigningKey) -> "ec.EllipticCurvePrivateKey":
    from cryptography.hazmat.primitives.asymmetric import ec

    return ec.derive_private_key(int(key.secret, 16), ec.SECP256R1())


@lru_cache
def _public_key(did: str) -> "ec.EllipticCurvePublicKey":
    from cryptography.hazmat.primitives.asymmetric import ec

    if not _DID_KEY.fullmatch(did):
        raise ValueError("Not a did:key")
    _, decoded = libipld.decode_multibase(did.removeprefix("did:key:"))
    if not decoded.startswith(_P256_MULTICODEC):
        raise ValueError("Not a P-256 key")
    point = decoded.removeprefix(_P256_MULTICODEC)
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


_Path = tuple[str | int, ...]
_IN_FIRST_PLAYER = ("players", 0)


def _places(record: Mapping[str, Any]) -> list[_Path]:
    if record.get("$type") == WAR_STATE:
        return [("lastResult", "daisychain")]
    return [("daisychain",), _IN_FIRST_PLAYER]


def _signed_at(record: Mapping[str, Any]) -> _Path | None:
    return next((path for path in _places(record) if "signature" in _at(record, path)), None)


def _at(value: Any, path: _Path) -> dict[str, Any]:
    """Return the object at a path, or an empty one if a stranger's record has none there."""
    try:
        for step in path:
            value = value[step]
    except (LookupError, TypeError):
        return {}
    return value if isinstance(value, dict) else {}


def _replaced(value: Any, path: _Path, new: object) -> Any:
    if not path:
        return new
    copy = value.copy()
    copy[path[0]] = _replaced(value[path[0]], path[1:], new)
    return copy


def _without(fields: Mapping[str, Any], name: str) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if key != name}
