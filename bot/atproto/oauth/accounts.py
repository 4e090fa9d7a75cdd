"""From what someone typed to their account."""

import re
import unicodedata
from dataclasses import dataclass

from bot.atproto.fetch import FetchError
from bot.atproto.oauth.errors import Fault, SignInError, UnreachableError
from bot.atproto.oauth.grants import NO_HANDLE
from bot.atproto.repos import Repos
from bot.records.lexicon import HANDLE_PATTERN

_LONGEST_NAME = 300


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
