from pydantic import TypeAdapter

from bot.model.people import Person, Platform
from bot.model.stats import Stats
from bot.store.table import Table
from bot.text.plain.names import NOT_KNOWN_HERE

_STATS = TypeAdapter(Stats)
# The flag has a column of its own, for the index.
_WHOLE = "json_set(stats, '$.is_provisional', is_provisional)"
_BEST_FIRST = "ORDER BY is_provisional, rating DESC, account_id"
_NAME_HERE = (
    "iif(platform = 'discord', coalesce((SELECT nickname FROM nicknames WHERE"
    f" (account_id, league) = (stats.account_id, stats.league)), '{NOT_KNOWN_HERE}'), name)"
)


class Standings(Table):
    async def get(self, league: str, person: Person) -> Stats | None:
        # The plus is for the reason given in `Accounts.find`.
        row = await self._one(
            f"SELECT {_WHOLE} FROM accounts JOIN stats ON account_id = id"
            " WHERE platform = +? AND key = ? AND league = ?",
            person,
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
            person,
        )
        await self._write(
            "INSERT INTO stats SELECT id, ?, ?, ?, ? FROM accounts WHERE platform = ? AND key = ?",
            league,
            stats.rating if stats.is_ranked else None,
            _STATS.dump_json(stats, exclude={"is_provisional"}).decode(),
            stats.is_provisional and stats.is_ranked,
            person,
        )

    async def note_opponent(self, league: str, person: Person, opponent: Person) -> int:
        """Return how many people someone has played, less any who have since been forgotten."""
        own = "SELECT id FROM accounts WHERE platform = ?2 AND key = ?3"
        await self._write(
            "INSERT OR IGNORE INTO opponents SELECT own.id, ?1, accounts.id"
            f" FROM ({own}) AS own, accounts WHERE platform = ?4 AND key = ?5",
            league,
            person,
            opponent,
        )
        met = await self._value(
            f"SELECT count(*) FROM opponents WHERE league = ?1 AND account_id = ({own})",
            league,
            person,
        )
        return int(met)

    async def rank(self, league: str, stats: Stats) -> int:
        """Every rating that is not provisional is above every one that is."""
        everyone = "SELECT total(players) FROM rating_counts WHERE league = ?1"
        provisional = "SELECT total(players) FROM provisional_counts WHERE league = ?1"
        above = await self._value(
            f"SELECT ({everyone}) - ({provisional} AND rating <= ?2)"
            if stats.is_provisional
            else f"SELECT ({everyone} AND rating > ?2) - ({provisional} AND rating > ?2)",
            league,
            stats.rating,
        )
        return int(above) + 1

    async def count_ranked(self, league: str) -> int:
        query = "SELECT total(players) FROM rating_counts WHERE league = ?"
        return int(await self._value(query, league))

    async def leaders(self, league: str, limit: int, skip: int = 0) -> list[tuple[Person, Stats]]:
        rows = await self._run(
            f"SELECT platform, key, {_NAME_HERE}, username, {_WHOLE}"
            " FROM stats JOIN accounts ON account_id = id"
            " WHERE league = ?1 AND account_id IN (SELECT account_id FROM stats"
            f" WHERE league = ?1 AND rating IS NOT NULL {_BEST_FIRST} LIMIT ?2 OFFSET ?3)"
            # The plus keeps SQLite from walking the whole league to save itself a sort.
            " ORDER BY +is_provisional, rating DESC, account_id",
            league,
            limit,
            skip,
        )
        return [
            (Person(Platform(platform), key, name, username=username), _STATS.validate_json(stats))
            for platform, key, name, username, stats in rows
        ]
