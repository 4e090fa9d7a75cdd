"""Keeps the OAuth client's key in the store, and so in its backups."""

from pydantic import BaseModel

from bot.atproto.oauth import ClientKey
from bot.model.people import Platform
from bot.repo_sync.sealing import Sealer
from bot.store import Store

_MEMO = "client-keys"


class _Keys(BaseModel):
    sealed: list[str] = []
    """One for each `web.token_key` used, so that a start with the wrong one loses no key."""


async def load_client_key(store: Store, sealer: Sealer) -> ClientKey:
    async with store.transaction() as tables:
        kept = await tables.platform_state.get(Platform.WEB, _MEMO, _Keys) or _Keys()
        for sealed in kept.sealed:
            if key := sealer.open(sealed, ClientKey):
                return key
        key = ClientKey()
        await tables.platform_state.put(
            Platform.WEB, _MEMO, _Keys(sealed=[*kept.sealed, sealer.seal(key)])
        )
        return key
