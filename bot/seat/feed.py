"""The house's posts, from its own repo: no AppView, block or deleted post can hide one there."""

from collections.abc import AsyncIterator
from datetime import UTC, datetime
from typing import Any

import regex

from bot.atproto.addresses import POSTS
from bot.atproto.fetch import FetchError
from bot.atproto.posts import TYPED_MENTION, author_of, key_of, read_stored_post
from bot.atproto.repos import Identity, Repos, StoredRecord
from bot.model.people import Person, Platform
from bot.records.ids import make_tid
from bot.seat.journal import HousePost

_FULL_PAGE = 100
_LOOKS_BETWEEN_REREADS = 20


class Feed:
    def __init__(self, repos: Repos, house: Identity) -> None:
        self.house = house
        self._repos = repos
        self._passed = ""
        self._looks = 0

    async def latest_key(self) -> str:
        """Return a key that the house's next post will follow, whichever clock is ahead."""
        page = await anext(self._repos.pages(self.house.did, POSTS))
        return min(page[0].key if page else "", make_tid(datetime.now(UTC), 0))

    async def after(self, key: str) -> AsyncIterator[HousePost]:
        """Yield the posts after a key, oldest first, less whole pages that were yielded lately."""
        self._looks += 1
        # A post whose sending was held up lands behind later ones, in a page already passed.
        if self._looks % _LOOKS_BETWEEN_REREADS == 0:
            self._passed = ""
        cursor = max(key, self._passed)
        start: dict[str, Any] = {"cursor": cursor} if cursor else {}
        async for page in self._repos.pages(self.house.did, POSTS, reverse="true", **start):
            for post in filter(None, map(self._heard, page)):
                yield post
            if len(page) < _FULL_PAGE:
                return
            self._passed = page[-1].key

    async def newest(self, most_pages: int) -> AsyncIterator[HousePost]:
        pages = self._repos.pages(self.house.did, POSTS)
        for _ in range(most_pages):
            for post in filter(None, map(self._heard, await anext(pages, []))):
                yield post

    async def one(self, key: str) -> HousePost | None:
        return self._heard(await self._repos.record(self.house.did, POSTS, key))

    async def with_answered(self, post: HousePost) -> HousePost:
        """Add the words that a post answers. A rival's server must not hold the match up."""
        if post.parent is None or (author := author_of(post.parent.uri)) == self.house.did:
            return post
        try:
            stored = await self._repos.record(author, POSTS, key_of(post.parent.uri))
        except FetchError:
            return post
        parent = read_stored_post(author, "", stored, datetime.now(UTC))
        if parent is None or parent.ref.cid != post.parent.cid:
            return post

        def unless_house(found: regex.Match[str]) -> str:
            is_house = parent.did_or_handle(found[1]) in (self.house.did, self.house.claimed_handle)
            return " " if is_house else found[0]

        return post.model_copy(update={"answers": TYPED_MENTION.sub(unless_house, parent.text)})

    def _heard(self, stored: StoredRecord) -> HousePost | None:
        if (post := read_stored_post(self.house.did, "", stored, datetime.now(UTC))) is None:
            return None
        mentions = list(post.mentions.values())
        return HousePost(
            ref=post.ref, root=post.root, parent=post.parent, text=post.text, mentions=mentions
        )


def person(identity: Identity) -> Person:
    return Person(Platform.BLUESKY, identity.did, identity.claimed_handle or identity.did)
