"""Reading threads, and remembering where in its thread each match is."""

from typing import Any

from pydantic import BaseModel

from bot.bluesky.posts import Post, read_post
from bot.bluesky.session import RefusedError, Session
from bot.games.pledge import PostRef
from bot.model.notices import UndeliverableError
from bot.model.people import Origin
from bot.records.pledge_posts import shown_pledges

_DEPTH = 200
_HEIGHT = 80
_MOST_REQUESTS = 10


class Perch(BaseModel):
    root: PostRef
    last: PostRef
    """Our latest post about the match."""
    challenge_uri: str = ""
    """The post that asked for the match."""


async def posts_under(session: Session, uris: list[str]) -> list[Post]:
    """Return these posts and all that descend from them, parents first."""
    found: dict[str, Post] = {}
    whole: set[str] = set()
    starts = list(uris)
    for _ in range(_MOST_REQUESTS):
        starts = [uri for uri in starts if uri not in whole]
        if not starts:
            break
        start = starts.pop(0)
        whole.add(start)
        nodes = [await _thread(session, start, depth=_DEPTH, parentHeight=0)]
        for node in nodes:
            if (post := read_post(node.get("post"))) is None:
                continue
            found.setdefault(post.ref.uri, post)
            if "replies" in node or not node["post"].get("replyCount"):
                whole.add(post.ref.uri)
                nodes += node.get("replies", ())
            else:  # The AppView stops at a depth of its own choosing.
                starts.append(post.ref.uri)
    return list(found.values())


async def pledge_above(session: Session, post: Post) -> str | None:
    """Return the pledge that a post descends from, by the rule of the `order` check."""
    if post.parent is None:
        return None
    link: PostRef | None = post.parent
    node = await _thread(session, post.parent.uri, depth=0, parentHeight=_HEIGHT)
    while (above := read_post(node.get("post"))) and above.ref == link:
        if pledges := set(shown_pledges(node["post"]["record"]["text"])):
            is_ours = above.author.key == session.did
            return pledges.pop() if is_ours and len(pledges) == 1 else None
        link, node = above.parent, node.get("parent", {})
    return None


async def _thread(session: Session, uri: str, **reach: int) -> dict[str, Any]:
    try:
        return dict(
            (await session.query("app.bsky.feed.getPostThread", uri=uri, **reach))["thread"]
        )
    except RefusedError:  # Deleted, or hidden by a block.
        return {}


async def takes_replies(session: Session, posts: list[PostRef]) -> dict[str, bool]:
    """The PDS takes a reply to anything, even one that nobody will ever be shown."""
    views = await session.query("app.bsky.feed.getPosts", uris=[each.uri for each in posts])
    return {
        view["uri"]: not (view.get("viewer") or {}).get("replyDisabled")
        for view in views["posts"]
        if not (view["author"].get("viewer") or {}).get("blockedBy")
    }


async def place_for_answer(session: Session, origin: Origin | None) -> tuple[PostRef, PostRef]:
    assert origin is not None and origin.post and origin.root
    if not (await takes_replies(session, [origin.post])).get(origin.post.uri):
        raise UndeliverableError("the post is deleted, blocked or closed to replies")
    return origin.root, origin.post
