"""Fetches the beacon's rounds from its mirrors, trusting nothing but their signatures."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any, Self

from yarl import URL

from bot.atproto.fetch import Fetcher, FetchError
from bot.config import BeaconSettings
from bot.games.beacon import CHAIN_HASH, BeaconRound, due_at, is_genuine
from bot.logs import get_logger
from bot.model.ports import Clock
from bot.text.plain import network as words

_log = get_logger(__name__)

_REQUEST_SECONDS = 4.0
# The next mirror is asked too when one has taken this long.
_HEDGE_SECONDS = 0.25
_PROBE_EVERY = timedelta(seconds=20)
_FRESH_SECONDS = 60
_WANTED_FOR = timedelta(minutes=2)
_ROUNDS_KEPT = 4096


class BeaconClient:
    """`ask` never waits, so it is safe in a transaction. `refresh` starts the requests."""

    def __init__(self, settings: BeaconSettings, clock: Clock) -> None:
        self.latest: BeaconRound | None = None
        self.trouble: str | None = None
        self._public_key = settings.public_key
        self._mirrors = list(settings.urls)
        self._clock = clock
        # The operator chose these hosts, and no redirect is followed.
        self._fetcher = Fetcher(allow_private_hosts=True, seconds=_REQUEST_SECONDS)
        self._rounds: dict[int, BeaconRound] = {}
        self._wanted_until: dict[int, datetime] = {}
        self._requests: dict[int | None, asyncio.Task[None]] = {}
        self._probed_at: datetime | None = None
        self._seconds_slow = 0.0
        """How far our clock is known to be behind the beacon's."""

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for request in self._requests.values():
            request.cancel()
        await self.idle()
        await self._fetcher.close()

    def is_up(self) -> bool:
        return self.trouble is None and self.latest is not None and self._is_fresh(self.latest)

    def ask(self, number: int) -> BeaconRound | None:
        if number not in self._rounds:
            self._wanted_until[number] = self._clock() + _WANTED_FOR
            self._request_if_due(number)
        return self._rounds.get(number)

    def refresh(self) -> None:
        now = self._clock()
        if self._probed_at is None or abs(now - self._probed_at) >= _PROBE_EVERY:
            self._probed_at = now
            self._start(None, self.probe())
        self._wanted_until = {
            number: until
            for number, until in self._wanted_until.items()
            if until > now and number not in self._rounds
        }
        for number in self._wanted_until:
            self._request_if_due(number)

    async def idle(self) -> None:
        if self._requests:
            await asyncio.wait(self._requests.values())

    async def probe(self) -> None:
        """Find out whether the beacon is producing rounds, and set `trouble` if not."""
        was = self.trouble
        try:
            await self.fetch(None)
        except FetchError as error:
            self.trouble = str(error)
            if was is None:
                _log.warning("The beacon does not answer", cause=self.trouble)
        else:
            self.trouble = None
            if was is not None:
                _log.info("The beacon answers again")

    async def fetch(self, number: int | None) -> BeaconRound:
        """Return a round, or with None a fresh one. `FetchError` names each mirror's fault."""
        tries = [
            asyncio.create_task(self._from_mirror(mirror, number, place * _HEDGE_SECONDS))
            for place, mirror in enumerate(self._mirrors)
        ]
        causes = []
        try:
            for finished in asyncio.as_completed(tries):
                try:
                    return await finished
                except FetchError as error:
                    causes.append(str(error))
        finally:
            for each in tries:
                each.cancel()
            await asyncio.gather(*tries, return_exceptions=True)
        raise FetchError("; ".join(dict.fromkeys(causes)))

    def _is_fresh(self, given: BeaconRound) -> bool:
        return self._clock().timestamp() - due_at(given.round) <= _FRESH_SECONDS

    def _request_if_due(self, number: int) -> None:
        # A cache in front of a mirror may keep the "not found" that an early request gets.
        is_out = self.latest is not None and self.latest.round >= number
        if is_out or due_at(number) <= self._clock().timestamp() + self._seconds_slow:
            self._start(number, self._fetch_quietly(number))

    def _start(self, number: int | None, request: Coroutine[Any, Any, None]) -> None:
        if number in self._requests:
            request.close()
            return
        self._requests[number] = asyncio.create_task(request)
        self._requests[number].add_done_callback(lambda _: self._requests.pop(number))

    async def _fetch_quietly(self, number: int) -> None:
        with suppress(FetchError):
            await self.fetch(number)

    async def _from_mirror(self, mirror: str, number: int | None, delay: float) -> BeaconRound:
        await asyncio.sleep(delay)
        host, url = URL(mirror).raw_host, f"{mirror}/{CHAIN_HASH}/public/{number or 'latest'}"
        answer = await self._fetcher.request("GET", url, headers={"Accept": "application/json"})
        if answer.status != 200:
            raise FetchError(words.MIRROR_FAILED.format(host=host, status=answer.status))
        given = BeaconRound.from_json(answer.body)
        if given is None or number not in (None, given.round):
            raise FetchError(words.NOT_THE_ROUND.format(host=host))
        if not is_genuine(given, self._public_key):
            raise FetchError(words.FORGED_ROUND.format(host=host))
        self._keep(given)
        if number is None and not self._is_fresh(given):
            raise FetchError(words.STALE_ROUND.format(host=host))
        self._mirrors.sort(key=lambda each: each != mirror)
        return given

    def _keep(self, given: BeaconRound) -> None:
        self._rounds[given.round] = given
        if len(self._rounds) > _ROUNDS_KEPT:
            del self._rounds[next(iter(self._rounds))]
        if self.latest is None or given.round > self.latest.round:
            self.latest = given
            self._seconds_slow = max(0, due_at(given.round) - self._clock().timestamp())
