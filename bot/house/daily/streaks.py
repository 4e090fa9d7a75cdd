"""Streaks and weekly sums. A day that could not be entered throughout breaks no streak."""

from datetime import timedelta

from bot.house.transaction import Transaction
from bot.model.daily import DailyRecord, Day
from bot.model.deadlines import Uptime
from bot.model.people import Platform
from bot.model.platforms import CHAT_PLATFORMS
from bot.store import Tables
from bot.store.daily.entries import Entry, KeptRecord

_BEAT_EVERY = timedelta(seconds=30)
_AN_OUTAGE = timedelta(minutes=10)


async def note_uptime(tx: Transaction, platform: Platform, uptime: Uptime, today: Day) -> None:
    """A short gap excuses a day only if it hid the close, and so made an entry late."""
    days = tx.tables.daily.days
    last = await days.last_beat(platform)
    if last is not None and uptime.since > last:
        is_long = uptime.since - last >= _AN_OUTAGE
        await days.excuse(platform, last, today.closes_at if is_long else uptime.since)
    elif last is not None and abs(uptime.through - last) < _BEAT_EVERY:
        return
    await days.beat(platform, uptime.through)


async def note_late_dice(tx: Transaction, day: Day, today: Day) -> None:
    """The post that opens a day waits for the dice of the day before."""
    if tx.now - day.rolled_at >= _AN_OUTAGE:
        for platform in CHAT_PLATFORMS:
            await tx.tables.daily.days.excuse(platform, day.closes_at, today.closes_at)


async def required_days(tables: Tables, through: int) -> dict[Platform, int]:
    return {each: await tables.daily.days.last_required(each, through) for each in CHAT_PLATFORMS}


async def current(tables: Tables, entry: Entry, settled: Day) -> int:
    """Return the streak of whoever made an entry, as of the last day that was settled."""
    stored = (await tables.daily.entries.records([entry.entrant])).get(entry.entrant)
    if stored is None:
        return 0
    required = await tables.daily.days.last_required(stored.platform, settled.number)
    return stored.record.streak if stored.record.last_day >= required else 0


def extended(
    stored: KeptRecord | None, entry: Entry, day: Day, score: int, required: int
) -> KeptRecord:
    record = stored.record if stored else DailyRecord()
    return KeptRecord(entry.id, entry.platform, record.after(day, score, required))


async def follow_links(tx: Transaction) -> None:
    """Make one entrant of accounts that have been linked, and two of those that have parted."""
    daily = tx.tables.daily
    if not (relinked := await daily.entries.take_relinked()):
        return
    days = {day.number: day for day in await daily.days.all()}
    for account_id in relinked:
        entries = await daily.entries.all_of(account_id)
        counted, stored = {entry.day: entry for entry in entries}, None
        for entry in entries:
            day = days[entry.day]
            if entry is not counted[entry.day]:
                # A settled day's table stays as it was told.
                if day.signature is None:
                    await daily.entries.remove(entry.id)
            elif entry.score is not None:
                platform = stored.platform if stored else entry.platform
                required = await daily.days.last_required(platform, day.number - 1)
                stored = extended(stored, entry, day, entry.score, required)
        if stored:
            await daily.entries.save_records({entries[0].entrant: stored})
