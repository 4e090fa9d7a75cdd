"""Looks for what no notification told us: a hidden move, or a gate that shuts a player out."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from bot.atproto.addresses import POSTS
from bot.atproto.fetch import Fetcher, FetchError
from bot.atproto.posts import Post, author_of, key_of, read_stored_post
from bot.atproto.repos import Repos, StoredRecord
from bot.atproto.session import XrpcError
from bot.bluesky import reading, threads
from bot.bluesky.follow_ups import FollowUps
from bot.bluesky.inbox import Inbox
from bot.bluesky.session import Session
from bot.bluesky.threads import ThreadPosition
from bot.errors import StoreFailedError
from bot.house import BoardState, House, allowances
from bot.logs import get_logger
from bot.model.deadlines import DeadlineKind
from bot.model.match import Match, Phase
from bot.model.outbox import OutboxEntry, RetryLaterError
from bot.model.outcomes import BoardCheck
from bot.model.people import Person, Place, Platform
from bot.model.ports import PlatformAdapter
from bot.records.ids import GUEST_HANDLE

_log = get_logger(__name__)

_POSTS_AT_A_GLANCE, _FULL_PAGE, _MOST_PAGES = 10, 100, 10
# The characters of a TID that give its time.
_TIME = slice(11)
_IDENTITIES_KEPT_SECONDS = 3600
THREADS_PER_SWEEP = 2
_HIDDEN_PER_SWEEP = 3
# In polls. An answer to a challenge often notifies nobody, whereas a move nearly always does.
_SOONEST = {Phase.CHALLENGE: 1}
_SOONEST_OTHERWISE = 10
_SIGN_UP = "tournament "
_LATEST = timedelta(minutes=5)
_SHARE_OF_IDLE_TIME = 0.1


class Rereader:
    """Reads live matches' threads and their players' repos."""

    def __init__(
        self, house: House, adapter: PlatformAdapter, session: Session, inbox: Inbox
    ) -> None:
        self._house = house
        self._adapter = adapter
        self._session = session
        self._inbox = inbox
        self._memory = house.memory(Platform.BLUESKY)
        self._schedule = RereadSchedule(timedelta(seconds=house.settings.bluesky.poll_seconds))
        self._follow_ups = FollowUps(house, session, inbox)
        self._fetcher = Fetcher(house.settings.allow_private_hosts)
        self._forget_identities()
        self._reading: dict[str, asyncio.Task[None]] = {}

    async def sweep(self) -> None:
        """Start on the matches that are due for a look. `idle` waits for them."""
        if self._house.monotonic() - self._repos_made_at > _IDENTITIES_KEPT_SECONDS:
            self._forget_identities()
        live = await self._house.views.matches.live_on(Platform.BLUESKY)
        events = await self._house.views.tournaments.live_in(Place(Platform.BLUESKY, "").league)
        # An "I'm in!" under the organiser's own post notifies only the organiser.
        live += [
            (f"{_SIGN_UP}{each.id}", len(each.entrants), Phase.READY)
            for each in events
            if each.stage.is_open
        ]
        due, hidden = self._schedule.due(live, self._house.clock())
        for match_id in {*due, *hidden}:
            self._start(match_id, partial(self._glance, match_id, reads_thread=match_id in due))
        if did := await self._follow_ups.due():
            self._start(did, partial(self._follow_ups.read, did, self._repos))

    async def check(self, entry: OutboxEntry, check: BoardCheck) -> None:
        """Play any move that is there before a clock runs out. If we cannot tell, it waits."""
        match, position = await self._locate(check.match_id)
        if match is None or match.move != check.move:
            return
        doubt: Exception | None = None
        if position:
            # The repo first, since a gate must not move the match from under a move already made.
            try:
                await self._read_repos(match, position, _FULL_PAGE)
            except (FetchError, RetryLaterError) as error:
                self._forget_identities()
                doubt = error
            try:
                is_shown = await self._read_thread(match, position, is_thorough=True)
            except (RetryLaterError, XrpcError) as error:
                doubt, is_shown = doubt or error, True
            if not is_shown:
                await self._house.reports.board_fault(entry.id, check, BoardState.MISSING)
        if doubt and await self._may_wait(entry, match):
            raise RetryLaterError(f"a move may be unread: {doubt}")
        await self._house.reports.board_shown(entry.id)

    async def idle(self) -> None:
        while self._reading:
            await asyncio.wait(list(self._reading.values()))

    async def close(self) -> None:
        for task in self._reading.values():
            task.cancel()
        await self.idle()
        await self._fetcher.close()

    async def _may_wait(self, entry: OutboxEntry, match: Match) -> bool:
        """A forfeit waits for up to one more allowance. A reminder costs nothing, so it goes."""
        waiting = await self._house.views.deadlines.waiting_for(entry.id)
        if not any(
            each.alarm is DeadlineKind.EXPIRY and not left for each, left in waiting.items()
        ):
            return False
        uptime = self._adapter.uptime()
        allowed = allowances(match, self._adapter)[DeadlineKind.EXPIRY]
        since = max(entry.queued_at, uptime.since) if uptime else self._house.clock()
        return self._house.clock() - since < timedelta(seconds=allowed)

    def _start(self, subject: str, read: Callable[[], Awaitable[None]]) -> None:
        if subject not in self._reading:
            task = self._reading[subject] = asyncio.create_task(_try(read))
            task.add_done_callback(lambda _: self._reading.pop(subject))

    async def _glance(self, match_id: str, reads_thread: bool) -> None:
        if match_id.startswith(_SIGN_UP):
            await self._read_sign_ups(match_id)
            return
        match, position = await self._locate(match_id)
        if match is None or position is None:
            return
        if reads_thread:
            with suppress(RetryLaterError, XrpcError):
                await self._read_thread(match, position, is_thorough=False)
        await self._read_repos(match, position, _POSTS_AT_A_GLANCE, hidden_only=not reads_thread)

    async def _read_sign_ups(self, thread: str) -> None:
        position = await self._memory.get(thread, ThreadPosition)
        if position and position.challenge_uri:
            posts = await threads.replies_to(self._session, position.challenge_uri)
            await self._inbox.take(sorted(posts, key=lambda post: post.at))

    async def _locate(self, match_id: str) -> tuple[Match | None, ThreadPosition | None]:
        position = await self._memory.get(match_id, ThreadPosition)
        if position and position.hidden:
            self._schedule.note_hidden(match_id)
        return await self._house.views.matches.get(match_id), position

    async def _read_thread(
        self, match: Match, position: ThreadPosition, *, is_thorough: bool
    ) -> bool:
        """Read from the posts that wait for an answer, and say whether ours can be seen."""
        # By how many replies each has when nobody has answered it.
        asking = {position.last.uri: 0}
        if match.phase is Phase.CHALLENGE and position.challenge_uri:
            asking[position.challenge_uri] = 0 if position.former_roots else 1
        views = await threads.views_of(self._session, [position.root.uri, *asking])
        for uri, ours in asking.items():
            if uri in views and (is_thorough or views[uri].get("replyCount", 0) > ours):
                try:
                    posts = await threads.replies_to(self._session, uri)
                except RetryLaterError:
                    # Only an open seat has nobody whose repo could tell us instead.
                    if match.phase is Phase.CHALLENGE and not match.invited:
                        raise
                    continue
                posts.sort(key=lambda post: post.at)
                awaited = [post for post in posts if match.is_waiting_for(post.author)]
                await self._take(awaited, [post for post in posts if post not in awaited])
        if await threads.shuts_out(
            self._session, views.get(position.root.uri), match.dids_to_reply
        ):
            await self._house.reports.player_shut_out(match.id, match.move, is_thorough)
            return True
        return position.last.uri in views

    async def _read_repos(
        self, match: Match, position: ThreadPosition, limit: int, *, hidden_only: bool = False
    ) -> None:
        people = [*(each.person for each in match.players), *filter(None, [match.invited])]
        people = [*filter(match.is_waiting_for, people), *await self._called(match, position)]
        readings = [
            self._read_repo(person, match, position, limit)
            for person in people
            if person.key in position.hidden or not hidden_only
        ]
        for error in filter(None, await asyncio.gather(*readings, return_exceptions=True)):
            raise error

    async def _called(self, match: Match, position: ThreadPosition) -> list[Person]:
        """Return those whom we have asked to take an open seat."""
        if not (match.is_open_seat and position.calls):
            return []
        dids = set(await self._house.views.repo.named_in(position.calls)) - match.uids
        return [
            Person(Platform.BLUESKY, did, await self._repos.handle(did) or GUEST_HANDLE)
            for did in sorted(dids)
        ]

    async def _read_repo(
        self, person: Person, match: Match, position: ThreadPosition, limit: int
    ) -> None:
        found: list[Post] = []
        now = self._house.clock()
        pages = self._repos.pages(person.key, POSTS, limit=limit)
        for _ in range(_MOST_PAGES):
            page: list[StoredRecord] = await anext(pages, [])
            posts = filter(
                None, (read_stored_post(person.key, person.name, stored, now) for stored in page)
            )
            found += [post for post in posts if self._may_answer(post, match, position)]
            if len(page) < limit or page[-1].key < key_of(position.last.uri):
                break
        unseen = await self._inbox.unseen(found[::-1])
        is_hidden = any(reading.is_addressed(post, self._session) for post in unseen)
        if is_hidden and match.is_waiting_for(person) and person.key not in position.hidden:
            await self._note_hidden(match, position, person)
        await self._take(unseen)

    def _may_answer(self, post: Post, match: Match, position: ThreadPosition) -> bool:
        """An older post in the thread was about something else. Its author's clock may be wrong."""
        if post.parent is None or post.root.uri not in (position.root.uri, *position.former_roots):
            return False
        is_under_ours = author_of(post.parent.uri) == self._session.did
        dated = post.parent if is_under_ours else post.ref
        return (
            post.parent.uri == position.challenge_uri or key_of(dated.uri)[_TIME] >= match.id[_TIME]
        )

    async def _take(self, awaited: list[Post], others: Sequence[Post] = ()) -> None:
        is_done = await self._inbox.take(awaited)
        await self._inbox.take(list(others))
        if not is_done:
            raise RetryLaterError("a player's post is waiting to be handled")

    async def _note_hidden(self, match: Match, position: ThreadPosition, person: Person) -> None:
        _log.info("A player's move was found only in their repo", match=match.id)
        self._schedule.note_hidden(match.id)
        await self._memory.update(match.id, position, lambda kept: kept.hidden.append(person.key))

    def _forget_identities(self) -> None:
        """A player may have moved to another PDS."""
        self._repos = Repos(self._fetcher, self._house.settings.bluesky)
        self._repos_made_at = self._house.monotonic()


async def _try(read: Callable[[], Awaitable[None]]) -> None:
    """What fails here is tried again at its next turn, and before any deadline."""
    try:
        await read()
    except (FetchError, RetryLaterError, StoreFailedError):
        pass
    except Exception:
        _log.exception("A thread or a repo could not be read again")


@dataclass(slots=True)
class _LastRead:
    move: int
    changed_at: datetime
    read_at: datetime


class RereadSchedule:
    """Decides which live matches to read again, within the PDS's request limit."""

    def __init__(self, poll: timedelta) -> None:
        self._poll = poll
        self._watched: dict[str, _LastRead] = {}
        self._hidden: dict[str, None] = {}

    def note_hidden(self, match_id: str) -> None:
        """Have a player's repo stand in for their notifications, for the rest of a match."""
        self._hidden.setdefault(match_id)

    def due(self, live: list[tuple[str, int, Phase]], now: datetime) -> tuple[list[str], list[str]]:
        """Pick the matches most overdue for a reading, and those with hidden players in turn."""
        watched: dict[str, _LastRead] = {}
        overdue: dict[str, float] = {}
        for match_id, move, phase in live:
            known = self._watched.get(match_id)
            each = watched[match_id] = (
                known if known and known.move == move else _LastRead(move, now, now)
            )
            soonest = self._poll * _SOONEST.get(phase, _SOONEST_OTHERWISE)
            interval = max(soonest, min((now - each.changed_at) * _SHARE_OF_IDLE_TIME, _LATEST))
            if (lateness := abs(now - each.read_at) / interval) >= 1:
                overdue[match_id] = lateness
        self._watched = watched
        picked = sorted(overdue, key=overdue.__getitem__, reverse=True)[:THREADS_PER_SWEEP]
        for match_id in picked:
            watched[match_id].read_at = now
        hidden = [each for each in self._hidden if each in watched]
        first, rest = hidden[:_HIDDEN_PER_SWEEP], hidden[_HIDDEN_PER_SWEEP:]
        self._hidden = dict.fromkeys(rest + first)
        return picked, first
