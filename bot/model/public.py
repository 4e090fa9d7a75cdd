"""What the site may show. Nothing here holds a Discord name, id or server."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class PublicResult:
    """A finished match or WAR game, as a visitor with its address may see it."""

    id: str
    record: dict[str, Any]
    """Also all that the page knows of the players: a handle, or else a glaze."""
    token: str | None = None
    """What its address needs, if it is not published."""
    event_id: str | None = None
    """Its tournament, if that has a page."""
