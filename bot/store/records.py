import json
from collections.abc import AsyncIterator, Collection
from typing import Any

from bot.games.table import SEATS, Seat
from bot.model.match import Match
from bot.records.ids import GUEST_HANDLE
from bot.store.table import Table

_PAGE = 500


class Records(Table):
    """Seat 1's copy of every finished match."""

    async def add(self, match: Match, record: dict[str, Any]) -> None:
        serial = await self._value(
            "INSERT INTO records (match_id, record) VALUES (?, ?) RETURNING serial",
            match.id,
            json.dumps(record, separators=(",", ":")),
        )
        for seat, player in enumerate(match.players, start=1):
            await self._write(
                "INSERT INTO seats (account_id, serial, seat) SELECT id, ?, ? FROM accounts"
                " WHERE id = ?",
                serial,
                seat,
                player.account_id,
            )

    async def erase_handles(self, match_id: str, dids: Collection[str]) -> None:
        for seat in SEATS:
            await self._write(
                "UPDATE records SET record = json_set(record, ?1 || '.handle', ?2)"
                " WHERE match_id = ?3"
                " AND json_extract(record, ?1 || '.did') IN (SELECT value FROM json_each(?4))",
                f"$.players[{seat - 1}]",
                GUEST_HANDLE,
                match_id,
                json.dumps(list(dids)),
            )

    async def remove(self, match_id: str) -> None:
        await self._write(
            "DELETE FROM seats WHERE serial = (SELECT serial FROM records WHERE match_id = ?)",
            match_id,
        )
        await self._write("DELETE FROM records WHERE match_id = ?", match_id)

    async def get(self, match_id: str) -> dict[str, Any] | None:
        row = await self._one("SELECT record FROM records WHERE match_id = ?", match_id)
        return json.loads(row[0]) if row else None

    async def each(
        self, account_id: int | None = None
    ) -> AsyncIterator[tuple[dict[str, Any], Seat]]:
        """Yield records in the order they finished, each with that account's seat, or seat 1."""
        serial = 0
        while rows := await self._page(account_id, after=serial):
            for _, record, seat in rows:
                yield json.loads(record), seat
            serial = rows[-1][0]

    async def _page(self, account_id: int | None, after: int) -> list[Any]:
        if account_id is None:
            return await self._run(
                "SELECT serial, record, 1 FROM records WHERE serial > ? ORDER BY serial LIMIT ?",
                after,
                _PAGE,
            )
        return await self._run(
            "SELECT serial, record, seat FROM seats JOIN records USING (serial)"
            " WHERE account_id = ? AND serial > ? ORDER BY serial LIMIT ?",
            account_id,
            after,
            _PAGE,
        )
