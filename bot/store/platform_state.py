from typing import TypeVar

from pydantic import BaseModel

from bot.model.people import Platform
from bot.store.table import Table

_State = TypeVar("_State", bound=BaseModel)


class PlatformState(Table):
    """What each platform keeps between runs, by key."""

    async def get(self, platform: Platform, key: str, shape: type[_State]) -> _State | None:
        row = await self._one(
            "SELECT value FROM memos WHERE platform = ? AND key = ?", platform, key
        )
        return shape.model_validate_json(row[0]) if row else None

    async def put(self, platform: Platform, key: str, state: BaseModel) -> None:
        await self._write(
            "INSERT OR REPLACE INTO memos VALUES (?, ?, ?)", platform, key, state.model_dump_json()
        )

    async def remove(self, platform: Platform, key: str) -> None:
        await self._write("DELETE FROM memos WHERE platform = ? AND key = ?", platform, key)

    async def remove_about(self, platform: Platform, subject: str) -> None:
        """Remove a key, and those that go on from it after a space."""
        await self._write(
            "DELETE FROM memos WHERE platform = ?1 AND key >= ?2 AND key < ?2 || '!'",
            platform,
            subject,
        )
