"""One login, kept across restarts, and what the PDS's errors mean."""

import asyncio
import json
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from typing import Any

import httpx
from atproto_client import AsyncClient, exceptions
from atproto_client import Session as SdkSession
from atproto_client.client.session import SessionEvent
from atproto_client.models.dot_dict import DotDict
from atproto_client.request import AsyncRequest, Response
from pydantic import BaseModel

from bot.config import BlueskySettings
from bot.errors import UnusableError
from bot.model.notices import RetryLaterError, UndeliverableError
from bot.model.people import Platform
from bot.model.ports import Clock
from bot.store import Store

_TIMEOUT_SECONDS = 15
# The PDS allows 300 logins a day.
_BETWEEN_LOGINS = timedelta(minutes=10)
_SHORTEST_WAIT = timedelta(seconds=1)
_DEAD_TOKEN = {"ExpiredToken", "InvalidToken"}


class RefusedError(UndeliverableError):
    """The server understood the request and will not do it."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(f"{name}: {message}")
        self.name = name


class UnknownFateError(RetryLaterError):
    """No answer came, so a write may have landed."""


class _DeadSessionError(Exception):
    pass


class SavedSession(BaseModel):
    account: str
    session: str


def new_client(
    settings: BlueskySettings, transport: httpx.AsyncBaseTransport | None
) -> AsyncClient:
    return AsyncClient(
        settings.service, AsyncRequest(timeout=_TIMEOUT_SECONDS, transport=transport)
    )


async def sign_in(client: AsyncClient, settings: BlueskySettings) -> None:
    """Spend one login. A refusal is final, and anything else is a `RetryLaterError`."""
    assert settings.app_password is not None
    password = settings.app_password.get_secret_value()
    try:
        await _sorted(client.login(settings.handle, password, fetch_bsky_profile=False))
    except (_DeadSessionError, RefusedError):
        raise UnusableError(
            f"Bluesky refused the login of {settings.handle} at {settings.service}. Check "
            "bluesky.handle, and put a new app password in bluesky.app_password."
        ) from None


class BaseSession(ABC):
    """Calls take and give plain JSON: a model that refuses one odd post would lose a whole page."""

    def __init__(
        self, settings: BlueskySettings, clock: Clock, transport: httpx.AsyncBaseTransport | None
    ) -> None:
        self.did = ""
        self.handle = ""
        self.pds = settings.service
        self._settings = settings
        self._clock = clock
        self._account = f"{settings.handle} at {settings.service}"
        self._client = new_client(settings, transport)
        self._client.on_session_change(self._save)
        self._renewing = asyncio.Lock()
        self._generation = 0
        self._signed_in_again_at: datetime | None = None
        self._refusal: UnusableError | None = None

    @abstractmethod
    async def _load(self) -> SavedSession | None: ...

    @abstractmethod
    async def _keep(self, saved: SavedSession) -> None: ...

    async def _sign_in(self) -> None:
        await sign_in(self._client, self._settings)

    async def open(self) -> None:
        saved = await self._load()
        if saved and saved.account == self._account:
            await self._client.login(session_string=saved.session, fetch_bsky_profile=False)
        else:
            await self._sign_in()
        self.handle = (await self.query("com.atproto.server.getSession"))["handle"]

    async def close(self) -> None:
        await self._client.request.close()

    async def query(self, method: str, **parameters: object) -> Any:
        given = DotDict({name: value for name, value in parameters.items() if value is not None})
        return await self._call(lambda: self._client.invoke_query(method, given))

    async def write(self, method: str, **body: object) -> Any:
        content = json.dumps({"repo": self.did, **body}).encode()
        return await self._send(method, content, "application/json")

    async def upload(self, png: bytes) -> Any:
        return (await self._send("com.atproto.repo.uploadBlob", png, "image/png"))["blob"]

    async def _send(self, method: str, content: bytes, encoding: str) -> Any:
        return await self._call(
            lambda: self._client.invoke_procedure(method, content=content, input_encoding=encoding)
        )

    async def _call(self, request: Callable[[], Awaitable[Response]]) -> Any:
        for is_renewed in (False, True):
            if self._refusal:
                raise self._refusal
            generation = self._generation
            try:
                return (await _sorted(request())).content
            except _DeadSessionError:
                if not is_renewed:
                    await self._renew(generation)
        raise RetryLaterError("Bluesky refuses a fresh session")

    async def _renew(self, dead_generation: int) -> None:
        async with self._renewing:
            if self._generation != dead_generation or self._refusal:
                return
            try:
                # The SDK refreshes only by its own clock, and has no public way to ask.
                await _sorted(self._client._refresh_and_set_session())
            except (_DeadSessionError, RefusedError):
                await self._sign_in_again()

    async def _sign_in_again(self) -> None:
        now, last = self._clock(), self._signed_in_again_at
        if last and now - last < _BETWEEN_LOGINS:
            raise RetryLaterError("the session died again", last + _BETWEEN_LOGINS - now)
        try:
            await self._sign_in()
        except UnusableError as refusal:
            self._refusal = refusal
            raise
        self._signed_in_again_at = now

    async def _save(self, event: SessionEvent, session: SdkSession) -> None:
        self._generation += 1
        self.did = session.did
        self.pds = (session.pds_endpoint or self.pds).removesuffix("/xrpc").rstrip("/")
        if event is not SessionEvent.IMPORT:
            await self._keep(SavedSession(account=self._account, session=session.export()))


class Session(BaseSession):
    """The bot's own, which is kept in its store."""

    def __init__(
        self,
        settings: BlueskySettings,
        store: Store,
        clock: Clock,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        super().__init__(settings, clock, transport)
        self._store = store

    async def _load(self) -> SavedSession | None:
        return await self._store.read.memos.get(Platform.BLUESKY, "session", SavedSession)

    async def _keep(self, saved: SavedSession) -> None:
        async with self._store.transaction() as tables:
            await tables.memos.put(Platform.BLUESKY, "session", saved)


async def _sorted(call: Awaitable[Any]) -> Any:
    """Await an SDK call, and turn its many errors into wait, refused or dead session."""
    try:
        return await call
    except exceptions.RateLimitExceededError as error:
        wait = None
        if error.reset_at:
            wait = max(error.reset_at - datetime.now(UTC), _SHORTEST_WAIT)
        elif error.retry_after:
            wait = timedelta(seconds=error.retry_after)
        raise RetryLaterError("Bluesky's rate limit was reached", wait) from None
    except exceptions.RequestErrorBase as error:
        if error.response is None:
            raise UnknownFateError(f"Bluesky did not answer ({type(error).__name__})") from None
        status, content = error.response.status_code, error.response.content
        name = getattr(content, "error", None) or str(status)
        if status == 401 or name in _DEAD_TOKEN:
            raise _DeadSessionError from None
        if status in (400, 413) or (status in (403, 404) and hasattr(content, "error")):
            raise RefusedError(name, getattr(content, "message", None) or "") from None
        raise RetryLaterError(f"Bluesky answered {status}") from None
    except httpx.HTTPError as error:
        raise UnknownFateError(f"Bluesky did not answer ({type(error).__name__})") from None
