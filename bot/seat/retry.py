"""Riding out outages."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.atproto.fetch import FetchError
from bot.model.outbox import RetryLaterError, backoff
from bot.text import seat as words

_T = TypeVar("_T")
_LONGEST_WAIT_SECONDS = 30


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
