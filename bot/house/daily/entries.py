"""What a player can ask of the daily game."""

from bot.games.daily import entry_of
from bot.house.accounts.players import enrol
from bot.house.daily import days, streaks, views
from bot.house.transaction import Transaction
from bot.model import daily as model
from bot.model.outcomes import Reason, RefusedError
from bot.model.people import Origin


async def enter(tx: Transaction, origin: Origin, command: model.EnterDaily) -> model.DailyEntered:
    today, daily = await _open_day(tx, origin), tx.tables.daily
    if (entry := entry_of(command.numbers)) is None:
        raise RefusedError(Reason.BAD_DAILY_ENTRY)
    account = await enrol(tx, origin.person)
    is_change = await daily.entries.put(account, today.number, entry, origin)
    if origin.place.community:
        await daily.places.note_member(origin.place.league, account.id, today.number)
    missed = command.meant_for if command.meant_for != today.number else None
    status = await views.status_of(tx.tables, origin.person, today)
    return model.DailyEntered(status, is_change, missed)


async def show(tx: Transaction, origin: Origin, command: model.ShowDaily) -> model.DailyStatus:
    return await views.status_of(tx.tables, origin.person, await _open_day(tx, origin))


async def show_standings(
    tx: Transaction, origin: Origin, command: model.ShowDailyStandings
) -> model.DailyStandingsWanted:
    await _open_day(tx, origin)
    return model.DailyStandingsWanted(command.period, command.page)


async def _open_day(tx: Transaction, origin: Origin) -> model.Day:
    if tx.on(origin.place).is_one_screen:
        raise RefusedError(Reason.NO_DAILY_HERE)
    if not days.is_on(tx):
        raise RefusedError(Reason.DAILY_IS_OFF)
    await streaks.follow_links(tx)
    return await days.today(tx)
