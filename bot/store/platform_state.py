from typing import TypeVar

from pydantic import BaseModel

from bot.model.people import Platform
from bot.store.table import Table

_Memo = TypeVar("_Memo", bound=BaseModel)


class PlatformState(Table):
    async def get(self, platform: Platform, key: str, shape: type[_Memo]) -> _Memo | None:
        row = await self._one(
            "SELECT value FROM memos WHERE platform = ? AND key = ?", platform, key
        )
        return shape.model_validate_json(row[0]) if row else None

    async def put(self, platform: Platform, key: str, memo: BaseModel) -> None:
        await self._write(
            "INSERT OR REPLACE INTO memos VALUES (?, ?, ?)", platform, key, memo.model_dump_json()
        )

    async def remove(self, platform: Platform, key: str) -> None:
        await self._write("DELETE FROM memos WHERE platform = ? AND key = ?", platform, key)
