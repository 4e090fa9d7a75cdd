"""Takes each post that is meant for the bot to the house, once."""

import asyncio
from collections import Counter, defaultdict
from datetime import datetime, timedelta

from pydantic import BaseModel

from bot.bluesky import reading, threads
from bot.bluesky.notifications import list_posts
from bot.bluesky.posts import Post
from bot.bluesky.session import Session
from bot.bluesky.threads import Perch
from bot.errors import UnusableError
from bot.house.house import POSTS_KEPT, House
from bot.logs import get_logger
from bot.model.commands import Accept, Command, MatchCommand
from bot.model.notices import RetryLaterError
from bot.model.people import Origin, Place, Platform
from bot.model.war import FlipCards

_log = get_logger(__name__)

# For clocks that are behind, and for posts that reach the AppView late.
_OVERLAP = timedelta(minutes=5)
_MOST_PAGES = 100
_PAGES_AT_FIRST_START = 5
_THREADS_AT_ONCE = 8
_TRIES_AFTER_A_BUG = 3


class _Bookmark(BaseModel):
    read_through: datetime


class Inbox:
    def __init__(self, house: House, session: Session) -> None:
        self._house = house
        self._session = session
        self._failures: Counter[str] = Counter()

    async def poll(self) -> None:
        store, began = self._house.store, self._house.clock()
        key = f"bookmark {self._session.did}"
        bookmark = await store.read.memos.get(Platform.BLUESKY, key, _Bookmark)
        is_thorough = bookmark is None or began - bookmark.read_through > _OVERLAP / 10
        if bookmark:
            # Paging through the whole overlap at every poll would let one flood slow them all.
            overlap = _OVERLAP if is_thorough else timedelta()
            posts = await list_posts(self._session, bookmark.read_through - overlap, _MOST_PAGES)
        else:
            posts = await list_posts(self._session, None, _PAGES_AT_FIRST_START)
            await self._pass_over([post for post in posts if post.at < began - _OVERLAP])
        await self.take(posts)
        if is_thorough:
            async with store.transaction() as tables:
                await tables.memos.put(Platform.BLUESKY, key, _Bookmark(read_through=began))

    async def reread(self, match_id: str) -> None:
        """Read a match's thread itself, for posts of which no notification told us."""
        perch = await self._house.store.read.memos.get(Platform.BLUESKY, match_id, Perch)
        if perch:
            # From each, because a deleted post cuts off all that is below it.
            starts = [perch.root.uri, perch.challenge_uri, perch.last.uri]
            posts = await threads.posts_under(self._session, list(filter(None, starts)))
            await self.take(sorted(posts, key=lambda post: post.at))

    async def take(self, posts: list[Post]) -> None:
        """Handle the new ones: in order within a thread, and no thread waiting on another."""
        too_old = self._house.clock() - POSTS_KEPT
        posts = [
            post for post in posts if post.author.key != self._session.did and post.at > too_old
        ]
        events = self._house.store.read.events
        unseen = await events.unseen(Platform.BLUESKY, [post.ref.uri for post in posts])
        posts = await self._within_limits([post for post in posts if post.ref.uri in unseen])
        by_thread: defaultdict[str, list[Post]] = defaultdict(list)
        for post in posts:
            by_thread[post.root.uri].append(post)
        written = Counter(post.author.key for post in posts)
        quietest_first = sorted(by_thread.values(), key=lambda each: written[each[0].author.key])
        slots = asyncio.Semaphore(_THREADS_AT_ONCE)

        async def in_order(thread: list[Post]) -> None:
            async with slots:
                for post in thread:
                    await self._take_one(post)

        results = await asyncio.gather(*map(in_order, quietest_first), return_exceptions=True)
        for error in filter(None, results):
            raise error

    async def _within_limits(self, posts: list[Post]) -> list[Post]:
        """Past someone's limit, a post that may be a move is left for later, and others ignored."""
        gate, session = self._house.floodgates[Platform.BLUESKY], self._session
        admitted, ignored = [], []
        for post in posts:
            # Talk in a watched thread is read again and again, and must cost its author nothing.
            if not reading.is_addressed(post, session) or gate.admits(post.author.key):
                admitted.append(post)
            elif not await self._is_playing(post):
                ignored.append(post)
        if ignored:
            _log.warning("Posts past their author's limit were ignored", count=len(ignored))
            await self._pass_over(ignored)
        return admitted

    async def _is_playing(self, post: Post) -> bool:
        place = Place(Platform.BLUESKY, post.root.uri)
        live = await self._house.store.read.matches.live_at(place)
        return any(match.is_waiting_for(post.author) for match in live)

    async def _take_one(self, post: Post) -> None:
        try:
            await self._submit(post)
        except (RetryLaterError, UnusableError):
            raise
        except Exception:
            _log.exception("A post could not be handled", post=post.ref.uri)
            self._failures[post.ref.uri] += 1
            if self._failures[post.ref.uri] >= _TRIES_AFTER_A_BUG:
                await self._pass_over([post])

    async def _submit(self, post: Post) -> None:
        session = self._session
        place = Place(Platform.BLUESKY, post.root.uri)
        command = reading.said(post, session)
        if not reading.is_addressed(post, session) and not await self._is_answer(
            post, command, place
        ):
            return
        may_salt = await self._may_salt(post, command, place)
        pledge = await threads.pledge_above(session, post) if may_salt else None
        origin = Origin(post.ref.uri, post.author, place, post.ref, post.root, pledge)
        await self._house.handle(origin, await reading.with_people(command, session))

    async def _may_salt(self, post: Post, command: Command, place: Place) -> bool:
        """Finding the pledge above a post costs a request, so it is done only where it matters."""
        tables = self._house.store.read
        if isinstance(command, FlipCards):
            account = await tables.accounts.find(post.author)
            state = await tables.war_states.get(account.id) if account else None
            return bool(state and state.game and state.game.decks is None)
        live = await tables.matches.live_at(place) if isinstance(command, MatchCommand) else []
        return any(match.phase.is_pending or isinstance(command, Accept) for match in live)

    async def _is_answer(self, post: Post, command: Command, place: Place) -> bool:
        if not isinstance(command, MatchCommand):
            return False
        tables = self._house.store.read
        for match in await tables.matches.live_at(place):
            perch = await tables.memos.get(Platform.BLUESKY, match.id, Perch)
            if perch and reading.answers_challenge(post, command, match, perch.challenge_uri):
                return True
        return False

    async def _pass_over(self, posts: list[Post]) -> None:
        forget_at = self._house.clock() + POSTS_KEPT
        async with self._house.store.transaction() as tables:
            for post in posts:
                await tables.events.claim(Platform.BLUESKY, post.ref.uri, forget_at)
