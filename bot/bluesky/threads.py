"""Reading threads from the AppView, and remembering where in its thread each match is."""

from collections.abc import Collection
from typing import Any

from pydantic import BaseModel

from bot.atproto.addresses import POSTS
from bot.atproto.posts import Post, author_of, key_of, read_post
from bot.atproto.session import XrpcError
from bot.bluesky.session import Session
from bot.games.pledge import PostRef
from bot.model.outbox import OutboxEntry, RetryLaterError, UndeliverableError
from bot.model.people import Origin
from bot.records.pledge_posts import shown_pledges

_HEIGHT = 80
_TRIES_TO_LOOK = 5
_RELATIONS = {
    "app.bsky.feed.threadgate#followingRule": "following",
    "app.bsky.feed.threadgate#followerRule": "followedBy",
}
_MENTION_RULE = "app.bsky.feed.threadgate#mentionRule"


class ThreadPosition(BaseModel):
    root: PostRef
    last: PostRef
    """Our latest post about the match."""
    challenge_uri: str = ""
    """The post that asked for the match or the tournament."""
    challenge_cid: str = ""
    former_roots: list[str] = []
    """The threads that the match has left. A move made there still counts."""
    hidden: list[str] = []
    """The players who have made a move that the AppView did not show."""
    calls: list[str] = []
    """Our latest posts that call someone to an open seat."""


async def replies_to(session: Session, uri: str) -> list[Post]:
    replies = (await _thread(session, uri, depth=1, parentHeight=0)).get("replies") or ()
    return list(filter(None, (read_post(node.get("post")) for node in replies)))


async def pledge_above(session: Session, post: Post) -> str | None:
    """Return the pledge that a post descends from, by the rule of the `order` check."""
    if post.parent is None:
        return None
    # Our own repo never lags, and nearly always has the answer.
    if author_of(post.parent.uri) == session.did and (own := await _own_post(session, post.parent)):
        pledges = set(shown_pledges(own["text"]))
        if pledges:
            return pledges.pop() if len(pledges) == 1 else None
    expected: PostRef | None = post.parent
    node = await _thread(session, post.parent.uri, depth=0, parentHeight=_HEIGHT)
    while (above := read_post(node.get("post"))) and above.ref == expected:
        if pledges := set(shown_pledges(node["post"]["record"]["text"])):
            is_ours = above.author.key == session.did
            return pledges.pop() if is_ours and len(pledges) == 1 else None
        expected, node = above.parent, node.get("parent", {})
    return None


async def is_under_us(session: Session, post: Post) -> bool:
    """Say whether a post descends from one by us or to us. If we cannot see, it does."""
    assert post.parent is not None
    node = await _thread(session, post.parent.uri, depth=0, parentHeight=_HEIGHT)
    while above := read_post(node.get("post")):
        is_ours = session.did in (above.author.key, *above.mentions.values())
        if is_ours or above.parent is None:
            return is_ours
        node = node.get("parent", {})
    return True


async def views_of(session: Session, uris: Collection[str]) -> dict[str, dict[str, Any]]:
    """Return those of the posts that the AppView shows us."""
    views = await session.query("app.bsky.feed.getPosts", uris=sorted(set(uris)))
    return {view["uri"]: view for view in views["posts"] if not blocks_us(view["author"])}


async def takes_replies(session: Session, post: PostRef) -> bool | None:
    """None if it is not shown. The PDS takes a reply to anything, even one that nobody will see."""
    view = (await views_of(session, [post.uri])).get(post.uri)
    return None if view is None else is_open_to_us(view)


def is_open_to_us(view: dict[str, Any]) -> bool:
    return not (view.get("viewer") or {}).get("replyDisabled")


def has_given_up_looking(entry: OutboxEntry) -> bool:
    """One post can fail at the AppView for days. A reply that may be unseen is better than none."""
    return entry.attempts >= _TRIES_TO_LOOK


async def is_hidden_but_there(session: Session, origin: Origin) -> bool:
    """Say whether to answer a post that the AppView does not show."""
    if not origin.is_from_repo:
        return False
    try:
        profile = await session.query("app.bsky.actor.getProfile", actor=origin.person.key)
    except (XrpcError, RetryLaterError):
        return True
    return not blocks_us(profile)


async def place_for_answer(
    session: Session, origin: Origin | None, *, is_unchecked: bool = False
) -> tuple[PostRef, PostRef]:
    assert origin is not None and origin.post and origin.root
    is_open = is_unchecked or await takes_replies(session, origin.post)
    if not (await is_hidden_but_there(session, origin) if is_open is None else is_open):
        raise UndeliverableError("the post is deleted, blocked or closed to replies")
    return origin.root, origin.post


def is_gated(root: dict[str, Any]) -> bool:
    return "allow" in (root.get("threadgate") or {}).get("record", {})


async def shuts_out(session: Session, root: dict[str, Any] | None, dids: Collection[str]) -> bool:
    """Say whether a thread's gate may keep any of these people from replying."""
    match root:
        case {"threadgate": {"record": {"allow": [*rules]}}, "author": {"did": str(owner)}}:
            kinds = {rule.get("$type") for rule in rules if isinstance(rule, dict)}
        case _:
            return False
    outside = set(dids) - {owner}
    if _MENTION_RULE in kinds and (post := read_post(root)):
        outside -= set(post.mentions.values())
    relations = [relation for kind, relation in _RELATIONS.items() if kind in kinds]
    if outside and relations:
        found = await session.query(
            "app.bsky.graph.getRelationships", actor=owner, others=sorted(outside)
        )
        outside -= {e.get("did") for e in found["relationships"] if any(map(e.get, relations))}
    # A list may let them in, but can be long to read, and a new thread does no harm.
    return bool(outside)


def blocks_us(profile: dict[str, Any]) -> bool:
    return bool((profile.get("viewer") or {}).get("blockedBy"))


async def _own_post(session: Session, post: PostRef) -> dict[str, Any] | None:
    try:
        found = await session.query(
            "com.atproto.repo.getRecord", repo=session.did, collection=POSTS, rkey=key_of(post.uri)
        )
    except XrpcError:
        return None
    return dict(found["value"]) if found.get("cid") == post.cid else None


async def _thread(session: Session, uri: str, **reach: int) -> Any:
    try:
        return (await session.query("app.bsky.feed.getPostThread", uri=uri, **reach))["thread"]
    except XrpcError:  # Deleted, or hidden by a block.
        return {}
