"""Results and standings, for a command, a post or the site. Nothing here writes."""

from bot.house.daily import streaks
from bot.model.daily import DailyPeriod, DailyResult, DailyStandings, DailyStatus, Day, Winners
from bot.model.people import Person, Place
from bot.store import Tables
from bot.store.daily.entries import Entry
from bot.store.daily.standings import Wanted

PAGE = 10
# Discord does not tell us who leaves a server.
_MEMBER_FOR_DAYS = 7


async def daily_standings(
    tables: Tables,
    period: DailyPeriod = DailyPeriod.DAY,
    *,
    day: Day | None = None,
    server: Place | None = None,
    reader: Person | None = None,
    page: int = 1,
    limit: int = PAGE,
) -> DailyStandings:
    """Return a server's own table or, with none, what anyone may see of everyone's.

    Only a day's standings can be had for an earlier day than the last that was settled.
    """
    if day is None or period is not DailyPeriod.DAY:
        day = await tables.daily.days.last_settled()
    if day is None or day.signature is None:
        return DailyStandings(period, None, is_of_server=server is not None)
    required = await streaks.required_days(tables, day.number)
    wanted = Wanted(period, day, required, limit, max(page, 1), reader)
    if server:
        since = day.number - _MEMBER_FOR_DAYS + 1
        return await tables.daily.standings.in_server(wanted, server.league, since)
    return await tables.daily.standings.in_public(wanted)


async def daily_winners(tables: Tables, day: Day) -> Winners:
    shown = await daily_standings(tables, day=day)
    named = tuple(each.person for each in shown.lines if each.rank == 1 and each.person)
    return Winners(shown.players, *await tables.daily.entries.top(day.number), named)


async def result_of(tables: Tables, day: Day, entry: Entry) -> DailyResult:
    assert entry.score is not None
    entries = tables.daily.entries
    rank = await entries.rank(day.number, entry.score)
    return DailyResult(day, entry.numbers, rank, await entries.count(day.number))


async def daily_result(tables: Tables, person: Person, number: int) -> DailyResult | None:
    """Return how someone did on a day, if it is settled and they entered."""
    account, day = await tables.accounts.find(person), await tables.daily.days.get(number)
    if account is None or day is None or day.signature is None:
        return None
    entry = await tables.daily.entries.newest(account.id, number - 1, number)
    return await result_of(tables, day, entry) if entry else None


async def status_of(tables: Tables, person: Person, today: Day) -> DailyStatus:
    if (account := await tables.accounts.find(person)) is None:
        return DailyStatus(today)
    days, entries = tables.daily.days, tables.daily.entries
    settled = await days.last_settled()
    through = settled.number if settled else 0
    own = await entries.newest(account.id, today.number - 1, today.number)
    closed = await entries.newest(account.id, through, today.number - 1)
    awaited = await days.get(closed.day) if closed else None
    last, streak = None, 0
    if settled and (scored := await entries.newest(account.id, 0, through)):
        last = await result_of(tables, await days.get(scored.day) or settled, scored)
        streak = await streaks.current(tables, scored, settled)
    return DailyStatus(today, own.numbers if own else None, last, streak, awaited)
