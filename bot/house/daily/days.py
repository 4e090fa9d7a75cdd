"""Which day is open."""

from datetime import UTC, datetime, timedelta

from bot.games.beacon import due_at
from bot.house.transaction import Transaction
from bot.model.daily import Day, next_close, round_of

# No change of `daily.closes` makes a day this long.
_TOO_FAR_AHEAD = timedelta(days=3)


def is_on(tx: Transaction) -> bool:
    return tx.settings.has_daily_game and tx.beacon is not None


async def today(tx: Transaction) -> Day:
    """Return the day that takes entries, and open one if the last has closed."""
    days, closes, now = tx.tables.daily.days, tx.settings.daily.closes, _true_time(tx)
    latest = await days.latest()
    if latest is None:
        number, closes_at = 1, next_close(now, closes)
    elif latest.closes_at <= now or latest.signature:
        number, closes_at = latest.number + 1, next_close(now, closes, latest.date)
    elif latest.closes_at - now > _TOO_FAR_AHEAD and _knows_the_time(tx):
        # It was opened by a clock that was far ahead. Neither round is out, so this is no new try.
        before = await days.get(latest.number - 1)
        number = latest.number
        closes_at = next_close(now, closes, before.date) if before else next_close(now, closes)
        if closes_at >= latest.closes_at:
            return latest
    else:
        return latest
    day = Day(number, closes_at, round_of(closes_at))
    await days.save(day)
    return day


def _true_time(tx: Transaction) -> datetime:
    """A round proves that its time has come, however slow our clock is."""
    if tx.beacon is None or tx.beacon.latest is None:
        return tx.now
    return max(tx.now, datetime.fromtimestamp(due_at(tx.beacon.latest.round), UTC))


def _knows_the_time(tx: Transaction) -> bool:
    return tx.beacon is not None and tx.beacon.is_up()
