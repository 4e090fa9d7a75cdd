"""A stored row that cannot be read is set aside, and everything else goes on."""

from bot.house.matches import lifecycle
from bot.house.tournaments import running
from bot.house.transaction import Transaction
from bot.logs import get_logger

_log = get_logger(__name__)


async def set_aside(tx: Transaction, table: str, row_id: str) -> None:
    tables = tx.tables
    if not await tables.set_aside.add(table, row_id):
        return
    _log.error("A stored row cannot be read, and is set aside", table=table, id=row_id)
    if table == "outbox":
        for match_id in {each.subject for each in await tables.deadlines.waiting_for(int(row_id))}:
            if (match := await tables.matches.get(match_id)) and (
                match.place.platform in tx.adapters
            ):
                await lifecycle.announce_again(tx, match)
    elif table == "matches":
        await tables.deadlines.clear(row_id)
        await running.replace_match(tx, row_id)
