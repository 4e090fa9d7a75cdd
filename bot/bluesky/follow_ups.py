"""Finds answers to our posts that no notification told us of, such as a “rematch” under a result.

The AppView sends none for an author under review, or for a reply that it indexed before its parent.
"""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.atproto.addresses import POSTS
from bot.atproto.posts import Post, author_of, key_of, person_of, read_stored_post
from bot.atproto.repos import Repos
from bot.bluesky import reading
from bot.bluesky.inbox import Inbox
from bot.bluesky.session import Session
from bot.house import House
from bot.logs import get_logger
from bot.records.ids import GUEST_HANDLE, make_tid, time_of_tid

_log = get_logger(__name__)

_WATCHED_FOR = timedelta(hours=1)
_POSTS_READ = 10
# In polls.
_FIRST_LOOK, _BETWEEN_LOOKS = 5, 3
# Whom the operator has shut out must stay unheard.
_UNWANTED = ("blockedBy", "blocking", "muted")


class FollowUps:
    """Reads the repos of those whom we have lately written to, less often as they stay silent."""

    def __init__(self, house: House, session: Session, inbox: Inbox) -> None:
        self._house = house
        self._session = session
        self._inbox = inbox
        self._poll = timedelta(seconds=house.settings.bluesky.poll_seconds)
        self._looked_at: dict[str, datetime] = {}
        self._last_look: datetime | None = None

    async def due(self) -> str | None:
        """Pick whose repo to read now. The last to be written to are the likeliest to answer."""
        now = self._house.clock()
        if self._last_look and abs(now - self._last_look) < self._poll * _BETWEEN_LOOKS:
            return None
        self._last_look = now
        ours = f"at://{self._session.did}/{POSTS}/"
        named = await self._house.views.repo.last_named(ours, self._oldest_key())
        self._looked_at = {did: at for did, at in self._looked_at.items() if did in named}
        for did, uri in named.items():
            written_at = time_of_tid(key_of(uri))
            looked_at = max(written_at, self._looked_at.get(did, written_at))
            if now - looked_at >= max(self._poll * _FIRST_LOOK, looked_at - written_at):
                self._looked_at[did] = now
                return did
        return None

    async def read(self, did: str, repos: Repos) -> None:
        now = self._house.clock()
        page = await anext(repos.pages(did, POSTS, limit=_POSTS_READ))
        posts = filter(None, (read_stored_post(did, GUEST_HANDLE, each, now) for each in page))
        unseen = await self._inbox.unseen(list(filter(self._is_recent_answer, posts))[::-1])
        if not unseen or (profile := await self._session.profile(did)) is None:
            return
        if not any(map((profile.get("viewer") or {}).get, _UNWANTED)):
            _log.info("An answer was found only in its author's repo")
            await self._inbox.take([replace(post, author=person_of(profile)) for post in unseen])

    def _is_recent_answer(self, post: Post) -> bool:
        """Its author's clock may be wrong, so our own post dates it where there is one."""
        is_under_ours = post.parent and author_of(post.parent.uri) == self._session.did
        dated = post.parent if post.parent and is_under_ours else post.ref
        return reading.is_addressed(post, self._session) and key_of(dated.uri) >= self._oldest_key()

    def _oldest_key(self) -> str:
        return make_tid(self._house.clock() - _WATCHED_FOR, 0)
