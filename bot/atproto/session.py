"""One login, kept across restarts, and what the PDS's errors mean."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

import httpx
from atproto_client import AsyncClient, exceptions
from atproto_client import Session as SdkSession
from atproto_client.client.session import SessionEvent
from atproto_client.models.dot_dict import DotDict
from atproto_client.request import AsyncRequest, Response
from pydantic import BaseModel

from bot.atproto.account_problems import Trouble, TroubleError
from bot.atproto.foreign_json import read_object
from bot.config import BlueskySettings
from bot.errors import UnusableError
from bot.model.outbox import RetryLaterError, UndeliverableError, UnknownFateError
from bot.model.ports import Clock
from bot.text.plain import network as words

_TIMEOUT_SECONDS = 15
# The PDS allows 300 logins a day.
_BETWEEN_LOGINS = timedelta(minutes=10)
_SHORTEST_WAIT = timedelta(seconds=1)
_DEAD_TOKEN = {"ExpiredToken", "InvalidToken"}
# With 401 these speak of the caller. With 400 they speak of whoever was looked up.
INACTIVE_ACCOUNT = {
    "AccountTakedown": Trouble.TAKEN_DOWN,
    "AccountDeactivated": Trouble.DEACTIVATED,
}
_TAKEN_DOWN_REPO = {"RepoTakendown", "RepoSuspended"}
_INACTIVE_STATUS = {
    "deactivated": Trouble.DEACTIVATED,
    "takendown": Trouble.TAKEN_DOWN,
    "suspended": Trouble.TAKEN_DOWN,
}
# The PDS names these InvalidRequest, like a fault in the request itself.
_NO_APPVIEW = ("could not resolve proxy did", "No service configured")


class XrpcError(UndeliverableError):
    """The server understood the request and will not do it."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(f"{name}: {message}")
        self.name = name


class RateLimitedError(RetryLaterError):
    """The PDS answered 429."""


class _DeadSessionError(Exception):
    """The PDS no longer takes the session's tokens."""


class SavedSession(BaseModel):
    account: str
    session: str


class _Request(AsyncRequest):  # type: ignore[misc]  # The SDK is untyped to mypy.
    """The SDK's own parser fails a whole page for one record that is nested too deep."""

    async def get(self, *args: Any, **kwargs: Any) -> Response:
        return await _read(await self._send_request("GET", *args, **kwargs))

    async def post(self, *args: Any, **kwargs: Any) -> Response:
        return await _read(await self._send_request("POST", *args, **kwargs))


async def _read(response: httpx.Response) -> Response:
    content = await read_object(response.content) if response.content else {}
    if content is None:
        raise UnknownFateError(words.NOT_JSON)
    return Response(True, response.status_code, content, dict(response.headers))


class BaseSession:
    """Calls take and give plain JSON: a model that refuses one odd post would lose a whole page."""

    def __init__(
        self, settings: BlueskySettings, clock: Clock, transport: httpx.AsyncBaseTransport | None
    ) -> None:
        self.did = ""
        self.handle = ""
        self.pds = settings.service
        """For links. Whoever publishes one sets it to the address in the DID document."""
        self._settings = settings
        self._clock = clock
        self._account = f"{settings.handle} at {settings.service}"
        self._client = AsyncClient(
            settings.service, _Request(timeout=_TIMEOUT_SECONDS, transport=transport)
        )
        self._client.on_session_change(self._save)
        self._renewing = asyncio.Lock()
        self._generation = 0
        self._signed_in_again_at: datetime | None = None
        self._refusal: UnusableError | None = None
        self._was_taken_down = False

    async def _load(self) -> SavedSession | None:
        """Unless a subclass keeps the session somewhere, every `open` spends a login."""
        return None

    async def _keep(self, saved: SavedSession) -> None:
        pass

    async def _sign_in(self) -> None:
        """Spend one login. A refusal is final, and anything else is a `RetryLaterError`."""
        if self._was_taken_down and await self._is_taken_down():
            raise TroubleError(Trouble.TAKEN_DOWN)
        settings = self._settings
        assert settings.app_password is not None
        password = settings.app_password.get_secret_value()
        try:
            await _classified(
                self._client.login(settings.handle, password, fetch_bsky_profile=False)
            )
        except TroubleError as error:
            self._was_taken_down = error.trouble is Trouble.TAKEN_DOWN
            raise
        except (_DeadSessionError, XrpcError):
            # The PDS says of a taken-down account's app password that it is wrong.
            self._was_taken_down = False
            with suppress(RetryLaterError):
                self._was_taken_down = await self._is_taken_down()
            if self._was_taken_down:
                raise TroubleError(Trouble.TAKEN_DOWN) from None
            raise UnusableError(
                words.LOGIN_REFUSED.format(handle=settings.handle, service=settings.service)
            ) from None
        self._was_taken_down = False

    async def _is_taken_down(self) -> bool:
        """This needs no session, and spends no login."""
        repo = DotDict({"repo": self.did or self._settings.handle})
        try:
            await _classified(
                self._client.invoke_query(
                    "com.atproto.repo.describeRepo", repo, ignore_session_check=True
                )
            )
        except (XrpcError, _DeadSessionError) as error:
            return isinstance(error, XrpcError) and error.name in _TAKEN_DOWN_REPO
        return False

    async def open(self) -> None:
        saved = await self._load()
        if saved and saved.account == self._account:
            await self._client.login(session_string=saved.session, fetch_bsky_profile=False)
        else:
            await self._sign_in()
        self.handle = await self.check_account()

    async def check_account(self) -> str:
        """Return the account's handle, or raise `TroubleError` if its PDS has it switched off."""
        try:
            account = await self.query("com.atproto.server.getSession")
        except XrpcError:
            if await self._is_taken_down():
                raise TroubleError(Trouble.TAKEN_DOWN) from None
            raise
        if trouble := _INACTIVE_STATUS.get(account.get("status")):
            raise TroubleError(trouble)
        return str(account["handle"])

    async def moderation_labels(self) -> set[str]:
        """Return the labels that the AppView's own moderation services have put on the account."""
        method, actor = "app.bsky.actor.getProfile", {"actor": self.did}
        applied = (await self._get(method, actor)).headers.get("atproto-content-labelers", "")
        labelers = [each.partition(";")[0].strip() for each in applied.split(",") if each]
        if not labelers:
            return set()
        # `needs-review` is left out of the answer unless its labeler is named without `;redact`.
        accepted = {"atproto-accept-labelers": ",".join(labelers)}
        labels = (await self._get(method, actor, accepted)).content.get("labels", ())
        return {
            label["val"]
            for label in labels
            if label["src"] in labelers and label["uri"] == self.did and not label.get("neg")
        }

    async def close(self) -> None:
        await self._client.request.close()

    async def query(self, method: str, **parameters: object) -> Any:
        return (await self._get(method, parameters)).content

    async def _get(
        self, method: str, parameters: Mapping[str, object], headers: dict[str, str] | None = None
    ) -> Any:
        given = DotDict({name: value for name, value in parameters.items() if value is not None})
        return await self._call(
            method, partial(self._client.invoke_query, method, given), headers or {}
        )

    async def write(self, method: str, **body: object) -> Any:
        content = json.dumps({"repo": self.did, **body}).encode()
        return await self._send(method, content, "application/json")

    async def put_record(
        self, collection: str, key: str, record: dict[str, Any], **options: object
    ) -> Any:
        method = "com.atproto.repo.putRecord"
        return await self.write(method, collection=collection, rkey=key, record=record, **options)

    async def upload(self, png: bytes) -> Any:
        return (await self._send("com.atproto.repo.uploadBlob", png, "image/png"))["blob"]

    async def _send(self, method: str, content: bytes, encoding: str) -> Any:
        request = partial(
            self._client.invoke_procedure, method, content=content, input_encoding=encoding
        )
        return (await self._call(method, request, {})).content

    async def _call(
        self, method: str, request: Callable[..., Awaitable[Response]], headers: dict[str, str]
    ) -> Any:
        if is_proxied := method.startswith("app.bsky."):
            # A PDS need not have an AppView of its own choosing.
            headers = headers | {"atproto-proxy": f"{self._settings.appview}#bsky_appview"}
        for is_renewed in (False, True):
            if self._refusal:
                raise self._refusal
            generation = self._generation
            try:
                return await _classified(request(headers=headers), is_proxied)
            except _DeadSessionError:
                if not is_renewed:
                    await self._renew(generation)
        raise RetryLaterError(words.SESSION_REFUSED)

    async def _renew(self, dead_generation: int) -> None:
        async with self._renewing:
            if self._generation != dead_generation or self._refusal:
                return
            try:
                # The SDK refreshes only by its own clock, and has no public way to ask.
                await _classified(self._client._refresh_and_set_session())
            except (_DeadSessionError, XrpcError):
                await self._sign_in_again()

    async def _sign_in_again(self) -> None:
        now, last = self._clock(), self._signed_in_again_at
        if last and now - last < _BETWEEN_LOGINS:
            raise RetryLaterError(words.SESSION_DIED, last + _BETWEEN_LOGINS - now)
        try:
            await self._sign_in()
        except UnusableError as refusal:
            self._refusal = refusal
            raise
        self._signed_in_again_at = now

    async def _save(self, event: SessionEvent, session: SdkSession) -> None:
        self._generation += 1
        self.did = session.did
        if event is not SessionEvent.IMPORT:
            await self._keep(SavedSession(account=self._account, session=session.export()))


async def _classified(call: Awaitable[Any], is_proxied: bool = False) -> Any:
    """Await an SDK call, and turn its many errors into wait, refused or dead session."""
    try:
        return await call
    except exceptions.RateLimitExceededError as error:
        wait = None
        if error.reset_at:
            wait = max(error.reset_at - datetime.now(UTC), _SHORTEST_WAIT)
        elif error.retry_after:
            wait = timedelta(seconds=error.retry_after)
        raise RateLimitedError(words.RATE_LIMITED, wait) from None
    except exceptions.RequestErrorBase as error:
        if error.response is None:
            raise UnknownFateError(words.NO_ANSWER.format(cause=type(error).__name__)) from None
        status, content = error.response.status_code, error.response.content
        name = getattr(content, "error", None) or str(status)
        message = str(getattr(content, "message", None) or "")
        if status == 401 and name in INACTIVE_ACCOUNT:
            raise TroubleError(INACTIVE_ACCOUNT[name]) from None
        # The PDS passes on the AppView's 401, which no new session would mend.
        if name in _DEAD_TOKEN or (status == 401 and not is_proxied):
            raise _DeadSessionError from None
        if is_proxied and message.startswith(_NO_APPVIEW):
            raise TroubleError(Trouble.NO_APPVIEW) from None
        if status in (400, 413) or (status in (403, 404) and hasattr(content, "error")):
            raise XrpcError(name, message) from None
        raise RetryLaterError(words.BLUESKY_FAILED.format(status=status)) from None
    except httpx.HTTPError as error:
        raise UnknownFateError(words.NO_ANSWER.format(cause=type(error).__name__)) from None
