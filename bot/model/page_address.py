"""Reading the address of a match's page, as a result gives it or a person pastes it."""

import re
from dataclasses import dataclass, field
from typing import Self

from bot.model.pages import TOKEN_PARAMETER, match_path

_PAGE = re.compile(
    r"(?P<scheme>https?://)?(?P<host>[\w-]+(?:\.[\w-]+)+|(?<=//)[\w-]+)(?P<port>:\d{1,5})?"
    r"/m/(?P<id>[2-7a-z]{13})(?:\.(?:json|html|png))?/?(?:\?(?P<query>[^#\s]*))?(?:#\S*)?",
    re.ASCII | re.IGNORECASE,
)
_TOKEN = re.compile(rf"(?:^|&){TOKEN_PARAMETER}=([0-9a-f]{{32}})(?:&|$)")


@dataclass(frozen=True, slots=True)
class PageAddress:
    site: str
    match_id: str
    token: str | None = field(repr=False)

    @classmethod
    def read(cls, url: str) -> Self | None:
        if (found := _PAGE.fullmatch(url.strip().strip("<>").lower())) is None:
            return None
        site = f"{found['scheme'] or 'https://'}{found['host']}{found['port'] or ''}"
        token = _TOKEN.search(found["query"] or "")
        return cls(site, found["id"], token[1] if token else None)

    @property
    def record_url(self) -> str:
        return self.site + match_path(self.match_id, self.token, ".json")
