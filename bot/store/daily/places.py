from bot.model.people import Person, Place, Platform
from bot.store.table import Table


class Places(Table):
    """Where the day's post goes, and who is in each server's table."""

    async def channel(self, place: Place) -> str | None:
        """Return the channel that a place's server has chosen."""
        row = await self._one(
            "SELECT channel FROM daily_places WHERE platform = ? AND community = ?",
            place.platform,
            place.community,
        )
        return row[0] if row else None

    async def last_posted(self, place: Place) -> int | None:
        row = await self._one(
            "SELECT day FROM daily_places WHERE platform = ? AND community = ?",
            place.platform,
            place.community,
        )
        return row[0] if row else None

    async def choose(self, place: Place) -> None:
        await self._write(
            "INSERT OR REPLACE INTO daily_places VALUES (?, ?, ?, 0)",
            place.platform,
            place.community,
            place.channel,
        )

    async def remove(self, place: Place) -> None:
        await self._write(
            "DELETE FROM daily_places WHERE platform = ? AND community = ? AND channel = ?",
            place.platform,
            place.community,
            place.channel,
        )

    async def take_due(self, platform: Platform, day: int, limit: int) -> list[Place]:
        """Return places that have not had a day's post, and note that now they have."""
        rows = await self._run(
            "UPDATE daily_places SET day = ?2 WHERE platform = ?1 AND community IN"
            " (SELECT community FROM daily_places WHERE platform = ?1 AND day < ?2 LIMIT ?3)"
            " RETURNING channel, community",
            platform,
            day,
            limit,
        )
        return [Place(platform, *row) for row in rows]

    async def note_member(self, league: str, account_id: int, day: int) -> None:
        await self._write(
            "INSERT OR REPLACE INTO daily_members VALUES (?, ?, ?)", league, account_id, day
        )

    async def remove_member(self, league: str, person: Person) -> None:
        await self._write(
            "DELETE FROM daily_members WHERE league = ?"
            " AND account_id = (SELECT id FROM accounts WHERE platform = ? AND key = ?)",
            league,
            person,
        )
