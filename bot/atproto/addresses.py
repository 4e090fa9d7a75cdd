"""The ways that people point at a record."""

import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import parse_qsl, unquote

POSTS = "app.bsky.feed.post"
LIKES = "app.bsky.feed.like"

_REPO = r"@?(?P<repo>[\w.:%-]{1,512})"
_AT_URI = re.compile(
    rf"at://{_REPO}(?:/(?P<collection>[\w.-]{{1,317}})(?:/(?P<key>[\w.:~-]{{1,512}}))?)?/?",
    re.ASCII | re.IGNORECASE,
)
# Bluesky's other clients use the same path.
_POST_URL = re.compile(
    r"(?:https?://[^/]+|bsky\.app)/profile/([^/]+)/post/([^/?#]+)/?(?:[?#].*)?", re.IGNORECASE
)
_XRPC_URL = re.compile(r"https?://[^?]+/xrpc/com\.atproto\.repo\.(?:getRecord|listRecords)\?(.*)")


@dataclass(frozen=True, slots=True)
class Address:
    """A record, a collection or a repo. A URL's host is dropped: the DID says where to ask."""

    repo: str
    collection: str | None = None
    key: str | None = None

    @classmethod
    def read(cls, url: str) -> Self | None:
        url = url.strip().strip("<>")
        if found := _POST_URL.fullmatch(url):
            url = f"at://{unquote(found[1])}/{POSTS}/{found[2]}"
        elif found := _XRPC_URL.fullmatch(url):
            query = dict(parse_qsl(found[1]))
            parts = (query.get(name) for name in ("repo", "collection", "rkey"))
            url = "at://" + "/".join(filter(None, parts))
        found = _AT_URI.fullmatch(url)
        return cls(**found.groupdict()) if found else None
