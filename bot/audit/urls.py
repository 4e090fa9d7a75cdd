"""Checks whatever a URL leads to: a record, a collection, a repo, a result post or a page."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace
from typing import Any

from bot.atproto.addresses import POSTS, Address
from bot.atproto.fetch import Fetcher, FetchError
from bot.atproto.repos import Repos, StoredRecord
from bot.audit.online import Auditor
from bot.audit.pages import Pages
from bot.audit.referee import Trust
from bot.config import Settings
from bot.model.evidence import Evidence
from bot.model.page_address import PageAddress
from bot.model.ports import Workers
from bot.records.check import COLLECTIONS, unusable
from bot.records.claims import claim_of
from bot.records.verdict import Checked, Status
from bot.text import audit as words

_AT_ONCE = 5
_MOST_FOR_CHAT = 20
# Enough for the longest digest.
_MOST_OF_A_POST = 100
SECONDS_FOR_CHAT = 20


class UrlChecker:
    def __init__(self, repos: Repos, auditor: Auditor, pages: Pages) -> None:
        self.auditor = auditor
        self._repos = repos
        self._pages = pages

    async def each(self, url: str) -> AsyncGenerator[tuple[Checked, Any], None]:
        """Yield each record with its checks. A URL that fails gives one unusable entry."""
        try:
            if page := PageAddress.read(url):
                yield await self._shown_at(page)
                return
            if (address := Address.read(url)) is None:
                raise FetchError(words.BAD_URL)
            is_post = address.collection == POSTS and address.key
            async for entry in self._cited_by(address) if is_post else self._kept_at(address):
                yield entry
        except FetchError as error:
            yield unusable(words.THE_URL, str(error)), None

    async def _kept_at(self, address: Address) -> AsyncIterator[tuple[Checked, Any]]:
        if address.collection not in (None, *COLLECTIONS):
            raise FetchError(words.NOT_OUR_COLLECTION)
        holder = (await self._repos.identity(address.repo)).did
        for collection in [address.collection] if address.collection else COLLECTIONS:
            async for batch in self._batches(replace(address, collection=collection)):
                for entry in await asyncio.gather(*(self._check(holder, each) for each in batch)):
                    yield entry

    async def _cited_by(self, address: Address) -> AsyncIterator[tuple[Checked, Any]]:
        assert address.key is not None
        post = await self._repos.record(address.repo, POSTS, address.key)
        urls = _urls_in(post.value)
        if not (cited := _records_among(urls)):
            # A WAR game has a page, but no house copy.
            if (page := next(filter(None, map(PageAddress.read, urls)), None)) is None:
                raise FetchError(words.NO_RECORD_IN_POST)
            yield await self._shown_at(page)
        for start in range(0, len(cited), _AT_ONCE):
            for entry in await asyncio.gather(*map(self._one, cited[start : start + _AT_ONCE])):
                yield entry

    async def _shown_at(self, page: PageAddress) -> tuple[Checked, Any]:
        record = await self._pages.record(page)
        checked = await self.auditor.offline(record)
        if checked.verdict.checks["shape"] is Status.PASSED:
            claim = claim_of(record)
            if (claim.match_id if claim else record.get("matchId")) != page.match_id:
                raise FetchError(words.OTHER_MATCH_ON_PAGE)
        return await self.auditor.extend(checked, record), record

    async def _one(self, address: Address) -> tuple[Checked, Any]:
        """A record that is gone does not hide the rest of its digest."""
        try:
            [entry] = [each async for each in self._kept_at(address)]
        except FetchError as error:
            return unusable(words.THE_URL, str(error)), None
        return entry

    async def _batches(self, address: Address) -> AsyncIterator[list[StoredRecord]]:
        assert address.collection is not None
        if address.key:
            yield [await self._repos.record(address.repo, address.collection, address.key)]
            return
        async for page in self._repos.pages(address.repo, address.collection):
            for start in range(0, len(page), _AT_ONCE):
                yield page[start : start + _AT_ONCE]

    async def _check(self, holder: str, stored: StoredRecord) -> tuple[Checked, Any]:
        checked = await self.auditor.offline(stored.value)
        return await self.auditor.extend(checked, stored.value, (holder, stored.key)), stored.value


@asynccontextmanager
async def open_checker(
    settings: Settings,
    trust: Trust | None = None,
    workers: Workers | None = None,
    evidence: Evidence | None = None,
) -> AsyncIterator[UrlChecker]:
    """A house with `evidence` trusts itself alone."""
    if evidence:
        trust = Trust(await evidence.account(), await evidence.keys())
    async with Fetcher(settings.allow_private_hosts) as fetcher:
        repos = Repos(fetcher, settings.bluesky)
        pages = Pages(fetcher, settings.web.public_url, evidence)
        auditor = Auditor(repos, trust or Trust(), settings.beacon.public_key, workers, evidence)
        yield UrlChecker(repos, auditor, pages)


async def check_url(
    url: str, settings: Settings, workers: Workers | None = None, evidence: Evidence | None = None
) -> list[Checked]:
    """Check the first few records for someone in chat, who will not wait long."""
    found: list[Checked] = []
    address = Address.read(url)
    most = _MOST_OF_A_POST if address and address.collection == POSTS else _MOST_FOR_CHAT
    try:
        async with (
            asyncio.timeout(SECONDS_FOR_CHAT),
            open_checker(settings, None, workers, evidence) as checker,
            aclosing(checker.each(url)) as checks,
        ):
            async for checked, _ in checks:
                found.append(checked)
                if len(found) == most:
                    break
    except TimeoutError:
        return found or [unusable(words.THE_URL, words.TOO_SLOW.format(seconds=SECONDS_FOR_CHAT))]
    return found


def _urls_in(post: dict[str, Any]) -> list[str]:
    facets = post.get("facets")
    urls = []
    for facet in facets if isinstance(facets, list) else ():
        match facet:
            case {"features": [{"uri": str(uri)}, *_]}:
                urls.append(uri)
    return urls


def _records_among(urls: list[str]) -> list[Address]:
    addresses = dict.fromkeys(filter(None, map(Address.read, urls)))
    return [each for each in addresses if each.key and each.collection in COLLECTIONS]
