"""Listing notifications, whose order and cursor follow their authors' clocks."""

from datetime import datetime, timedelta

from bot.atproto.posts import Post, read_post
from bot.bluesky.session import Session
from bot.records.ids import timestamp

_PAGE = 100
_REASONS = ["mention", "reply"]
_TICK = timedelta(milliseconds=1)


async def list_posts(session: Session, back_to: datetime | None, most_pages: int) -> list[Post]:
    """Return at least a page of posts, and all since `back_to`, oldest first."""
    found: dict[str, Post] = {}
    cursor: str | None = None
    for _ in range(most_pages):
        page = await session.query(
            "app.bsky.notification.listNotifications",
            limit=_PAGE,
            reasons=_REASONS,
            # Left out, an old setting of the account's would hide everyone whom it does not follow.
            priority=False,
            cursor=cursor,
        )
        posts = list(filter(None, map(read_post, page["notifications"])))
        before = len(found)
        found |= {post.ref.uri: post for post in posts}
        if not page.get("cursor") or (posts and back_to and posts[-1].at < back_to):
            break
        # The server's cursor skips posts that tie with a page's last, so step back over them.
        is_full = len(page["notifications"]) >= _PAGE
        cursor = (
            timestamp(posts[-1].at + _TICK) if is_full and len(found) > before else page["cursor"]
        )
    # Listed newest first, so turning the result round also puts ties in their order.
    return sorted(found.values(), key=lambda post: post.at, reverse=True)[::-1]
