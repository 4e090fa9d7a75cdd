"""How the bot introduces itself to an authorization server."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from yarl import URL

from bot.oauth.scopes import scope_for


class Registration:
    def __init__(self, public_url: str, collections: Sequence[str]) -> None:
        self.collections = frozenset(collections)
        self._scope = scope_for(collections)
        home = URL(public_url)
        self._is_loopback = home.scheme == "http" and home.host in ("localhost", "127.0.0.1")
        # Servers refuse a redirect to "localhost", though the client id must say just that.
        self._home = str(home.with_host("127.0.0.1") if self._is_loopback else home).rstrip("/")
        self.redirect_uri = f"{self._home}/oauth/callback"

    @property
    def client_id(self) -> str:
        if not self._is_loopback:
            return f"{self._home}/oauth/client-metadata.json"
        # No server can fetch a document from here, so the id itself says what one would.
        described = {"redirect_uri": self.redirect_uri, "scope": self._scope}
        return f"http://localhost?{urlencode(described)}"

    def metadata(self) -> dict[str, Any]:
        kind = (
            {"application_type": "native"}
            if self._is_loopback
            else {"application_type": "web", "client_uri": self._home}
        )
        return {
            "client_id": self.client_id,
            "client_name": "Daisychain",
            **kind,
            "redirect_uris": [self.redirect_uri],
            "scope": self._scope,
            "grant_types": ["authorization_code", "refresh_token"],
            "response_types": ["code"],
            "token_endpoint_auth_method": "none",
            "dpop_bound_access_tokens": True,
        }
