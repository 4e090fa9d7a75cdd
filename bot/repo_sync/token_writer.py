"""Writing with a player's tokens, which are stored encrypted and refreshed one at a time."""

import asyncio
from base64 import urlsafe_b64encode
from contextlib import suppress
from datetime import timedelta
from hashlib import sha256
from typing import Any, Literal, TypeVar
from weakref import WeakValueDictionary

from cryptography.fernet import Fernet, InvalidToken
from pydantic import BaseModel, SecretStr

from bot.atproto.oauth.client import OAuthClient
from bot.atproto.oauth.errors import RevokedError, StaleTokenError
from bot.atproto.oauth.grants import Tokens
from bot.atproto.oauth.registration import longest_idle
from bot.house import House
from bot.house.accounts import saving
from bot.model.outbox import RetryLaterError, UndeliverableError
from bot.model.saving import SaveStatus

_Secret = TypeVar("_Secret", bound=BaseModel)


class Sealer:
    def __init__(self, key: SecretStr) -> None:
        self._fernet = Fernet(urlsafe_b64encode(sha256(key.get_secret_value().encode()).digest()))

    def seal(self, secret: BaseModel) -> str:
        return self._fernet.encrypt(secret.model_dump_json().encode()).decode()

    def open(self, sealed: str, shape: type[_Secret]) -> _Secret | None:
        """Return None for what was sealed under another key."""
        try:
            return shape.model_validate_json(self._fernet.decrypt(sealed))
        except InvalidToken:
            return None


class TokenWriter:
    def __init__(self, house: House, client: OAuthClient, sealer: Sealer) -> None:
        self._house = house
        self._client = client
        self._sealer = sealer
        # A refresh token serves once, and a second use of it ends the whole grant.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def put(
        self, did: str, key: str, record: dict[str, Any], swap: str | Literal[False] | None = False
    ) -> str:
        put = self._client.put_record
        async with self._locks.setdefault(did, asyncio.Lock()):
            grant = await self._house.store.read.grants.get(did)
            if grant is None or (sealed := grant.sealed) is None:
                raise UndeliverableError("its player is not signed in")
            with suppress(RevokedError, StaleTokenError):
                if tokens := self._sealer.open(sealed, Tokens):
                    with suppress(StaleTokenError):
                        return await put(tokens, record["$type"], key, record, swap=swap)
                    tokens = await self._client.refresh(tokens)
                    sealed = await self._keep(did, sealed, tokens)
                    return await put(tokens, record["$type"], key, record, swap=swap)
            await self._give_up(did, sealed)
            raise UndeliverableError("its player's sign-in has ended")

    async def revoke(self, sealed: str) -> None:
        if tokens := self._sealer.open(sealed, Tokens):
            await self._client.revoke(tokens)

    def longest_idle(self, sealed: str | None) -> timedelta:
        tokens = self._sealer.open(sealed, Tokens) if sealed else None
        return longest_idle(tokens.client_id) if tokens else timedelta()

    async def end_if_run_out(self, sealed: str | None) -> None:
        """A server that stays out of reach never says that the grant has ended."""
        if sealed and (tokens := self._sealer.open(sealed, Tokens)):
            is_run_out = self._house.clock() > tokens.expires_at + longest_idle(tokens.client_id)
            if is_run_out:
                await self._give_up(tokens.did, sealed)

    async def _keep(self, did: str, replaces: str, tokens: Tokens) -> str:
        async with self._house.store.transaction() as tables:
            grant = await tables.grants.get(did)
            if grant and grant.sealed == replaces:
                grant.sealed = self._sealer.seal(tokens)
                await tables.grants.save(grant)
                return grant.sealed
        # They signed out, or in again, during the refresh.
        await self._client.revoke(tokens)
        raise RetryLaterError("the sign-in has changed")

    async def _give_up(self, did: str, sealed: str) -> None:
        """Tell the player once. The next sign-in catches up on whatever is missed until then."""
        async with self._house.transaction() as tx:
            grant = await tx.tables.grants.get(did)
            if grant and grant.sealed == sealed:
                grant.sealed = None
                await tx.tables.grants.save(grant)
                await saving.tell(tx, grant, SaveStatus.REVOKED)
