import json
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from bot.model.repo_tasks import ABOUT
from bot.store.table import Table, to_millis

_MINUTE = 60_000
_KEPT = timedelta(days=2)


@dataclass(slots=True)
class NotedPost:
    """Whom one of the bot's posts names, and what it tells of."""

    uids: set[str] = field(default_factory=set)
    matches: set[str] = field(default_factory=set)
    tournaments: set[str] = field(default_factory=set)


class Repo(Table):
    """What the bot has written to its Bluesky repo, and what that has cost."""

    async def note(self, uri: str, names: Iterable[str]) -> None:
        """Note whom a post names, and with `ABOUT` before its id, what it tells of."""
        for name in names:
            if name.startswith(ABOUT):
                subject = name.removeprefix(ABOUT)
                await self._write("INSERT OR IGNORE INTO post_subjects VALUES (?, ?)", uri, subject)
            else:
                await self._write("INSERT OR IGNORE INTO publications VALUES (?, ?)", name, uri)

    async def is_noted(self, uri: str, uid: str) -> bool:
        return await self._any("SELECT 1 FROM publications WHERE ref = ? AND uri = ?", uid, uri)

    async def named_in(self, uris: Collection[str]) -> list[str]:
        return await self._column(
            "SELECT DISTINCT ref FROM publications WHERE uri IN (SELECT value FROM json_each(?))",
            json.dumps(list(uris)),
        )

    async def last_named(self, prefix: str, oldest_key: str) -> dict[str, str]:
        """Return each DID's latest record among those under a prefix, the newest first."""
        rows = await self._run(
            "SELECT ref, max(uri) FROM publications INDEXED BY publications_by_uri"
            " WHERE uri BETWEEN ?1 || ?2 AND ?1 || '~' AND ref LIKE 'did:%'"
            " GROUP BY ref ORDER BY 2 DESC",
            prefix,
            oldest_key,
        )
        return {row[0]: row[1] for row in rows}

    async def take_posts_naming(self, uids: Collection[str]) -> dict[str, NotedPost]:
        """Return the posts and likes that name any of these people, and stop noting that."""
        theirs, listed = "ref IN (SELECT value FROM json_each(?1))", json.dumps(list(uids))
        uris = f"(SELECT uri FROM publications WHERE {theirs} AND uri LIKE '%/app.bsky.feed.%/%')"
        posts: dict[str, NotedPost] = defaultdict(NotedPost)
        for uri, uid in await self._run(
            f"SELECT uri, ref FROM publications WHERE uri IN {uris} ORDER BY uri", listed
        ):
            posts[uri].uids.add(uid)
        for uri, subject, is_tournament in await self._run(
            "SELECT uri, subject, subject IN (SELECT id FROM tournaments)"
            f" FROM post_subjects WHERE uri IN {uris}",
            listed,
        ):
            (posts[uri].tournaments if is_tournament else posts[uri].matches).add(subject)
        await self._write(f"DELETE FROM publications WHERE {theirs}", listed)
        return posts

    async def posts_about(self, subject: str) -> dict[str, set[str]]:
        """Return the posts that tell of something, each with all that it tells of."""
        posts: dict[str, set[str]] = defaultdict(set)
        for uri, each in await self._run(
            "SELECT uri, subject FROM post_subjects"
            " WHERE uri IN (SELECT uri FROM post_subjects WHERE subject = ?)",
            subject,
        ):
            posts[uri].add(each)
        return posts

    async def remove(self, uri: str) -> None:
        await self._write("DELETE FROM publications WHERE uri = ?", uri)
        await self._write("DELETE FROM post_subjects WHERE uri = ?", uri)

    async def spend(self, now: datetime, points: int, blobs: int) -> None:
        await self._write(
            "INSERT INTO spending VALUES (?, ?, ?) ON CONFLICT DO UPDATE"
            " SET points = points + excluded.points, blobs = blobs + excluded.blobs",
            to_millis(now) // _MINUTE,
            points,
            blobs,
        )
        await self._write(
            "DELETE FROM spending WHERE minute < ?", to_millis(now - _KEPT) // _MINUTE
        )

    async def points_spent(self, now: datetime) -> tuple[int, int]:
        """Return the points of the last hour, and of the last day."""
        hour, day = [await self.spent(now - timedelta(hours=hours)) for hours in (1, 24)]
        return hour[0], day[0]

    async def spent(self, since: datetime) -> tuple[int, int]:
        """Return points and blobs, counting the whole of the first minute."""
        [(points, blobs)] = await self._run(
            "SELECT total(points), total(blobs) FROM spending WHERE minute >= ?",
            to_millis(since) // _MINUTE,
        )
        return int(points), int(blobs)
