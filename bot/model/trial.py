"""What `daisychain doctor --play` asks of a platform."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Protocol, TypeVar

from bot.model.findings import Finding
from bot.model.outbox import RetryLaterError, backoff

_Result = TypeVar("_Result")
_TRIES = 3
_LONGEST_WAIT_SECONDS = 30


class Trial(Protocol):
    def play(self) -> AsyncIterator[Finding]:
        """Write to the platform as the bot would. It may be cancelled at any point."""

    def tidy(self) -> AsyncIterator[Finding]:
        """Remove whatever `play` made, or may have made."""

    def leftovers(self) -> list[Finding]:
        """Say what is still there, however far `tidy` got."""


async def retried(request: Callable[[], Awaitable[_Result]]) -> _Result:
    """Ride out a short outage or rate limit. The request must be safe to repeat."""
    for failures in range(_TRIES - 1):
        try:
            return await request()
        except RetryLaterError as error:
            wait = error.wait.total_seconds() if error.wait else backoff(failures, first=0.5)
            if wait > _LONGEST_WAIT_SECONDS:
                raise
            await asyncio.sleep(wait)
    return await request()
