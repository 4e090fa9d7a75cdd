"""Lists notifications, and takes each post that is meant for the bot to the house, once."""

import asyncio
from collections import Counter, defaultdict
from contextlib import nullcontext
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from weakref import WeakValueDictionary

from pydantic import BaseModel

from bot.atproto.account_problems import TroubleError
from bot.atproto.posts import Post, read_post
from bot.atproto.session import RateLimitedError, XrpcError
from bot.bluesky import reading, seats, threads
from bot.bluesky.overhearing import part_for_us
from bot.bluesky.session import Session
from bot.bluesky.threads import ThreadPosition
from bot.errors import UnusableError
from bot.house import House
from bot.logs import get_logger
from bot.model.commands import Accept, MatchCommand, Play
from bot.model.match import Phase
from bot.model.outbox import RetryLaterError, backoff
from bot.model.people import POSTS_KEPT, Origin, Place, Platform
from bot.model.talk import Audience, Reply, Talk
from bot.model.tournaments import CheckIn
from bot.model.war import FlipCards
from bot.records.ids import timestamp

_log = get_logger(__name__)

# For clocks that are behind, and for posts that reach the AppView late.
_OVERLAP = timedelta(minutes=5)
_MOST_PAGES = 100
_PAGES_AT_FIRST_START = 5
_THREADS_AT_ONCE = 32
_MOST_TRIES = 8
_PAGE = 100
_REASONS = ["mention", "reply"]
_TICK = timedelta(milliseconds=1)


class _Bookmark(BaseModel):
    read_through: datetime


@dataclass(slots=True)
class _Unhandled:
    """A post that has been heard, and is being handled or waits for another try."""

    post: Post
    heard_at: datetime
    failures: int = 0
    retry_at: float | None = None
    """By the monotonic clock. None while it is being handled."""


class Inbox:
    """Keeps order within a thread, and lets no thread or failing post hold up another."""

    def __init__(self, house: House, session: Session) -> None:
        self._house = house
        self._session = session
        self._memory = house.memory(Platform.BLUESKY)
        self._unhandled: dict[str, _Unhandled] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._slots = asyncio.Semaphore(_THREADS_AT_ONCE)
        self._pairing = asyncio.Lock()
        self._thorough_at: datetime | None = None

    async def poll(self) -> None:
        """Read the notifications, and start on the new ones. `idle` waits for them."""
        began = self._house.clock()
        key = f"bookmark {self._session.did}"
        bookmark = await self._memory.get(key, _Bookmark)
        is_thorough = self._thorough_at is None or abs(began - self._thorough_at) > _OVERLAP / 10
        if bookmark:
            # Paging through the whole overlap at every poll would let one flood slow them all.
            since = bookmark.read_through - _OVERLAP if is_thorough else self._thorough_at
            back_to = min(since or began, began)
            posts = await list_posts(self._session, back_to, _MOST_PAGES)
        else:
            posts = await list_posts(self._session, None, _PAGES_AT_FIRST_START)
            await self._pass_over([post for post in posts if post.at < began - _OVERLAP])
        now = self._house.monotonic()
        due = [e.post for e in self._unhandled.values() if e.retry_at and e.retry_at <= now]
        fresh = [post for post in await self.unseen(posts) if post.ref.uri not in self._unhandled]
        self._start(due + await self._within_limits(fresh))
        if is_thorough:
            # A restart must find again whatever has yet to be handled.
            through = min([began, *(each.heard_at for each in self._unhandled.values())])
            await self._memory.save({key: _Bookmark(read_through=through)})
            self._thorough_at = began

    async def take(self, posts: list[Post]) -> bool:
        """Handle the new ones now, and say whether none has had to be left for later."""
        unseen = await self.unseen(posts)
        admitted = await self._within_limits(unseen)
        if tasks := self._start(admitted):
            await asyncio.wait(tasks)
        left = await self.unseen([post for post in unseen if post not in admitted])
        return not left and not any(post.ref.uri in self._unhandled for post in admitted)

    async def unseen(self, posts: list[Post]) -> list[Post]:
        too_old = self._house.clock() - POSTS_KEPT
        posts = [
            post for post in posts if post.author.key != self._session.did and post.at > too_old
        ]
        events = self._house.views.events
        unseen = await events.unseen(Platform.BLUESKY, [post.ref.uri for post in posts])
        return [post for post in posts if post.ref.uri in unseen]

    def tried_through(self, polled_at: datetime) -> datetime:
        """Return the time up to which every post has had its first try."""
        untried = (e.heard_at for e in self._unhandled.values() if not (e.failures or e.retry_at))
        return min([polled_at, *untried])

    async def idle(self) -> None:
        while self._tasks:
            await asyncio.wait(self._tasks)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await self.idle()

    def _start(self, posts: list[Post]) -> list[asyncio.Task[None]]:
        by_thread: defaultdict[str, list[_Unhandled]] = defaultdict(list)
        for post in posts:
            entry = self._unhandled.setdefault(post.ref.uri, _Unhandled(post, self._house.clock()))
            entry.retry_at = None
            by_thread[post.root.uri].append(entry)
        written = Counter(post.author.key for post in posts)
        quietest_first = sorted(by_thread, key=lambda r: written[by_thread[r][0].post.author.key])
        tasks = [asyncio.create_task(self._in_order(r, by_thread[r])) for r in quietest_first]
        for task in tasks:
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        return tasks

    async def _in_order(self, root: str, entries: list[_Unhandled]) -> None:
        async with self._locks.setdefault(root, asyncio.Lock()), self._slots:
            for entry in entries:
                if entry.post.ref.uri in self._unhandled:
                    await self._try(entry)

    async def _try(self, entry: _Unhandled) -> None:
        post, wait = entry.post, 1.0
        try:
            if not self._must_wait_its_turn(entry):
                if entry.failures >= _MOST_TRIES and not await self._is_playing(post):
                    _log.warning("A post that kept failing was passed over", post=post.ref.uri)
                    await self._pass_over([post])
                else:
                    await self._submit(post, is_last_try=entry.failures >= _MOST_TRIES - 1)
                del self._unhandled[post.ref.uri]
                return
        except (UnusableError, TroubleError, RateLimitedError):
            # A full disk, or the state of our own account, is no fault of this post's.
            wait = 5
        except Exception as error:
            if isinstance(error, RetryLaterError):
                _log.warning("A post must wait", post=post.ref.uri, cause=str(error))
            else:
                _log.exception("A post could not be handled", post=post.ref.uri)
            wait = backoff(entry.failures)
            entry.failures += 1
        entry.retry_at = self._house.monotonic() + wait

    def _must_wait_its_turn(self, entry: _Unhandled) -> bool:
        """One person's posts in a thread are played in the order that they were made."""
        post = entry.post
        theirs = (
            each
            for each in self._unhandled.values()
            if each.post.author.key == post.author.key and each.post.root.uri == post.root.uri
        )
        return next(theirs) is not entry

    async def _within_limits(self, posts: list[Post]) -> list[Post]:
        """Past someone's limit, a post that may be a move is left for later, and others ignored."""
        gate, session = self._house.rate_limiters[Platform.BLUESKY], self._session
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
        live = await self._house.views.matches.live_at(await self._place_of(post, is_move=True))
        return any(match.is_waiting_for(post.author) for match in live)

    async def _submit(self, post: Post, is_last_try: bool) -> None:
        session = self._session
        talk = reading.said(post, session)
        if post.parent:
            topic = await self._house.views.conversations.topic_of(post.parent.uri)
            talk = replace(talk, topic=topic)
        place = await self._place_of(post, is_move=talk.may_mean(MatchCommand, Reply))
        if talk.audience is Audience.OTHERS:
            heard, talk = talk, await part_for_us(self._house, session, post, talk, place)
            if not talk.readings:
                # Read again on a later turn, a move's words would be played out of their moment.
                if heard.may_mean(Play):
                    await self._pass_over([post])
                return
        pledge = None
        try:
            if await self._may_salt(post, talk, place):
                pledge = await threads.pledge_above(session, post)
        except RetryLaterError:
            # Then the house shows its pledge again, and a reply to that needs no thread read.
            if not is_last_try:
                raise
        origin = Origin(
            post.ref.uri,
            post.author,
            place,
            post.ref,
            post.root,
            pledge,
            is_from_repo=post.is_from_repo,
        )
        talk = await reading.with_people(talk, session)
        # Of two who ask at once, the second must find the seat that the first has opened.
        async with self._pairing if seats.seeks_a_seat(talk) else nullcontext():
            try:
                origin = await seats.with_seats(self._house, session, origin, talk)
            except (RetryLaterError, XrpcError) as error:
                # Then nobody is paired, and a reply to a seat's own pledge still takes it.
                if isinstance(error, RetryLaterError) and not is_last_try:
                    raise
            await self._house.handle(origin, talk)

    async def _place_of(self, post: Post, *, is_move: bool) -> Place:
        """A move in a thread that its match has left belongs to the match's new one."""
        tables, place = self._house.views, Place(Platform.BLUESKY, post.root.uri)
        if not is_move:
            return place
        here = await tables.matches.live_at(place)
        if any(each.seat_of(post.author) or each.phase is Phase.CHALLENGE for each in here):
            return place
        for match in await tables.matches.live_naming(post.author):
            position = await self._memory.get(match.id, ThreadPosition)
            if position and place.channel in (position.root.uri, *position.former_roots):
                return match.place
        return place

    async def _may_salt(self, post: Post, talk: Talk, place: Place) -> bool:
        """Finding the pledge above a post costs a request, so it is done only where it matters."""
        tables = self._house.views
        if talk.may_mean(FlipCards, Reply) and (account := await tables.accounts.find(post.author)):
            state = await tables.war_states.get(account.id)
            if state and state.game and state.game.decks is None:
                return True
        may_start = talk.may_mean(MatchCommand, Reply, CheckIn) or seats.seeks_a_seat(talk)
        live = await tables.matches.live_at(place) if may_start else []
        return any(match.phase.is_pending or isinstance(talk.plain, Accept) for match in live)

    async def _pass_over(self, posts: list[Post]) -> None:
        await self._house.reports.heard(Platform.BLUESKY, [post.ref.uri for post in posts])


async def list_posts(session: Session, back_to: datetime | None, most_pages: int) -> list[Post]:
    """Return at least a page of posts, and all since `back_to`, oldest first by authors' clocks."""
    found: dict[str, Post] = {}
    cursor: str | None = None
    for _ in range(most_pages):
        page = await session.query(
            "app.bsky.notification.listNotifications",
            limit=_PAGE,
            reasons=_REASONS,
            # Left out, an old setting of the account's would hide everyone whom it does not follow.
            priority=False,
            cursor=cursor,
        )
        posts = list(filter(None, map(read_post, page["notifications"])))
        before = len(found)
        found |= {post.ref.uri: post for post in posts}
        if not page.get("cursor") or (posts and back_to and posts[-1].at < back_to):
            break
        # The server's cursor skips posts that tie with a page's last, so step back over them.
        is_full = len(page["notifications"]) >= _PAGE
        cursor = (
            timestamp(posts[-1].at + _TICK) if is_full and len(found) > before else page["cursor"]
        )
    # Listed newest first, so turning the result round also puts ties in their order.
    return sorted(found.values(), key=lambda post: post.at, reverse=True)[::-1]
