"""Bluesky's part of `doctor --play`: a record that is written, read back and deleted."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from functools import partial
from math import ceil

from bot.atproto.account_problems import TroubleError
from bot.atproto.fetch import Fetcher, FetchError
from bot.atproto.repos import Repos
from bot.atproto.session import BaseSession, RateLimitedError, XrpcError
from bot.config import Settings
from bot.errors import UnusableError
from bot.model.findings import Finding, Health
from bot.model.outbox import RetryLaterError, UndeliverableError
from bot.model.trial import retried
from bot.records.ids import timestamp
from bot.text.bluesky import doctor as words
from bot.text.phrases import duration

# No game and no app reads this collection. With one key, a test deletes what a killed one left.
COLLECTION, _KEY = "local.daisychain.doctor", "test"


class BlueskyTrial:
    def __init__(self, session: BaseSession, settings: Settings, now: datetime) -> None:
        self._session = session
        self._settings = settings
        self._record = {"$type": COLLECTION, "text": words.RECORD_TEXT, "createdAt": timestamp(now)}
        self._may_exist = False
        self._is_writing = False

    async def play(self) -> AsyncIterator[Finding]:
        self._is_writing = True
        written = await _step(words.WRITE, self._write)
        self._is_writing = False
        yield written
        if written.health is Health.FINE:
            yield await _step(words.READ, self._read)
            yield await _step(words.READ_PUBLICLY, self._read_publicly)

    async def tidy(self) -> AsyncIterator[Finding]:
        if self._is_writing:
            # A write that was interrupted could otherwise land after the delete.
            with suppress(RetryLaterError, XrpcError, UnusableError):
                await self._write()
        if self._may_exist:
            yield await _step(words.DELETE, self._delete)

    def leftovers(self) -> list[Finding]:
        left = words.RECORD_LEFT.format(uri=f"at://{self._session.did}/{COLLECTION}/{_KEY}")
        return [Finding(Health.FAULT, left)] if self._may_exist else []

    async def _write(self) -> None:
        before, self._may_exist = self._may_exist, True
        try:
            await self._session.put_record(COLLECTION, _KEY, self._record)
        except (XrpcError, RateLimitedError, TroubleError):
            self._may_exist = before
            raise

    async def _stored(self) -> object:
        try:
            found = await self._session.query(
                "com.atproto.repo.getRecord",
                repo=self._session.did,
                collection=COLLECTION,
                rkey=_KEY,
            )
        except XrpcError as error:
            if error.name != "RecordNotFound":
                raise
            return None
        return found.get("value")

    async def _read(self) -> None:
        if await self._stored() != self._record:
            raise UndeliverableError(words.NOT_AS_WRITTEN)

    async def _read_publicly(self) -> None:
        async with Fetcher(self._settings.allow_private_hosts) as fetcher:
            repos = Repos(fetcher, self._settings.bluesky)
            if (await repos.record(self._session.did, COLLECTION, _KEY)).value != self._record:
                raise FetchError(words.NOT_AS_WRITTEN)

    async def _delete(self) -> None:
        await self._session.write("com.atproto.repo.deleteRecord", collection=COLLECTION, rkey=_KEY)
        if await self._stored() is not None:
            raise UndeliverableError(words.STILL_THERE)
        self._may_exist = False


async def _step(step: str, request: Callable[[], Awaitable[None]]) -> Finding:
    failed = partial(words.STEP_FAILS.format, step=step)
    try:
        await retried(request)
    except FetchError as error:
        # This machine may reach less than others do.
        return Finding(Health.WARNING, failed(cause=error, remedy=words.CHECK_PUBLIC_ADDRESS))
    except TroubleError as error:
        return Finding(Health.FAULT, failed(cause=error, remedy=error.trouble.remedy))
    except RetryLaterError as error:
        remedy = words.TRY_LATER
        if error.wait:
            remedy = words.TRY_IN.format(time=duration(60 * ceil(error.wait.total_seconds() / 60)))
        return Finding(Health.FAULT, failed(cause=error, remedy=remedy))
    except UndeliverableError as error:
        return Finding(Health.FAULT, failed(cause=error, remedy=words.ASK_THE_PDS))
    return Finding(Health.FINE, words.STEP_WORKS.format(step=step))
