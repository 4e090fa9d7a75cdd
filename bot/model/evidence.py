"""What the house itself knows of a result, for a check that is asked for in chat."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol


@dataclass(frozen=True, slots=True)
class StoredResult:
    record: dict[str, Any]
    names: Sequence[str] | None
    """The players as the asker's place knows them. None where the result may not be shown."""


class Evidence(Protocol):
    async def keys(self) -> Sequence[str]:
        """Return the house's own public keys."""

    async def account(self) -> str | None:
        """Return the house's DID or handle, if it has one."""

    async def result(self, match_id: str, did: str | None = None) -> StoredResult | None:
        """`did` is a WAR game's player, since such a game is stored with its player."""

    async def behind_page(self, match_id: str, token: str | None) -> dict[str, Any] | None:
        """Return the record of one of our own pages, if the asker may see it."""
