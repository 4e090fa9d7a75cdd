"""Proving that we hold a key: a session's by DPoP (RFC 9449), the client's by JWT (RFC 7523)."""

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
from pydantic import BaseModel, ConfigDict, Field
from yarl import URL

from bot.atproto.fetch import Answer
from bot.atproto.oauth.answers import OutageFetcher, error_of
from bot.atproto.oauth.errors import UnreachableError
from bot.atproto.oauth.grants import OAuthSession

_NONCE = re.compile(r"[!-~]{1,1024}")
_MOST_NONCES = 1024
_TYPE = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
# A PDS refuses an assertion that is a minute old, or a second ahead of its own clock.
_SECONDS_VALID = 60
_SECONDS_BACKDATED = 20


def new_key() -> str:
    return f"{ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value:064x}"


def private_key(key: str) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int(key, 16), ec.SECP256R1())


def s256(text: str) -> str:
    return base64url_encode(sha256(text.encode()).digest()).decode()


class DpopClient:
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


class ClientKey(BaseModel):
    """A grant can be renewed only with the key that it began with."""

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    secret: str = Field(default_factory=new_key, repr=False)

    def public_jwk(self) -> dict[str, Any]:
        jwk = ECAlgorithm.to_jwk(private_key(self.secret).public_key(), as_dict=True)
        return {**jwk, "kid": s256(jwk["x"] + jwk["y"]), "alg": "ES256", "use": "sig"}

    def credentials(self, session: OAuthSession) -> dict[str, str]:
        """Return the form fields for one request. A server takes no assertion twice."""
        issued_at = int(time.time()) - _SECONDS_BACKDATED
        claims = {
            "iss": session.client_id,
            "sub": session.client_id,
            "aud": session.issuer,
            "jti": secrets.token_urlsafe(16),
            "iat": issued_at,
            "exp": issued_at + _SECONDS_VALID,
        }
        header = {"kid": self.public_jwk()["kid"]}
        assertion = jwt.encode(claims, private_key(self.secret), "ES256", header)
        return {"client_assertion_type": _TYPE, "client_assertion": assertion}
