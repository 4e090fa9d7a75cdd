"""The bot's own account: its session, which outlasts a restart, and its public PDS."""

from typing import Any

import httpx

from bot.atproto.fetch import Fetcher, FetchError
from bot.atproto.repos import MissingError, Repos
from bot.atproto.session import BaseSession, SavedSession, XrpcError
from bot.config import BlueskySettings, Settings
from bot.house import PlatformMemory
from bot.model.outbox import RetryLaterError
from bot.model.ports import Clock


class Session(BaseSession):
    def __init__(
        self,
        settings: BlueskySettings,
        memory: PlatformMemory,
        clock: Clock,
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        super().__init__(settings, clock, transport)
        self._memory = memory

    async def _load(self) -> SavedSession | None:
        return await self._memory.get("session", SavedSession)

    async def _keep(self, saved: SavedSession) -> None:
        await self._memory.save({"session": saved})

    async def profile(self, actor: str) -> dict[str, Any] | None:
        """Return None if the AppView has no such account to show."""
        try:
            return dict(await self.query("app.bsky.actor.getProfile", actor=actor))
        except XrpcError:
            return None


async def find_public_pds(session: BaseSession, settings: Settings) -> str:
    """Return the PDS that the bot's DID document names."""
    try:
        async with Fetcher(settings.allow_private_hosts) as fetcher:
            return (await Repos(fetcher, settings.bluesky).identity(session.did)).pds
    except MissingError:  # This kind of DID has no document to look up.
        return session.pds
    except FetchError:
        # The directory is out of reach, and the PDS keeps a copy.
        repo = await session.query("com.atproto.repo.describeRepo", repo=session.did)
    for service in repo["didDoc"].get("service", ()):
        if service["id"].endswith("#atproto_pds"):
            return str(service["serviceEndpoint"]).rstrip("/")
    raise RetryLaterError(f"the DID document of {session.did} names no PDS")
