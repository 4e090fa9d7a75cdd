from pydantic import TypeAdapter

from bot.model.people import Person, Platform
from bot.model.stats import Stats
from bot.store.table import Table

_STATS = TypeAdapter(Stats)


class Standings(Table):
    async def get(self, league: str, person: Person) -> Stats | None:
        row = await self._one(
            "SELECT stats FROM accounts JOIN stats ON account_id = id"
            " WHERE platform = ? AND key = ? AND league = ?",
            person.platform,
            person.key,
            league,
        )
        return _STATS.validate_json(row[0]) if row else None

    async def save(self, league: str, person: Person, stats: Stats) -> None:
        """Keep nothing for someone who has no account, having asked to be forgotten."""
        # A REPLACE would not fire the trigger that uncounts the old rating.
        await self._write(
            "DELETE FROM stats WHERE league = ?"
            " AND account_id = (SELECT id FROM accounts WHERE platform = ? AND key = ?)",
            league,
            person.platform,
            person.key,
        )
        await self._write(
            "INSERT INTO stats SELECT id, ?, ?, ? FROM accounts WHERE platform = ? AND key = ?",
            league,
            stats.rating if stats.is_rated else None,
            _STATS.dump_json(stats).decode(),
            person.platform,
            person.key,
        )

    async def rank(self, league: str, rating: int) -> int:
        above = await self._value(
            "SELECT total(players) FROM rating_counts WHERE league = ? AND rating > ?",
            league,
            rating,
        )
        return int(above) + 1

    async def leaders(self, league: str, limit: int) -> list[tuple[Person, Stats]]:
        rows = await self._run(
            "SELECT platform, key, name, stats FROM stats JOIN accounts ON account_id = id"
            " WHERE league = ? AND rating IS NOT NULL ORDER BY rating DESC LIMIT ?",
            league,
            limit,
        )
        return [
            (Person(Platform(platform), key, name), _STATS.validate_json(stats))
            for platform, key, name, stats in rows
        ]
