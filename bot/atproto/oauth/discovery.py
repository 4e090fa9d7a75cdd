"""From what someone typed to their account, and the authorization server that speaks for it."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv6Address
from typing import Literal, TypeVar

from pydantic import BaseModel
from yarl import URL

from bot.atproto.fetch import FetchError
from bot.atproto.oauth.answers import OutageFetcher, success
from bot.atproto.oauth.errors import Fault, SignInError, UnreachableError
from bot.atproto.oauth.grants import NO_HANDLE
from bot.atproto.repos import Repos
from bot.records.lexicon import HANDLE_PATTERN

_LONGEST_NAME = 300
_Shape = TypeVar("_Shape", bound=BaseModel)

# A browser reads a backslash as a slash, and so could find another host in the same text.
_PLAIN_URL = re.compile(r"https?://([a-zA-Z0-9.-]+|\[[0-9a-fA-F:.]+\])(:[0-9]+)?([/?][^\\#]*)?")


@dataclass(frozen=True, slots=True)
class ResolvedAccount:
    did: str
    handle: str
    pds: str


def tidy(typed: str) -> str:
    """Return a DID or a handle. One copied from an app may bring invisible direction marks."""
    seen = (each for each in typed if not each.isspace() and unicodedata.category(each) != "Cf")
    # The colon before a did:web's port is the one thing that is written in capitals.
    name = "".join(seen).removeprefix("@").lower().replace("%3a", "%3A")
    if len(name) > _LONGEST_NAME or not (name.startswith("did:") or re.match(HANDLE_PATTERN, name)):
        raise SignInError(Fault.UNKNOWN_ACCOUNT)
    return name


async def find_account(repos: Repos, name: str, known_handle: str = NO_HANDLE) -> ResolvedAccount:
    """`known_handle` was verified earlier, and stands if it cannot be looked up just now."""
    try:
        identity = await repos.identity(name)
    except FetchError:
        raise SignInError(Fault.UNKNOWN_ACCOUNT) from None
    claimed = identity.claimed_handle
    try:
        is_verified = claimed == name or await repos.name(identity.did) == claimed
    except UnreachableError:
        is_verified = claimed == known_handle
    return ResolvedAccount(
        identity.did, claimed if claimed and is_verified else NO_HANDLE, identity.pds
    )


class _Resource(BaseModel):
    resource: str
    authorization_servers: tuple[str]


class AuthServer(BaseModel):
    issuer: str
    authorization_endpoint: str
    pushed_authorization_request_endpoint: str
    token_endpoint: str
    revocation_endpoint: str | None = None
    protected_resources: list[str] | None = None
    scopes_supported: list[str]
    code_challenge_methods_supported: list[str]
    dpop_signing_alg_values_supported: list[str]
    authorization_response_iss_parameter_supported: Literal[True]
    client_id_metadata_document_supported: Literal[True]


async def find_server(fetcher: OutageFetcher, pds: str) -> AuthServer:
    home = _origin(pds)
    resource = await _read(fetcher, home, "oauth-protected-resource", _Resource)
    (issuer,) = resource.authorization_servers
    if resource.resource.removesuffix("/") != home or _origin(issuer) != issuer:
        raise SignInError(Fault.WRONG_ISSUER)
    server = await _read(fetcher, issuer, "oauth-authorization-server", AuthServer)
    protected = server.protected_resources
    if server.issuer != issuer or (protected is not None and resource.resource not in protected):
        raise SignInError(Fault.WRONG_ISSUER)
    if not _is_usable(server):
        raise SignInError(Fault.REFUSED)
    return server


def _is_usable(server: AuthServer) -> bool:
    endpoints = (
        server.authorization_endpoint,
        server.pushed_authorization_request_endpoint,
        server.token_endpoint,
        server.revocation_endpoint,
    )
    # The fetcher reached the issuer, so that is plain HTTP only where private hosts are allowed.
    schemes = {"https", _url(server.issuer).scheme}
    return (
        all(_url(each).scheme in schemes for each in endpoints if each is not None)
        and "atproto" in server.scopes_supported
        and "S256" in server.code_challenge_methods_supported
        and "ES256" in server.dpop_signing_alg_values_supported
    )


async def _read(fetcher: OutageFetcher, origin: str, name: str, shape: type[_Shape]) -> _Shape:
    # With a header the fetcher follows no redirect, and the specification allows none.
    headers = {"Accept": "application/json"}
    answer = await fetcher.request("GET", f"{origin}/.well-known/{name}", headers=headers)
    if answer.status == 200 and (document := success(answer, shape)):
        return document
    raise SignInError(Fault.REFUSED)


def _origin(text: str) -> str:
    url = _url(text)
    if url.path_qs not in ("", "/"):
        raise SignInError(Fault.WRONG_ISSUER)
    return str(url.origin())


def _url(text: str) -> URL:
    if text.isascii() and text.isprintable() and (plain := _PLAIN_URL.fullmatch(text)):
        with suppress(ValueError):
            if plain[1].startswith("["):
                # yarl takes a malformed address, and raises only when the URL is used.
                IPv6Address(plain[1].strip("[]"))
            if (url := URL(text)).host:
                return url
    raise SignInError(Fault.REFUSED)
