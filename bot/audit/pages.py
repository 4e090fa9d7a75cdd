"""Gets the record behind a match's page."""

from http import HTTPStatus
from typing import Any

from bot.atproto.fetch import FetchError, Requester
from bot.model.evidence import Evidence
from bot.model.page_address import PageAddress
from bot.text import audit as words


class Pages:
    def __init__(self, fetcher: Requester, own_site: str | None, evidence: Evidence | None) -> None:
        self._fetcher = fetcher
        self._own_site = own_site
        self._evidence = evidence

    async def record(self, page: PageAddress) -> dict[str, Any]:
        if self._evidence and page.site == self._own_site:
            if (record := await self._evidence.behind_page(page.match_id, page.token)) is None:
                raise FetchError(words.NO_SUCH_PAGE)
            return record
        answer = await self._fetcher.request("GET", page.record_url)
        if answer.status == HTTPStatus.NOT_FOUND:
            raise FetchError(words.NO_SUCH_PAGE)
        if answer.status != HTTPStatus.OK:
            raise FetchError(words.PAGE_FAILED.format(status=answer.status))
        if not answer.body:
            raise FetchError(words.NO_RECORD_THERE)
        return answer.body
