from pydantic import TypeAdapter

from bot.records.signature import SigningKey
from bot.store.table import Table

_KEY = TypeAdapter(SigningKey)
# In place of a platform's name, so that no platform's memory reaches these memos.
OWNER = "house keys"
NEWEST_FIRST = f"SELECT value FROM memos WHERE platform = '{OWNER}' ORDER BY key DESC"


class Keys(Table):
    """The house's signing keys. The newest signs, and earlier ones still vouch for old results."""

    async def public(self) -> list[str]:
        """Return each key's `did:key`, newest first."""
        return [key.did for key in await self._all()]

    async def signing(self) -> SigningKey:
        """Return the newest key, which is made if there is none."""
        return next(iter(await self._all()), None) or await self.add()

    async def add(self) -> SigningKey:
        key = SigningKey.generate()
        await self._write(
            "INSERT INTO memos SELECT ?1, printf('%06d', count(*) + 1), ?2 FROM memos"
            " WHERE platform = ?1",
            OWNER,
            _KEY.dump_json(key).decode(),
        )
        return key

    async def _all(self) -> list[SigningKey]:
        return [_KEY.validate_json(each) for each in await self._column(NEWEST_FIRST)]
