"""Where a house publishes its public keys: in its profile record, which only it can write."""

from collections.abc import Mapping

PROFILE = "app.bsky.actor.profile"
KEYS_FIELD = "daisychain"


def keys_in(profile: Mapping[str, object]) -> list[str]:
    match profile.get(KEYS_FIELD):
        case {"keys": list(keys)}:
            return [key for key in keys if isinstance(key, str) and key.startswith("did:key:")]
    return []
