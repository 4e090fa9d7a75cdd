"""Writes to the bot's repo, each exactly once however often it is tried."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import asdict, dataclass, field
from datetime import datetime
from typing import Any
from urllib.parse import urlencode

from pydantic import BaseModel

from bot.atproto.addresses import LIKES, POSTS
from bot.atproto.richtext import RichText
from bot.atproto.session import XrpcError
from bot.bluesky.cards import if_drawn_in_time
from bot.bluesky.session import Session
from bot.games.pledge import PostRef
from bot.house import DELETE_POINTS, House, OverBudgetError, WriteKind
from bot.model.outbox import OutboxEntry, RetryLaterError, UndeliverableError
from bot.model.people import Platform
from bot.model.ports import Workers
from bot.model.repo_tasks import ABOUT
from bot.pictures.byline import with_handle
from bot.pictures.frame import Picture
from bot.records.ids import GUEST_HANDLE, make_tid, timestamp


@dataclass(frozen=True, slots=True)
class Composed:
    """A post that is worded and placed, and has no key yet."""

    words: RichText
    names: Collection[str] = ()
    """Whom the post names, and what it is `ABOUT`, for when someone asks to be forgotten."""
    reply: tuple[PostRef, PostRef] | None = None
    """The root and the parent."""
    picture: Picture | None = None
    quote: PostRef | None = None
    covers: list[int] = field(default_factory=list)
    """Other entries that this post speaks for."""


class Draft(BaseModel):
    """A post's key and its whole record. Putting it a second time changes nothing."""

    key: str
    record: dict[str, Any]
    names: list[str]
    covers: list[int]

    @property
    def root(self) -> PostRef | None:
        return PostRef(**self.record["reply"]["root"]) if "reply" in self.record else None


class Poster:
    def __init__(self, house: House, session: Session, workers: Workers) -> None:
        self._house = house
        self._workers = workers
        self._session = session
        self._budget = house.budget

    def uri(self, collection: str, key: str) -> str:
        return f"at://{self._session.did}/{collection}/{key}"

    def record_url(self, collection: str, key: str) -> str:
        """Return where anyone can read one of our records."""
        query = urlencode(
            {"repo": self._session.did, "collection": collection, "rkey": key}, safe=":"
        )
        return f"{self._session.pds}/xrpc/com.atproto.repo.getRecord?{query}"

    def post_uri(self, draft: Draft) -> str:
        return self.uri(POSTS, draft.key)

    async def post(
        self, entry: OutboxEntry, priority: WriteKind, compose: Callable[[], Awaitable[Composed]]
    ) -> tuple[PostRef, Draft]:
        draft = await self.prepare(entry, priority, compose)
        return await self.send(entry, priority, draft), draft

    async def prepare(
        self, entry: OutboxEntry, priority: WriteKind, compose: Callable[[], Awaitable[Composed]]
    ) -> Draft:
        if entry.draft:
            return Draft.model_validate_json(entry.draft)
        if not await self._budget.allows(priority):
            raise OverBudgetError
        return await self._draft(entry, await compose())

    async def send(self, entry: OutboxEntry, priority: WriteKind, draft: Draft) -> PostRef:
        try:
            return await self.put_record(draft.key, draft.record, priority, draft.names)
        except XrpcError as refusal:
            if refusal.name != "BlobNotFound":
                raise
            # The PDS throws away a picture that no post has claimed for a while.
            await self._house.reports.drafted(entry, None)
            raise RetryLaterError("the picture must be uploaded again") from None

    async def like(
        self, entry: OutboxEntry, priority: WriteKind, post: PostRef, names: Collection[str]
    ) -> None:
        if entry.draft:
            draft = Draft.model_validate_json(entry.draft)
        else:
            if not await self._budget.allows(priority):
                raise OverBudgetError
            now = self._house.clock()
            record = {"$type": LIKES, "subject": asdict(post), "createdAt": timestamp(now)}
            draft = await self._keep(entry, now, record, names, [])
        await self.send(entry, priority, draft)

    async def retract(self, uri: str) -> None:
        repo, collection, key = uri.removeprefix("at://").split("/")
        if repo == self._session.did:
            async with self._budget.spending(WriteKind.TALK, DELETE_POINTS):
                await self._session.write(
                    "com.atproto.repo.deleteRecord", collection=collection, rkey=key
                )

    async def _draft(self, entry: OutboxEntry, composed: Composed) -> Draft:
        now = self._house.clock()
        record: dict[str, Any] = {
            "$type": POSTS,
            "text": composed.words.text,
            "langs": ["en"],
            "createdAt": timestamp(now),
        }
        if composed.words.facets:
            record["facets"] = composed.words.facets
        if composed.reply:
            root, parent = map(asdict, composed.reply)
            record["reply"] = {"root": root, "parent": parent}
        if composed.quote:
            record["embed"] = {"$type": "app.bsky.embed.record", "record": asdict(composed.quote)}
        elif (picture := await self._signed(composed.picture)) and await self._budget.take_blob():
            record["embed"] = await self._embed(picture)
        return await self._keep(entry, now, record, composed.names, composed.covers)

    async def _keep(
        self,
        entry: OutboxEntry,
        now: datetime,
        record: dict[str, Any],
        names: Collection[str],
        covers: list[int],
    ) -> Draft:
        # The entry's number tells apart posts that are drafted in one instant.
        key = make_tid(now, entry.id)
        draft = Draft(key=key, record=record, names=sorted(names), covers=covers)
        stored, uri = draft.model_dump_json(), self.uri(record["$type"], key)
        if not await self._house.reports.drafted(entry, stored, uri, draft.names):
            raise UndeliverableError("it was withdrawn")
        return draft

    async def _signed(self, picture: Picture | None) -> Picture | None:
        if picture is None or (handle := self._session.handle) == GUEST_HANDLE:
            return picture
        return await if_drawn_in_time(self._workers.run(with_handle, picture, handle))

    async def _embed(self, picture: Picture) -> dict[str, Any]:
        width, height = picture.size
        image = {
            "image": await self._session.upload(picture.png),
            "alt": picture.alt,
            "aspectRatio": {"width": width, "height": height},
        }
        return {"$type": "app.bsky.embed.images", "images": [image]}

    async def put_record(
        self, key: str, record: dict[str, Any], priority: WriteKind, names: Collection[str] = ()
    ) -> PostRef:
        uri = self.uri(record["$type"], key)
        if await self._names_the_forgotten(uri, names):
            raise UndeliverableError("it names someone who asked to be forgotten")
        async with self._budget.spending(priority):
            written = await self._session.put_record(record["$type"], key, record)
        # They asked while it was on its way, so their retraction may have come too early.
        if await self._names_the_forgotten(uri, names):
            await self._house.reports.withdrawn(uri)
            raise UndeliverableError("it names someone who asked to be forgotten")
        return PostRef(uri, written["cid"])

    async def _names_the_forgotten(self, uri: str, names: Collection[str]) -> bool:
        uids = [name for name in names if not name.startswith(ABOUT)]
        return not all([await self._house.views.repo.is_noted(uri, uid) for uid in uids])


class Composer:
    """Words and places one kind of post, for the `Poster` to write."""

    def __init__(self, house: House, session: Session, poster: Poster, workers: Workers) -> None:
        self._house = house
        self._session = session
        self._memory = house.memory(Platform.BLUESKY)
        self._poster = poster
        self._workers = workers
