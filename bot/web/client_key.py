"""Keeps the OAuth client's key in the store, and so in its backups."""

from pydantic import BaseModel

from bot.atproto.oauth import ClientKey
from bot.house import PlatformMemory
from bot.repo_sync.sealing import Sealer

_MEMO = "client-keys"


class _Keys(BaseModel):
    sealed: list[str] = []
    """One for each `web.token_key` used, so that a start with the wrong one loses no key."""


async def load_client_key(memory: PlatformMemory, sealer: Sealer) -> ClientKey:
    kept = await memory.get(_MEMO, _Keys) or _Keys()
    for sealed in kept.sealed:
        if key := sealer.open(sealed, ClientKey):
            return key
    key = ClientKey()
    await memory.save({_MEMO: _Keys(sealed=[*kept.sealed, sealer.seal(key)])})
    return key
