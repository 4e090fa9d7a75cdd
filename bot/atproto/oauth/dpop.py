"""Requests that prove they come from the holder of a session's key (RFC 9449)."""

import re
import secrets
import time
from collections.abc import Callable
from hashlib import sha256
from typing import Any

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from jwt.algorithms import ECAlgorithm
from jwt.utils import base64url_encode
from yarl import URL

from bot.atproto.fetch import Answer
from bot.atproto.oauth.errors import UnreachableError
from bot.atproto.oauth.outages import OutageFetcher

_NONCE = re.compile(r"[!-~]{1,1024}")
_CHALLENGE = re.compile(r'\berror="?(\w+)')
_MOST_NONCES = 1024


def new_key() -> str:
    return f"{ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value:064x}"


def private_key(key: str) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int(key, 16), ec.SECP256R1())


def s256(text: str) -> str:
    return base64url_encode(sha256(text.encode()).digest()).decode()


def error_of(answer: Answer) -> str | None:
    """Return the name of a refusal, which a resource server may give only in a header."""
    if challenge := _CHALLENGE.search(answer.headers.get("WWW-Authenticate", "")):
        return challenge[1]
    name = answer.body.get("error")
    return name if isinstance(name, str) else None


class Prover:
    def __init__(self, fetcher: OutageFetcher) -> None:
        self._fetcher = fetcher
        self._nonces: dict[tuple[str, URL], str] = {}

    async def post(
        self, url: str, key: str, body: Callable[[], dict[str, Any]], token: str | None = None
    ) -> Answer:
        """Post, and once more if the server wants a newer nonce. `body` is made for each try."""
        slot = (s256(key), URL(url).origin())
        for _ in range(2):
            headers = {"DPoP": _proof(url, key, token, self._nonces.get(slot))}
            if token:
                headers["Authorization"] = f"DPoP {token}"
            answer = await self._fetcher.request("POST", url, headers=headers, **body())
            self._remember(slot, answer.headers.get("DPoP-Nonce", ""))
            if answer.status not in (400, 401) or error_of(answer) != "use_dpop_nonce":
                return answer
        raise UnreachableError("the account's server does not accept its own nonce")

    def _remember(self, slot: tuple[str, URL], nonce: str) -> None:
        if _NONCE.fullmatch(nonce):
            self._nonces.pop(slot, None)
            self._nonces[slot] = nonce
            if len(self._nonces) > _MOST_NONCES:
                del self._nonces[next(iter(self._nonces))]


def _proof(url: str, key: str, token: str | None, nonce: str | None) -> str:
    private = private_key(key)
    claims = {
        "jti": secrets.token_urlsafe(16),
        "htm": "POST",
        "htu": str(URL(url).with_query(None)),
        # The real time and not the bot's clock, because the server compares it with its own.
        "iat": int(time.time()),
    }
    if nonce:
        claims["nonce"] = nonce
    if token:
        claims["ath"] = s256(token)
    header = {"typ": "dpop+jwt", "jwk": ECAlgorithm.to_jwk(private.public_key(), as_dict=True)}
    return jwt.encode(claims, private, "ES256", header)
