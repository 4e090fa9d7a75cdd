from pydantic import TypeAdapter

from bot.model.beacon_waits import BeaconWait, HeldFlip
from bot.model.people import Platform
from bot.store.table import Table

_FLIP = TypeAdapter(HeldFlip)


class BeaconWaits(Table):
    async def add(self, wait: BeaconWait, platform: Platform, flip: HeldFlip | None = None) -> None:
        await self._write(
            "INSERT INTO beacon_waits VALUES (?, ?, ?, ?, ?)",
            wait.subject,
            platform,
            wait.round,
            wait.account_id,
            _FLIP.dump_json(flip).decode() if flip else None,
        )

    async def remove(self, subject: str) -> None:
        await self._write("DELETE FROM beacon_waits WHERE subject = ?", subject)

    async def shown(self, platform: Platform) -> list[BeaconWait]:
        """Leave out those whose boards are being drawn, or "waiting" could land on the start."""
        rows = await self._run(
            "SELECT subject, round, account_id FROM beacon_waits WHERE platform = ?"
            " AND NOT EXISTS (SELECT 1 FROM outbox"
            " WHERE outdated_by IN (subject, 'war ' || subject))"
            " ORDER BY round",
            platform,
        )
        return [BeaconWait(*row) for row in rows]

    async def take_flip(self, game_id: str) -> HeldFlip | None:
        row = await self._one("DELETE FROM beacon_waits WHERE subject = ? RETURNING flip", game_id)
        return _FLIP.validate_json(row[0]) if row else None
