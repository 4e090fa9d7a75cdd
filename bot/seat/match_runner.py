"""Plays one match to its end: read, check, write down, and only then post."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from bot.atproto.fetch import FetchError
from bot.atproto.posts import key_of, web_url
from bot.atproto.repos import MissingError, Repos
from bot.atproto.session import BaseSession, XrpcError
from bot.errors import UnusableError
from bot.model.outbox import RetryLaterError, backoff
from bot.model.people import HOUSE_NAME
from bot.records.check import check_record
from bot.records.daisy.shape import COLLECTION
from bot.records.signature import signer
from bot.seat import posts
from bot.seat.choosers import Chooser
from bot.seat.feed import Feed, person
from bot.seat.follower import Follower, own_copy
from bot.seat.journal import HousePost, Journal, Mode, OwnPost, PrivateFile, SeatAction
from bot.seat.replay import StrayedError
from bot.seat.view import View, printable
from bot.text import phrases
from bot.text import seat as words
from bot.text.protocol import ClosingPost, ResultPost

_T = TypeVar("_T")
_SHARE_OF_IDLE_TIME = 0.1
_SLOWEST_POLL_SECONDS = 15
_LONGEST_WAIT_SECONDS = 30


@dataclass
class MatchRunner:
    journal: Journal
    file: PrivateFile
    session: BaseSession
    repos: Repos
    feed: Feed
    view: View
    poll_seconds: float
    follower: Follower = field(init=False)
    _active_at: float = field(init=False, default_factory=time.monotonic)

    def __post_init__(self) -> None:
        self.follower = Follower(self.journal)

    async def play(self, chooser: Chooser) -> None:
        """Return once the match is over and put away. A `StrayedError` leaves it saved."""
        follower = self.follower
        for entry in self.journal.entries:
            self._take(entry)
        await self._show()
        while True:
            await self._persist(self._catch_up)
            if follower.is_over:
                break
            await self._send()
            action = follower.owed
            if action in (None, SeatAction.ROLL):
                idle = (time.monotonic() - self._active_at) * _SHARE_OF_IDLE_TIME
                seconds = max(self.poll_seconds, min(idle, _SLOWEST_POLL_SECONDS))
                action = await chooser.choose(follower, seconds)
            if action and (said := await self._compose(action)):
                self._note(said)
        if isinstance(follower.end, ResultPost):
            await self._finish(follower.end)
        elif isinstance(follower.end, ClosingPost):
            self.view.say(follower.end.why, "bold")
        self.file.state.match = None
        self.file.save()
        if follower.refusal:
            raise UnusableError(words.REFUSED.format(refusal=printable(follower.refusal)))

    async def _catch_up(self) -> None:
        async for post in self.feed.after(self.journal.cursor):
            if not self.follower.is_over and self.follower.concerns(post):
                post = await self.feed.with_answered(post)
                self.journal.cursor = key_of(post.ref.uri)
                self._note(post)
                await self._show()

    def _note(self, entry: OwnPost | HousePost) -> None:
        # Saved first, so that a post that strays is still there if the house deletes it.
        self.journal.entries.append(entry)
        self.file.save()
        self._active_at = time.monotonic()
        self._take(entry)

    def _take(self, entry: OwnPost | HousePost) -> None:
        try:
            self.follower.take(entry)
        except StrayedError as error:
            raise StrayedError(
                words.IN_POST.format(fault=error, url=web_url(entry.ref.uri))
            ) from None

    async def _show(self) -> None:
        if (rival := self.follower.rival) == self.journal.house:
            self.view.rival_name = HOUSE_NAME
        elif rival:
            with suppress(FetchError):
                self.view.rival_name = await self.repos.name(rival)
        self.view.show(self.follower)

    async def _compose(self, action: SeatAction) -> OwnPost | None:
        journal, follower = self.journal, self.follower
        if action is SeatAction.OFFER:
            invited = None
            if journal.invited:
                invited = person(await self._persist(partial(self.repos.identity, journal.invited)))
            self.view.say(words.ASKING.format(house=person(self.feed.house).name), "dim")
            return posts.offer(journal, person(self.feed.house), invited)
        if action is SeatAction.RESIGN:
            if follower.position is None or follower.is_leaving:
                self.view.warn(words.TOO_SOON_TO_RESIGN)
                return None
            if follower.replay is None and journal.wish.way in (Mode.CHALLENGE, Mode.OPEN):
                action = SeatAction.CANCEL
        return posts.answer(journal, follower, action)

    async def _send(self) -> None:
        for entry in self.journal.entries:
            if isinstance(entry, OwnPost) and not entry.is_sent:
                await self._put(key_of(entry.ref.uri), entry.record)
                entry.is_sent = True
                self.file.save()

    async def _put(self, key: str, record: dict[str, Any]) -> None:
        """Putting the same record again changes nothing, so a lost answer is safe to retry."""
        try:
            await self._persist(partial(self.session.put_record, record["$type"], key, record))
        except XrpcError as error:
            raise UnusableError(words.WRITE_REFUSED.format(cause=printable(str(error)))) from None

    async def _finish(self, result: ResultPost) -> None:
        follower, view = self.follower, self.view
        assert follower.replay is not None
        record = await self._persist(partial(self._house_copy, result.match_id))
        if record is None:
            if result.has_record or follower.replay.game.is_over:
                raise StrayedError(words.RECORD_MISSING.format(match_id=result.match_id))
            view.say(words.NO_RECORD.format(result=result.words))
            return
        try:
            copy = own_copy(follower, record)
        except StrayedError as error:
            where = f"at://{self.journal.house}/{COLLECTION}/{result.match_id}"
            raise StrayedError(words.IN_RECORD.format(fault=error, url=where)) from None
        view.result(follower.replay)
        late = follower.unanswered
        if late and late.is_sent and copy["winner"] != copy["seat"] and not follower.is_leaving:
            view.warn(words.ANSWER_NOT_TAKEN.format(url=web_url(late.ref.uri)))
        # The record came from the house's own repo, so the key that signed it is the house's.
        key = signer(record)
        view.say("  ".join(phrases.checks(check_record(copy, [key] if key else []))))
        if key:
            view.say(words.SIGNED.format(key=key))
        await self._put(result.match_id, copy)
        view.say(
            words.YOUR_COPY.format(
                did=self.journal.player, collection=COLLECTION, key=result.match_id
            )
        )

    async def _house_copy(self, match_id: str) -> dict[str, Any] | None:
        try:
            return (await self.repos.record(self.journal.house, COLLECTION, match_id)).value
        except MissingError:
            return None

    async def _persist(self, attempt: Callable[[], Awaitable[_T]]) -> _T:
        return await retry(attempt, self.poll_seconds, self.view.warn)


async def retry(
    attempt: Callable[[], Awaitable[_T]], seconds: float, tell: Callable[[str], None]
) -> _T:
    """Try until it works, ever more slowly, and tell each cause once."""
    told, failures = None, 0
    while True:
        try:
            return await attempt()
        except (FetchError, RetryLaterError) as error:
            if told != (told := str(error)):
                tell(words.RETRYING.format(cause=error))
            asked = error.wait if isinstance(error, RetryLaterError) else None
        wait = backoff(failures, _LONGEST_WAIT_SECONDS, seconds)
        await asyncio.sleep(asked.total_seconds() if asked else wait)
        failures += 1
