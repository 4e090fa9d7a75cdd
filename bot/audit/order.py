"""The `order` check: the salt came after the pledge, in public, from a player."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ValidationError

from bot.atproto.addresses import POSTS, Address
from bot.atproto.fetch import FetchError
from bot.atproto.posts import ReplyRefs
from bot.atproto.repos import MissingError, Repos, cid_of
from bot.audit.moves import move_in
from bot.games.pledge import PostRef
from bot.model.commands import Accept
from bot.records.claims import Claim
from bot.records.ids import is_guest
from bot.records.pledge_posts import shown_pledges
from bot.text import audit as words

_MOST_POSTS_UP = 200
_MOST_PAGES = 10


class DisprovedError(Exception):
    """The posts show that the record is wrong. A `FetchError` leaves the question open."""


class _Content(BaseModel):
    text: str = ""
    embed: Any = None
    reply: ReplyRefs | None = None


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
            raise DisprovedError(words.SALT_BY_STRANGER)
        salt = await self._post(self._salt_post)
        line, above = [salt], self._ancestors(salt)
        async for post in above:
            line.append(post)
            if pledges := set(shown_pledges(post.text)):
                if pledges != {claim.pledge}:
                    raise DisprovedError(words.OTHER_PLEDGE)
                self.pledger = post.author
                break
        else:
            raise DisprovedError(words.NO_PLEDGE)
        if any(did != self.pledger for did in claim.bots):
            raise DisprovedError(words.BOT_NOT_PLEDGER)
        if self.pledger in claim.humans.values():
            raise MissingError(words.PLAYER_PLEDGED)
        if (start := move_in(salt.text)) is None:
            raise MissingError(words.SALT_IS_NO_MOVE)

        for seat, did in claim.humans.items():
            first, *later = claim.own_commitments.get(seat, [""])
            if isinstance(start, Accept) and salt.author == did and not _has([salt], did, first):
                raise DisprovedError(words.NEVER_COMMITTED.format(seat=seat))
            # The challenger's own post is above the pledge, and usually right above it.
            while not _has(line, did, first) and (older := await anext(above, None)):
                line.append(older)
            if not _has(line, did, first) and not await self._finds(did, salt.root, first):
                # A post that was deleted looks the same as one that was never made.
                cause = words.COMMITMENT_GONE if first else words.NO_MOVE_FOUND
                raise MissingError(cause.format(seat=seat))
            for commitment in later:
                if not await self._finds(did, salt.root, commitment):
                    raise MissingError(words.COMMITMENT_GONE.format(seat=seat))

    async def _ancestors(self, post: _Post) -> AsyncIterator[_Post]:
        for _ in range(_MOST_POSTS_UP):
            if post.parent is None:
                return
            post = await self._post(post.parent)
            yield post
        raise FetchError(words.LONG_THREAD.format(posts=_MOST_POSTS_UP))

    async def _post(self, ref: PostRef) -> _Post:
        address = _address(ref)
        try:
            stored = await self._repos.record(address.repo, POSTS, address.key or "")
        except MissingError:
            raise MissingError(words.POST_GONE) from None
        if cid_of(stored.value) != ref.cid:
            raise MissingError(words.POST_EDITED)
        return _read(address.repo, ref.uri, stored.value)

    async def _finds(self, did: str, root: str, text: str) -> bool:
        """Look through a player's posts from the time of the match on."""
        if is_guest(did):
            return False
        pages = self._repos.pages(did, POSTS, reverse="true", cursor=self._claim.match_id)
        for _ in range(_MOST_PAGES):
            if not (page := await anext(pages, None)):
                return False
            posts = (_read(did, each.uri, each.value) for each in page)
            if _has([post for post in posts if post.root == root], did, text):
                return True
        raise FetchError(words.TOO_MANY_POSTS)


def _has(posts: list[_Post], did: str, text: str) -> bool:
    theirs = (post.text for post in posts if post.author == did)
    return any(text in said.lower() and move_in(said) is not None for said in theirs)


def _address(ref: PostRef) -> Address:
    address = Address.read(ref.uri)
    if address is None or address.collection != POSTS or address.key is None:
        raise DisprovedError(words.NOT_A_POST)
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
