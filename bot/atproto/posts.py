"""Other people's posts, as the AppView hands them over."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import regex
from pydantic import AwareDatetime, BaseModel, ValidationError

from bot.atproto.addresses import POSTS
from bot.atproto.repos import StoredRecord, cid_of
from bot.atproto.richtext import MENTION_FACET, URL_FACET
from bot.games.pledge import PostRef
from bot.model.people import Person, Platform

BOT_LABEL = "bot"
TYPED_MENTION = regex.compile(r"(?<![\w/])@([\w-]+(?:\.[\w-]+)*)…?")
_LOOKS_LIKE_A_MENTION = regex.compile(r"@[\w.-]+…?")


class ReplyRefs(BaseModel):
    root: PostRef
    parent: PostRef


class _Record(BaseModel):
    text: str
    reply: ReplyRefs | None = None
    facets: Any = None
    embed: Any = None


class _View(BaseModel):
    uri: str
    cid: str
    author: dict[str, Any]
    record: _Record
    indexedAt: AwareDatetime


@dataclass(frozen=True, slots=True)
class Post:
    ref: PostRef
    author: Person
    root: PostRef
    parent: PostRef | None
    at: datetime
    """By its author's clock, if that is behind."""
    text: str
    """With every URL spelled out in full."""
    mentions: dict[str, str]
    """The DID behind each mention, by the lower-case name that it shows."""
    attached: str | None
    """A quoted post or a link card."""
    is_from_repo: bool = False

    def did_or_handle(self, name: str) -> str:
        return self.mentions.get(name.lower(), name.lower())


def key_of(uri: str) -> str:
    return uri.rpartition("/")[2]


def web_url(uri: str) -> str:
    return f"https://bsky.app/profile/{author_of(uri)}/post/{key_of(uri)}"


def author_of(uri: str) -> str:
    return uri.removeprefix("at://").partition("/")[0]


def _is_labelled_bot(profile_view: dict[str, Any]) -> bool:
    return any(
        label.get("val") == BOT_LABEL and label.get("src") == profile_view["did"]
        for label in profile_view.get("labels") or ()
    )


def person_of(profile_view: dict[str, Any]) -> Person:
    did, handle = profile_view["did"], profile_view["handle"]
    return Person(Platform.BLUESKY, did, handle, _is_labelled_bot(profile_view))


def read_post(view: object) -> Post | None:
    """Read a notification or a post view. What cannot be read is skipped, and only that."""
    try:
        seen = _View.model_validate(view)
        author = person_of(seen.author)
    except (ValidationError, KeyError, TypeError, AttributeError):
        return None
    ref, reply = PostRef(seen.uri, seen.cid), seen.record.reply
    text, mentions = _apply_facets(seen.record.text, seen.record.facets)
    root, parent = (reply.root, reply.parent) if reply else (ref, None)
    return Post(ref, author, root, parent, seen.indexedAt, text, mentions, _attached(seen.record))


def _apply_facets(text: str, facets: object) -> tuple[str, dict[str, str]]:
    """A facet that does not fit its text is ignored, which leaves the text plain."""
    raw = text.encode(errors="replace")
    mentions: dict[str, str] = {}
    urls: dict[int, tuple[int, str]] = {}
    for facet in facets if isinstance(facets, list) else ():
        match facet:
            case {"index": {"byteStart": int(start), "byteEnd": int(end)}, "features": [*features]}:
                covered = _covered(raw, start, end)
            case _:
                continue
        for feature in features if covered else ():
            match feature:
                case {"$type": kind, "did": str(did)} if kind == MENTION_FACET:
                    if _LOOKS_LIKE_A_MENTION.fullmatch(covered):
                        mentions[covered[1:].rstrip("…").lower()] = did
                # Clients cut a long link's text short. Words that merely carry a link stay words.
                case {"$type": kind, "uri": str(uri)} if kind == URL_FACET and "/" in covered:
                    urls[start] = end, uri
    pieces, position = [], 0
    for start, (end, uri) in sorted(urls.items()):
        if start >= position:
            pieces += [raw[position:start].decode(), uri]
            position = end
    return "".join(pieces) + raw[position:].decode(), mentions


def _covered(raw: bytes, start: int, end: int) -> str:
    try:
        return raw[start:end].decode() if 0 <= start < end <= len(raw) else ""
    except UnicodeDecodeError:
        return ""


def _attached(record: _Record) -> str | None:
    match record.embed:
        case (
            {"record": {"uri": str(uri)}}
            | {"record": {"record": {"uri": str(uri)}}}  # A quote with a picture.
            | {"external": {"uri": str(uri)}}
        ):
            return uri
    return None


def read_stored_post(did: str, handle: str, stored: StoredRecord, at: datetime) -> Post | None:
    """Read a post from its author's repo, working its CID out for ourselves."""
    view = {"uri": f"at://{did}/{POSTS}/{stored.key}", "cid": cid_of(stored.value), "indexedAt": at}
    post = read_post(view | {"author": {"did": did, "handle": handle}, "record": stored.value})
    return post and replace(post, is_from_repo=True)
