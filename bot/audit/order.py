"""The `order` check: the salt came after the pledge, in public, from a player."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ValidationError

from bot.atproto.addresses import POSTS, Address
from bot.atproto.fetch import FetchError
from bot.atproto.repos import MissingError, Repos, cid_of
from bot.games.pledge import PostRef
from bot.records.claims import Claim
from bot.records.ids import is_guest
from bot.records.pledge_posts import shown_pledges

_MOST_POSTS_UP = 200
_MOST_PAGES = 10


class DisprovedError(Exception):
    """The posts show that the record is wrong. A `FetchError` leaves the question open."""


class _ReplyRefs(BaseModel):
    root: PostRef
    parent: PostRef


class _Content(BaseModel):
    text: str = ""
    embed: Any = None
    reply: _ReplyRefs | None = None


@dataclass(frozen=True, slots=True)
class _Post:
    author: str
    text: str
    root: str
    parent: PostRef | None


class OrderCheck:
    def __init__(self, repos: Repos, claim: Claim, salt_post: PostRef) -> None:
        self.pledger: str | None = None
        """The DID of whoever posted the pledge, once it has been found."""
        self._repos = repos
        self._claim = claim
        self._salt_post = salt_post

    async def check(self) -> None:
        """Return if it passes, or raise `DisprovedError` or `FetchError`."""
        claim = self._claim
        if _address(self._salt_post).repo not in claim.humans.values():
            raise DisprovedError("the salt's post is not by one of the players")
        salt = await self._post(self._salt_post)
        line, above = [salt], self._ancestors(salt)
        async for post in above:
            line.append(post)
            if pledges := set(shown_pledges(post.text)):
                if pledges != {claim.pledge}:
                    raise DisprovedError("the nearest pledge above the salt is not this one alone")
                self.pledger = post.author
                break
        else:
            raise DisprovedError("no post above the salt shows a pledge")
        if any(did != self.pledger for did in claim.bots):
            raise DisprovedError("the bot's seat belongs to someone who did not post the pledge")
        if self.pledger in claim.humans.values():
            raise MissingError("a player posted the pledge, and so knew the secret")

        for seat, did in claim.humans.items():
            first, *later = claim.own_commitments.get(seat, [""])
            # The challenger's own post is above the pledge, and usually right above it.
            while not _has(line, did, first) and (older := await anext(above, None)):
                line.append(older)
            if not _has(line, did, first) and not await self._finds(did, salt.root, first):
                what = "gave its commitment" if first else "posted"
                raise DisprovedError(f"seat {seat} never {what} in the match's thread")
            for commitment in later:
                if not await self._finds(did, salt.root, commitment):
                    raise MissingError(f"the post with a later commitment of seat {seat} is gone")

    async def _ancestors(self, post: _Post) -> AsyncIterator[_Post]:
        for _ in range(_MOST_POSTS_UP):
            if post.parent is None:
                return
            post = await self._post(post.parent)
            yield post
        raise FetchError(f"the thread goes back over {_MOST_POSTS_UP} posts")

    async def _post(self, ref: PostRef) -> _Post:
        address = _address(ref)
        try:
            stored = await self._repos.record(address.repo, POSTS, address.key or "")
        except MissingError:
            raise MissingError("a post of the thread has been deleted") from None
        if cid_of(stored.value) != ref.cid:
            raise DisprovedError(
                "a post of the thread does not have the CID that is claimed for it"
            )
        return _read(address.repo, ref.uri, stored.value)

    async def _finds(self, did: str, root: str, words: str) -> bool:
        """Look through a player's posts from the time of the match on."""
        if is_guest(did):
            return False
        pages = self._repos.pages(did, POSTS, reverse="true", cursor=self._claim.match_id)
        for _ in range(_MOST_PAGES):
            if not (page := await anext(pages, None)):
                return False
            posts = (_read(did, each.uri, each.value) for each in page)
            if _has([post for post in posts if post.root == root], did, words):
                return True
        raise FetchError("a player has too many posts to search")


def _has(posts: list[_Post], did: str, words: str) -> bool:
    return any(post.author == did and words in post.text.lower() for post in posts)


def _address(ref: PostRef) -> Address:
    address = Address.read(ref.uri)
    if address is None or address.collection != POSTS or address.key is None:
        raise DisprovedError("the salt's thread names something that is not a post")
    return address


def _read(author: str, uri: str, value: object) -> _Post:
    try:
        content = _Content.model_validate(value)
    except ValidationError:
        content = _Content()
    root, parent = (content.reply.root.uri, content.reply.parent) if content.reply else (uri, None)
    match content.embed:
        # A pledge that had to start a thread of its own quotes the challenge that it answers.
        case {"record": {"uri": str(quoted), "cid": str(cid)}} if parent is None:
            parent = PostRef(quoted, cid) if shown_pledges(content.text) else None
    return _Post(author, content.text, root, parent)
