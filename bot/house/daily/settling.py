"""Scoring each day once its dice are out, in steps short enough for a click to pass between."""

from collections.abc import Mapping
from dataclasses import replace

from bot.games import daily
from bot.house.daily import days, posts, streaks
from bot.house.transaction import Transaction
from bot.logs import get_logger
from bot.model.daily import Day
from bot.model.deadlines import Uptime
from bot.model.people import Platform
from bot.model.platforms import CHAT_PLATFORMS

_log = get_logger(__name__)

ENTRIES_PER_STEP = 500


async def step(tx: Transaction, uptimes: Mapping[Platform, Uptime]) -> bool:
    """Do what is due next, and say whether there is more. Days are settled in order."""
    if tx.beacon is None or not days.is_on(tx):
        return False
    today = await days.today(tx)
    up = [each for each in CHAT_PLATFORMS if each in uptimes]
    for platform in up:
        await streaks.note_uptime(tx, platform, uptimes[platform], today)
    await streaks.follow_links(tx)
    day = await tx.tables.daily.days.first_unsettled()
    if day is None or day == today:
        await posts.queue(tx, today, up)
        return False
    if (given := tx.beacon.ask(day.round)) is None:
        return False
    day = replace(day, signature=given.signature)
    if await _score_some(tx, day) < ENTRIES_PER_STEP:
        await tx.tables.daily.days.save(day)
        await streaks.note_late_dice(tx, day, today)
        _log.info("A daily game is settled", number=day.number, round=day.round)
    return True


async def _score_some(tx: Transaction, day: Day) -> int:
    """A score and its part in a record are written together, so a kill counts nothing twice."""
    table, turns = tx.tables.daily.entries, day.turns
    entries = await table.unscored(day.number, ENTRIES_PER_STEP)
    records = await table.records([entry.entrant for entry in entries])
    required = await streaks.required_days(tx.tables, day.number - 1)
    scores = {entry.id: sum(daily.turn_scores(turns, entry.numbers)) for entry in entries}
    for entry in entries:
        stored = records.get(entry.entrant)
        since = required[stored.platform] if stored else 0
        records[entry.entrant] = streaks.extended(stored, entry, day, scores[entry.id], since)
    await table.set_scores(scores)
    await table.save_records(records)
    return len(entries)
