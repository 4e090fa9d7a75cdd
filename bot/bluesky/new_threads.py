"""Moves a match to a thread of our own, which people can answer before we hear that it exists."""

from pydantic import BaseModel

from bot.house import House
from bot.house.matches import lifecycle
from bot.model.outbox import Parcel, RetryLaterError
from bot.model.people import Platform
from bot.store import Tables


class _Opener(BaseModel):
    """The parcel whose post is to begin the thread."""

    lane: str
    parcel_id: int


async def begin(house: House, parcel: Parcel, match_id: str, uri: str) -> None:
    async with house.sitting() as sitting:
        await lifecycle.relocate(sitting, match_id, uri)
        opener = _Opener(lane=parcel.lane, parcel_id=parcel.id)
        await sitting.tables.memos.put(Platform.BLUESKY, _key(match_id), opener)


async def hold_back(tables: Tables, parcel: Parcel, match_id: str) -> None:
    """A new thread is a new lane, and its news must not overtake the post that begins it."""
    opener = await tables.memos.get(Platform.BLUESKY, _key(match_id), _Opener)
    if opener and opener.lane != parcel.lane:
        waiting = await tables.outbox.in_lane(Platform.BLUESKY, opener.lane, 1)
        if waiting and waiting[0].id == opener.parcel_id:
            raise RetryLaterError("its thread is still being opened")


async def end(tables: Tables, match_id: str) -> None:
    await tables.memos.remove(Platform.BLUESKY, _key(match_id))


def _key(match_id: str) -> str:
    return f"opening {match_id}"
