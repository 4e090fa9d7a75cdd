"""Moves a match to a thread of our own, which people can answer before we hear that it exists."""

from pydantic import BaseModel

from bot.house import House
from bot.house.matches import lifecycle
from bot.model.outbox import OutboxEntry, RetryLaterError
from bot.model.people import Platform
from bot.store import Tables


class _Opener(BaseModel):
    """The entry whose post is to begin the thread."""

    lane: str
    parcel_id: int
    """The outbox entry's id, in its stored spelling."""


async def begin(house: House, entry: OutboxEntry, match_id: str, uri: str) -> None:
    async with house.transaction() as tx:
        await lifecycle.relocate(tx, match_id, uri)
        opener = _Opener(lane=entry.lane, parcel_id=entry.id)
        await tx.tables.platform_state.put(Platform.BLUESKY, _key(match_id), opener)


async def hold_back(tables: Tables, entry: OutboxEntry, match_id: str) -> None:
    """A new thread is a new lane, and its news must not overtake the post that begins it."""
    opener = await tables.platform_state.get(Platform.BLUESKY, _key(match_id), _Opener)
    if opener and opener.lane != entry.lane:
        waiting = await tables.outbox.in_lane(Platform.BLUESKY, opener.lane, 1)
        if waiting and waiting[0].id == opener.parcel_id:
            raise RetryLaterError("its thread is still being opened")


async def end(tables: Tables, match_id: str) -> None:
    await tables.platform_state.remove(Platform.BLUESKY, _key(match_id))


def _key(match_id: str) -> str:
    return f"opening {match_id}"
