"""The bot's own account: its session, which outlasts a restart, its public PDS and its profile."""

from collections.abc import Sequence
from typing import Any

import httpx

from bot.atproto.fetch import Fetcher, FetchError
from bot.atproto.posts import BOT_LABEL
from bot.atproto.repos import MissingError, Repos
from bot.atproto.session import BaseSession, SavedSession, XrpcError
from bot.audit.house_keys import KEYS_FIELD, PROFILE, keys_in
from bot.config import BlueskySettings, Settings
from bot.house import Budget, PlatformMemory, WriteKind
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


async def update_profile(session: Session, budget: Budget, keys: Sequence[str]) -> None:
    """Add the bot label and our keys, and keep the rest, even if its owner is editing it."""
    found: dict[str, Any] = {"value": {"$type": PROFILE}, "cid": None}
    try:
        found = await session.query(
            "com.atproto.repo.getRecord", repo=session.did, collection=PROFILE, rkey="self"
        )
    except XrpcError as refusal:
        if refusal.name != "RecordNotFound":
            raise
    # A key of an earlier store stays, so that what it signed can still be checked.
    listed = list(dict.fromkeys([*keys, *keys_in(found["value"])]))
    profile = found["value"] | {KEYS_FIELD: {"keys": listed}}
    labels = profile.get("labels", {}).get("values", [])
    if not any(label.get("val") == BOT_LABEL for label in labels):
        profile["labels"] = {
            "$type": "com.atproto.label.defs#selfLabels",
            "values": [*labels, {"val": BOT_LABEL}],
        }
    if profile == found["value"]:
        return
    async with budget.spending(WriteKind.MOVE):
        await session.put_record(PROFILE, "self", profile, swapRecord=found["cid"])
