"""The permission to write to a collection, as a scope."""

from collections.abc import Iterable
from urllib.parse import parse_qs, unquote

# putRecord needs both, whether or not the record exists.
_ACTIONS = ("create", "update")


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
