"""Telling a server that is down or busy from one that says no."""

import re
import time
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from bot.atproto.fetch import Answer, Fetcher, FetchError
from bot.atproto.oauth.errors import UnreachableError

_SECONDS = re.compile(r"[0-9]{1,12}")
# A PDS's longest rate limit is a day.
_LONGEST_WAIT = 86_400


class OutageFetcher(Fetcher):
    """Borrows a fetcher, and raises `UnreachableError` for whatever may pass with time.

    It is a `Fetcher` so that `Repos` can use it, which otherwise takes a 503 for a missing account.
    """

    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher

    async def request(self, method: str, url: str, **options: Any) -> Answer:
        try:
            answer = await self._fetcher.request(method, url, **options)
        except FetchError:
            # Its message names the host, which another server chose.
            raise UnreachableError("the account's server cannot be reached") from None
        if answer.status in (408, 429) or answer.status >= 500:
            cause = f"the account's server answered {answer.status}"
            raise UnreachableError(cause, _wait(answer.status, answer.headers))
        return answer


def _wait(status: int, headers: Mapping[str, str]) -> timedelta | None:
    if after := _SECONDS.fullmatch(headers.get("Retry-After", "")):
        seconds = float(after[0])
    # A PDS puts this one on other answers too, where it is no request to wait.
    elif status == 429 and (reset := _SECONDS.fullmatch(headers.get("RateLimit-Reset", ""))):
        seconds = float(reset[0]) - time.time()
    else:
        return None
    return timedelta(seconds=min(max(seconds, 1), _LONGEST_WAIT))
