"""Keeps our requests within Discord's rate limits, with room left for whoever is waiting.

It stands in for discord.py's buckets, which do one of two things that we cannot have. They hold
the request that empties a bucket until it refills, which for threads is minutes. Or, given a
timeout, they refuse every request to a bucket that resets late, even with requests left.
"""

import asyncio
import re
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any

import aiohttp
import discord
from yarl import URL

from bot.logs import get_logger
from bot.model.outbox import RetryLaterError

_log = get_logger(__name__)

is_awaited: ContextVar[bool] = ContextVar("is_awaited", default=True)
"""Whether a person is waiting for this task's requests."""
_failures: ContextVar[list[int] | None] = ContextVar("failures", default=None)
"""Within `without_retries`, the statuses on which discord.py would send a request again."""

# Of Discord's 50 a second.
_PER_SECOND = {True: 45, False: 35}
# Longer waits are spent in the outbox.
_LONGEST_SLEEP = 6
# Discord bans an address at 10,000 refusals in 10 minutes.
_MOST_REFUSALS, _REFUSALS_COUNT_FOR = 5_000, 600
_SWEEP_ABOVE = 5_000
_UNLIMITED = re.compile(r"/(?:interactions|webhooks)/")
_CHANNEL_ROUTE = re.compile(r"/channels/(\d+)(.*)")
_THREADS = "threads"


@contextmanager
def without_retries() -> Iterator[None]:
    """Raise `RetryLaterError` where discord.py would send a request again."""
    token = _failures.set([])
    try:
        yield
    finally:
        _failures.reset(token)


@dataclass(slots=True)
class _Bucket:
    """Until Discord's first answer says better, it is taken to be the smallest that we use."""

    limit: int = 5
    window: float = 1
    used: int = 0
    resets_at: float = 0

    def wait(self, now: float, spare: int) -> float:
        if now >= self.resets_at:
            self.used, self.resets_at = 0, now + self.window
        return self.resets_at - now if self.used >= max(self.limit - spare, 1) else 0


class _NoBucket(nullcontext[None]):
    """Stands in for a discord.py bucket, and never waits."""

    remaining = 1

    def update(self, *_: object, **__: object) -> None:
        pass


class RateLimits:
    def __init__(self, monotonic: Callable[[], float], server_of: Callable[[int], int]) -> None:
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._before)
        self.trace.on_request_end.append(self._after)
        self._monotonic = monotonic
        self._server_of = server_of
        self._buckets: dict[tuple[str, object], _Bucket] = {}
        self._sweep_above = _SWEEP_ABOVE
        self._sent: deque[float] = deque(maxlen=max(_PER_SECOND.values()))
        self._refusals: deque[float] = deque(maxlen=_MOST_REFUSALS)
        self._banned_until = 0.0

    def take_over(self, client: discord.Client) -> None:
        client.http.get_ratelimit = lambda key: _NoBucket()  # type: ignore[method-assign,assignment,return-value]
        # A 429 that asks for more is raised as `RateLimited`, and not slept through.
        client.http.max_ratelimit_timeout = 1

    @property
    def ban_left(self) -> float:
        """The seconds for which Discord's edge has told us to send nothing at all."""
        return max(self._banned_until - self._monotonic(), 0)

    def note_refusal(self, response: aiohttp.ClientResponse) -> None:
        """Count an answer toward a ban, if it is one that Discord counts."""
        now = self._monotonic()
        if response.status in (401, 403, 429):
            self._refusals.append(now)
        if response.status == 429 and "Via" not in response.headers:
            asked = response.headers.get("Retry-After", "")
            self._banned_until = now + (int(asked) if asked.isdecimal() else 60)
            _log.warning("Discord's edge has barred this address", seconds=round(self.ban_left))

    async def _before(self, _: object, __: object, request: Any) -> None:
        if self.ban_left:
            raise discord.RateLimited(self.ban_left)
        if failures := _failures.get():
            raise RetryLaterError(f"Discord answered {failures[0]}")
        if _UNLIMITED.search(request.url.path):
            return
        key, is_urgent = self._key(request.method, request.url), is_awaited.get()
        while True:
            now, bucket = self._monotonic(), self._bucket(key)
            wait = bucket.wait(now, spare=0 if is_urgent or key[0] == _THREADS else 1)
            if not is_urgent and len(self._refusals) == _MOST_REFUSALS:
                wait = max(wait, self._refusals[0] + _REFUSALS_COUNT_FOR - now)
            if wait > (1 if key[0] == _THREADS else _LONGEST_SLEEP):
                raise discord.RateLimited(wait)
            if len(self._sent) >= _PER_SECOND[is_urgent]:
                wait = max(wait, self._sent[-_PER_SECOND[is_urgent]] + 1 - now)
            if wait <= 0:
                bucket.used += 1
                self._sent.append(now)
                return
            await asyncio.sleep(min(wait, 0.25))

    async def _after(self, _: object, __: object, exchange: Any) -> None:
        now = self._monotonic()
        status, headers = exchange.response.status, exchange.response.headers
        if (status == 429 or status >= 500) and (failures := _failures.get()) is not None:
            failures.append(status)
        self.note_refusal(exchange.response)
        if "X-RateLimit-Remaining" in headers and not _UNLIMITED.search(exchange.url.path):
            bucket = self._bucket(self._key(exchange.method, exchange.url))
            reset_after = float(headers["X-RateLimit-Reset-After"])
            bucket.limit = int(headers["X-RateLimit-Limit"])
            bucket.used = max(bucket.used, bucket.limit - int(headers["X-RateLimit-Remaining"]))
            bucket.window, bucket.resets_at = max(bucket.window, reset_after), now + reset_after

    def _key(self, method: str, url: URL) -> tuple[str, object]:
        if (found := _CHANNEL_ROUTE.search(url.path)) is None:
            return method, url.path
        if found[2].endswith(f"/{_THREADS}"):
            return _THREADS, self._server_of(int(found[1]))
        return method + re.sub(r"\d+", "", found[2]), found[1]

    def _bucket(self, key: tuple[str, object]) -> _Bucket:
        if len(self._buckets) > self._sweep_above:
            now = self._monotonic()
            self._buckets = {each: b for each, b in self._buckets.items() if b.resets_at > now}
            self._sweep_above = max(_SWEEP_ABOVE, 2 * len(self._buckets))
        return self._buckets.setdefault(key, _Bucket())
