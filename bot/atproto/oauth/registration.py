"""How the bot introduces itself to an authorization server, and the scopes that it asks for."""

from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any
from urllib.parse import parse_qs, unquote, urlencode

from yarl import URL

CALLBACK_PATH = "/oauth/callback"
# With this very path, a consent page names the client by its host alone.
CONFIDENTIAL_PATH = "/oauth-client-metadata.json"
# A grant stays with the client id that it was given to, and the first release's are this one's.
PUBLIC_PATH = "/oauth/client-metadata.json"
# putRecord needs both, whether or not the record exists.
_ACTIONS = ("create", "update")


def is_confidential(client_id: str) -> bool:
    return URL(client_id).path.endswith(CONFIDENTIAL_PATH)


def longest_idle(client_id: str) -> timedelta:
    """Return how long the reference PDS keeps a grant that is not renewed."""
    return timedelta(days=365.25 / 4) if is_confidential(client_id) else timedelta(weeks=2)


class Registration:
    """A confidential client, except on loopback, where the specification allows none."""

    def __init__(self, public_url: str, collections: Sequence[str], jwk: dict[str, Any]) -> None:
        self.collections = frozenset(collections)
        self._scope = scope_for(collections)
        self._jwk = jwk
        home = URL(public_url)
        self._is_loopback = home.scheme == "http" and home.host in ("localhost", "127.0.0.1")
        # Servers refuse a redirect to "localhost", though the client id must say just that.
        self._home = str(home.with_host("127.0.0.1") if self._is_loopback else home).rstrip("/")
        self.redirect_uri = self._home + CALLBACK_PATH

    @property
    def client_id(self) -> str:
        """The one that new sign-ins use."""
        if not self._is_loopback:
            return self._home + CONFIDENTIAL_PATH
        # No server can fetch a document from here, so the id itself says what one would.
        described = {"redirect_uri": self.redirect_uri, "scope": self._scope}
        return f"http://localhost?{urlencode(described)}"

    def documents(self) -> dict[str, dict[str, Any]]:
        public = {
            "client_id": self.client_id,
            "client_name": "Daisychain",
            "application_type": "native",
            "redirect_uris": [self.redirect_uri],
            "scope": self._scope,
            "grant_types": ["authorization_code", "refresh_token"],
            "response_types": ["code"],
            "token_endpoint_auth_method": "none",
            "dpop_bound_access_tokens": True,
        }
        if self._is_loopback:
            return {PUBLIC_PATH: public}
        public |= {"application_type": "web", "client_uri": self._home}
        authentication = {
            "token_endpoint_auth_method": "private_key_jwt",
            "token_endpoint_auth_signing_alg": "ES256",
            "jwks": {"keys": [self._jwk]},
        }
        return {
            CONFIDENTIAL_PATH: public | authentication,
            PUBLIC_PATH: public | {"client_id": self._home + PUBLIC_PATH},
        }


def scope_for(collections: Iterable[str]) -> str:
    actions = "&".join(f"action={action}" for action in _ACTIONS)
    return " ".join(["atproto", *(f"repo:{each}?{actions}" for each in sorted(set(collections)))])


def covers(scope: str, collections: Iterable[str]) -> bool:
    """Compare by meaning, because a server may spell what it grants in its own way."""
    granted = scope.split()
    return "atproto" in granted and all(
        any(_allows(permission, collection, action) for permission in granted)
        for collection in collections
        for action in _ACTIONS
    )


def _allows(permission: str, collection: str, action: str) -> bool:
    head, _, query = permission.partition("?")
    resource, _, positional = head.partition(":")
    parameters = parse_qs(query)
    named = [unquote(positional)] if positional else parameters.get("collection", [])
    return (
        resource == "repo"
        and (collection in named or "*" in named)
        and action in parameters.get("action", _ACTIONS)
    )
