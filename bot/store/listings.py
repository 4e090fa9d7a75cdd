import json
from collections.abc import Collection
from typing import NamedTuple

from bot.model.people import Person, Platform
from bot.store.table import Table

_WAR_GAMES_SEARCHED = 2000


class Listing(NamedTuple):
    match_id: str
    pairing: str
    """Matches that are equal in this are all shown, or none is."""


class Listings(Table):
    """What the site looks up. Triggers keep these tables, and the house decides what is shown."""

    async def consent_version(self) -> int:
        return int(await self._value("SELECT version FROM consent"))

    async def faces(self, platforms: Collection[Platform]) -> list[int]:
        rows = await self._run(
            "SELECT face, sum(rolled) FROM faces"
            " WHERE platform IN (SELECT value FROM json_each(?)) GROUP BY face",
            json.dumps(list(platforms)),
        )
        rolled = {row[0]: row[1] for row in rows}
        return [rolled.get(face, 0) for face in range(1, 7)]

    async def newest(self, platform: Platform, limit: int) -> list[Listing]:
        rows = await self._run(
            "SELECT match_id, pairing FROM listings INDEXED BY listings_by_platform"
            " WHERE platform = ? AND seat = 1 ORDER BY serial DESC LIMIT ?",
            platform,
            limit,
        )
        return [Listing(*row) for row in rows]

    async def newest_war(self, platform: Platform, limit: int) -> list[tuple[str, Person]]:
        rows = await self._run(
            "SELECT game_id, key, name FROM war_results CROSS JOIN accounts ON id = account_id"
            " WHERE serial > (SELECT max(serial) FROM war_results) - ? AND platform = ?"
            " ORDER BY serial DESC LIMIT ?",
            _WAR_GAMES_SEARCHED,
            platform,
            limit,
        )
        return [(game_id, Person(platform, key, name)) for game_id, key, name in rows]

    async def in_tournament(self, tournament_id: str) -> list[tuple[Listing, int]]:
        """Return its matches as they finished, each with its fixture."""
        rows = await self._run(
            "SELECT match_id, pairing, fixture FROM listings"
            " WHERE tournament_id = ? AND seat = 1 ORDER BY serial",
            tournament_id,
        )
        return [(Listing(*row[:2]), row[2]) for row in rows]

    async def pairings(self, did: str) -> list[tuple[Listing, int, int, int]]:
        """Return the newest match of each pairing, and how many were played, won and lost."""
        rows = await self._run(
            "SELECT match_id, pairing, count(*), total(has_won), total(NOT has_won), max(serial)"
            " FROM listings WHERE did = ? GROUP BY pairing ORDER BY max(serial) DESC",
            did,
        )
        return [(Listing(*row[:2]), row[2], int(row[3]), int(row[4])) for row in rows]

    async def history(self, did: str, pairings: list[str], limit: int, skip: int) -> list[str]:
        return await self._column(
            "SELECT match_id FROM listings WHERE did = ?"
            " AND pairing IN (SELECT value FROM json_each(?))"
            " ORDER BY serial DESC LIMIT ? OFFSET ?",
            did,
            json.dumps(pairings),
            limit,
            skip,
        )

    async def on_bluesky(self, handle_or_did: str) -> Person | None:
        """A handle that has changed hands belongs to the newer account."""
        which = "key = ?" if handle_or_did.startswith("did:") else "handle = ? COLLATE NOCASE"
        row = await self._one(
            f"SELECT key, handle FROM accounts WHERE platform = 'bluesky' AND {which}"
            " ORDER BY id DESC",
            handle_or_did,
        )
        return Person(Platform.BLUESKY, *row) if row else None
