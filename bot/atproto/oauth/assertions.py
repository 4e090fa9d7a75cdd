"""How a confidential client proves who it is: `private_key_jwt` (RFC 7523)."""

import secrets
import time
from typing import Any

import jwt
from jwt.algorithms import ECAlgorithm
from pydantic import BaseModel, ConfigDict, Field

from bot.atproto.oauth.dpop import new_key, private_key, s256
from bot.atproto.oauth.grants import OAuthSession

_TYPE = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
# A PDS refuses an assertion that is a minute old, or a second ahead of its own clock.
_SECONDS_VALID = 60
_SECONDS_BACKDATED = 20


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
