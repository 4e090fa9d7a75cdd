from datetime import datetime

from pydantic import TypeAdapter

from bot.model.tournaments import Tournament
from bot.store.table import Table

_TOURNAMENT = TypeAdapter(Tournament)
_MOST_SEARCHED = 200


class Tournaments(Table):
    async def save(self, tournament: Tournament) -> None:
        await self._write(
            "INSERT INTO tournaments VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)"
            " ON CONFLICT DO UPDATE SET channel = ?4, is_live = ?5, has_bracket = ?6, state = ?7",
            tournament.id,
            tournament.place.league,
            tournament.number,
            tournament.place.channel,
            tournament.stage.is_live,
            tournament.bracket is not None,
            _TOURNAMENT.dump_json(tournament).decode(),
        )

    async def get(self, tournament_id: str) -> Tournament | None:
        return next(iter(await self._where("id = ?", tournament_id)), None)

    async def live_in(self, league: str) -> list[Tournament]:
        return await self._where("is_live AND league = ? ORDER BY rowid", league)

    async def live(self) -> list[Tournament]:
        return await self._where("is_live")

    async def last_played(self, league: str, number: int | None) -> Tournament | None:
        found = await self._where(
            "league = ?1 AND number = coalesce(?2, number) AND has_bracket"
            " ORDER BY rowid DESC LIMIT 1",
            league,
            number,
        )
        return next(iter(found), None)

    async def editions(self, of: Tournament) -> int:
        """Count those of its series that have started."""
        query = "SELECT count(*) FROM tournaments WHERE league = ? AND number = ? AND has_bracket"
        return int(await self._value(query, of.place.league, of.number))

    async def ids_in_series(self, of: Tournament) -> list[str]:
        """Return the latest, newest first."""
        query = (
            "SELECT id FROM tournaments WHERE league = ? AND number = ? ORDER BY rowid DESC LIMIT ?"
        )
        return await self._column(query, of.place.league, of.number, _MOST_SEARCHED)

    async def played_in_series(self, of: Tournament, most: int) -> list[Tournament]:
        condition = "league = ? AND number = ? AND has_bracket ORDER BY rowid DESC LIMIT ?"
        return await self._where(condition, of.place.league, of.number, most)

    async def finished_since(self, league: str, at: datetime) -> list[Tournament]:
        return await self._where(
            "rowid IN (SELECT rowid FROM tournaments WHERE league = ?1 AND has_bracket"
            " AND NOT is_live ORDER BY rowid DESC LIMIT ?3)"
            " AND julianday(iif(json_valid(state), json_extract(state, '$.finished_at'), NULL))"
            " >= julianday(?2)",
            league,
            at.isoformat(),
            _MOST_SEARCHED,
        )

    async def numbers_at(self, channel: str) -> set[int]:
        rows = await self._run("SELECT DISTINCT number FROM tournaments WHERE channel = ?", channel)
        return {number for (number,) in rows}

    async def next_number(self, league: str) -> int:
        last = await self._value("SELECT max(number) FROM tournaments WHERE league = ?", league)
        return int(last or 0) + 1

    async def _where(self, condition: str, *parameters: object) -> list[Tournament]:
        rows = await self._run(
            f"SELECT id, CAST(state AS BLOB) FROM tournaments WHERE {condition}", *parameters
        )
        return [
            each
            for row in rows
            if (each := self._decode(_TOURNAMENT.validate_json, "tournaments", *row))
        ]
