import json
from collections.abc import Iterable

from bot.store.table import Table


class Participants(Table):
    """Whom each match or tournament names."""

    async def note(self, subject: str, uids: Iterable[str]) -> None:
        await self._write(
            "INSERT OR IGNORE INTO parties SELECT value, ? FROM json_each(?)",
            subject,
            json.dumps(sorted(uids)),
        )

    async def take_naming(self, uid: str) -> list[str]:
        """Return the ids of all that name someone, and stop noting that they do."""
        rows = await self._run("DELETE FROM parties WHERE ref = ? RETURNING subject", uid)
        return [subject for (subject,) in rows]
