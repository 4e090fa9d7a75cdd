"""The bot's own session, which outlasts a restart."""

import httpx

from bot.atproto.session import BaseSession, SavedSession
from bot.config import BlueskySettings
from bot.house import PlatformMemory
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
