"""A player may show a day's result to each channel once."""

from bot.house.transaction import Transaction
from bot.model.people import POSTS_KEPT, Origin
from bot.store import Tables


async def has_shared_daily(tables: Tables, origin: Origin, number: int) -> bool:
    return not await tables.events.unseen(origin.place.platform, [_mark(origin, number)])


async def note_share(tx: Transaction, origin: Origin, number: int) -> None:
    await tx.tables.events.claim(origin.place.platform, _mark(origin, number), tx.now + POSTS_KEPT)


def _mark(origin: Origin, number: int) -> str:
    return f"shared daily {number} {origin.person.uid} {origin.place.channel}"
