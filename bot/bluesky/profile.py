"""The bot's profile record, which the running bot, its operator and `daisychain profile` share."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from datetime import UTC, datetime, timedelta
from enum import Enum, auto
from typing import Any, TypeAlias
from zlib import crc32

from bot.atproto.addresses import POSTS
from bot.atproto.posts import BOT_LABEL, author_of, key_of
from bot.atproto.repos import blob_cid
from bot.atproto.session import BaseSession, XrpcError
from bot.audit.house_keys import KEYS_FIELD, PROFILE, keys_in
from bot.house import Budget, WriteKind
from bot.model.outbox import RetryLaterError
from bot.model.people import HOUSE_NAME
from bot.pictures.avatar import draw_avatar
from bot.records.ids import make_tid, timestamp
from bot.text.bluesky import profile as words

_Record: TypeAlias = dict[str, Any]

FIELDS = {"name": "displayName", "avatar": "avatar", "bio": "description", "pin": "pinnedPost"}
_MOST_TRIES = 4
# A pinned post's key comes from its words, so that a repeat finds it. The keys lie in a time
# before Bluesky, which tells them from those of the operator's posts.
_PINS_FROM, _PINS_UNTIL = datetime(2020, 1, 1, tzinfo=UTC), datetime(2020, 1, 2, tzinfo=UTC)


class State(Enum):
    """How one part of the profile was found."""

    DUE = auto()
    """Missing, ours and out of date, or to be replaced."""
    CURRENT = auto()
    OPERATORS = auto()


async def publish_keys(session: BaseSession, budget: Budget, keys: Sequence[str]) -> None:
    async def add_keys(profile: _Record) -> _Record:
        # A key of an earlier store stays, so that what it signed can still be checked.
        return {KEYS_FIELD: {"keys": list(dict.fromkeys([*keys, *keys_in(profile)]))}}

    await _edit(session, add_keys, lambda: budget.spending(WriteKind.MOVE))


async def missing_parts(session: BaseSession) -> list[str]:
    profile = await _own(session, PROFILE, "self") or {"value": {}}
    return [part for part in ("avatar", "bio", "pin") if not profile["value"].get(FIELDS[part])]


class ProfileEditor:
    """Fills in the profile. It needs no store, so it works beside the running bot."""

    def __init__(
        self, session: BaseSession, has_daily_game: bool, replaced: Collection[str] = ()
    ) -> None:
        self._session = session
        self._replaced = replaced
        self._avatar = draw_avatar()
        self._bio = words.bio(has_daily_game)
        self._pin = words.how_to_play(has_daily_game)
        self._pin_key = make_tid(
            _PINS_FROM + timedelta(microseconds=crc32(self._pin.text.encode())), 0
        )

    async def preview(self) -> dict[str, State]:
        found = await _own(self._session, PROFILE, "self")
        return await self._states(found["value"] if found else {})

    async def apply(self, now: datetime) -> dict[str, State]:
        states: dict[str, State] = {}

        async def fill(profile: _Record) -> _Record:
            states.update(await self._states(profile))
            due = (part for part, state in states.items() if state is State.DUE)
            return {FIELDS[part]: await self._value(part, now) for part in due}

        before = await _edit(self._session, fill)
        old_pin = _pinned_uri(before)
        if self._is_ours(old_pin) and (key := key_of(old_pin)) != self._pin_key:
            await self._session.write("com.atproto.repo.deleteRecord", collection=POSTS, rkey=key)
        return states

    async def _states(self, profile: _Record) -> dict[str, State]:
        name, avatar, bio = (profile.get(FIELDS[part]) for part in ("name", "avatar", "bio"))
        pin = _pinned_uri(profile)
        if author_of(pin) == self._session.did and not await _own(
            self._session, POSTS, key_of(pin)
        ):
            pin = ""
        # For each part: whether it is what we would write, and whether it is ours to change.
        found = {
            "name": (name == HOUSE_NAME, not name),
            "avatar": (self._is_our_avatar(avatar), not avatar),
            "bio": (bio == self._bio, not bio or bio in map(words.bio, (True, False))),
            "pin": (key_of(pin) == self._pin_key, not pin or self._is_ours(pin)),
        }
        states = dict.fromkeys(found, State.OPERATORS)
        for part, (is_current, is_free) in found.items():
            if is_current or is_free or part in self._replaced:
                states[part] = State.CURRENT if is_current else State.DUE
        return states

    def _is_our_avatar(self, blob: object) -> bool:
        match blob:
            case {"ref": {"$link": link}}:
                return bool(link == blob_cid(self._avatar))
        return False

    def _is_ours(self, uri: str) -> bool:
        is_dated_so = make_tid(_PINS_FROM, 0) <= key_of(uri) < make_tid(_PINS_UNTIL, 0)
        return author_of(uri) == self._session.did and is_dated_so

    async def _value(self, part: str, now: datetime) -> object:
        if part == "avatar":
            return await self._session.upload(self._avatar)
        if part == "pin":
            post = {"$type": POSTS, "text": self._pin.text, "langs": ["en"]}
            written = await _own(self._session, POSTS, self._pin_key) or (
                await self._session.put_record(
                    POSTS, self._pin_key, post | {"createdAt": timestamp(now)}
                )
            )
            return {"uri": written["uri"], "cid": written["cid"]}
        return self._bio if part == "bio" else HOUSE_NAME


async def _edit(
    session: BaseSession,
    changes: Callable[[_Record], Awaitable[_Record]],
    paying: Callable[[], AbstractAsyncContextManager[None]] = nullcontext,
) -> _Record:
    """Change some fields, add the bot label, and keep the rest. Return the record as it was.

    If someone else writes between our reading and our writing, it begins again from theirs.
    """
    for _ in range(_MOST_TRIES):
        found = await _own(session, PROFILE, "self") or {"value": {"$type": PROFILE}, "cid": None}
        before: _Record = found["value"]
        profile = before | await changes(before)
        labels = profile.get("labels", {}).get("values", [])
        if not any(label.get("val") == BOT_LABEL for label in labels):
            profile["labels"] = {
                "$type": "com.atproto.label.defs#selfLabels",
                "values": [*labels, {"val": BOT_LABEL}],
            }
        try:
            if profile != before:
                async with paying():
                    await session.put_record(PROFILE, "self", profile, swapRecord=found["cid"])
            return before
        except XrpcError as refusal:
            if refusal.name != "InvalidSwap":
                raise
    raise RetryLaterError("someone else keeps changing the profile")


async def _own(session: BaseSession, collection: str, key: str) -> _Record | None:
    try:
        return dict(
            await session.query(
                "com.atproto.repo.getRecord", repo=session.did, collection=collection, rkey=key
            )
        )
    except XrpcError as refusal:
        if refusal.name != "RecordNotFound":
            raise
        return None


def _pinned_uri(profile: _Record) -> str:
    match profile:
        case {"pinnedPost": {"uri": str(uri)}}:
            return uri
    return ""
