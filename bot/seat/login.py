"""The player's session, which speaks to their own PDS and to nobody else."""

import json
from datetime import UTC, datetime

import httpx
from pydantic import SecretStr

from bot.atproto.fetch import Fetcher, FetchError
from bot.atproto.repos import Identity
from bot.atproto.session import BaseSession, SavedSession
from bot.config import BlueskySettings
from bot.errors import UnusableError
from bot.seat.private_file import PrivateFile
from bot.text import seat as words

PASSWORD_VARIABLE = "BLUESKY_APP_PASSWORD"
_SENT_HEADERS = ("authorization", "content-type")
_KEPT_HEADERS = ("ratelimit-reset", "retry-after")


class OwnPds(httpx.AsyncBaseTransport):
    """Goes through the fetcher, which judges addresses, and follows no redirect elsewhere."""

    def __init__(self, fetcher: Fetcher, pds: str) -> None:
        self._fetcher = fetcher
        self._pds = httpx.URL(pds)

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        url = request.url
        if (url.scheme, url.netloc) != (self._pds.scheme, self._pds.netloc):
            raise httpx.ConnectError("that is not the player's PDS")
        headers = {name: request.headers[name] for name in _SENT_HEADERS if name in request.headers}
        try:
            answer = await self._fetcher.request(
                request.method, str(url), headers=headers, data=await request.aread() or None
            )
        except FetchError as error:
            raise httpx.ConnectError(str(error)) from None
        kept = {name: answer.headers[name] for name in _KEPT_HEADERS if name in answer.headers}
        return httpx.Response(answer.status, headers=kept, content=json.dumps(answer.body))


class PlayerSession(BaseSession):
    def __init__(
        self, player: Identity, password: SecretStr | None, file: PrivateFile, fetcher: Fetcher
    ) -> None:
        settings = BlueskySettings(handle=player.did, app_password=password, service=player.pds)
        super().__init__(settings, lambda: datetime.now(UTC), OwnPds(fetcher, player.pds))
        self._file = file

    async def _load(self) -> SavedSession | None:
        return self._file.state.session

    async def _keep(self, saved: SavedSession | None) -> None:
        self._file.state.session = saved
        self._file.save()

    async def _sign_in(self) -> None:
        await self._keep(None)
        if self._settings.app_password is None:
            raise UnusableError(words.SIGN_IN_ENDED)
        try:
            await super()._sign_in()
        except UnusableError:
            raise UnusableError(
                words.LOGIN_REFUSED.format(pds=self.pds, handle=self._file.state.handle)
            ) from None
