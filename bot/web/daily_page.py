"""The daily game's pages."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from datetime import date
from math import ceil

from bot.games.beacon import address_of
from bot.house import PublicViews
from bot.model.daily import DailyPeriod, Day
from bot.model.public import PublicTable
from bot.text import daily_page as daily_words
from bot.text import site as words
from bot.web.render import render

_LEADERS, _PAGE = 10, 50
_PERIODS = {"week": DailyPeriod.WEEK, "streaks": DailyPeriod.STREAKS}


def subject_of(typed: str) -> date | int | DailyPeriod | None:
    """Read what follows `/daily/`: a date, a day's number, `week` or `streaks`."""
    if typed.isdecimal() and len(typed) < 8:
        return int(typed)
    with suppress(ValueError):
        return date.fromisoformat(typed)
    return _PERIODS.get(typed)


async def daily_page(
    views: PublicViews,
    table_of: Callable[[DailyPeriod, Day], Awaitable[PublicTable]],
    subject: date | int | DailyPeriod | None,
    page: int,
) -> str | None:
    """With no subject it is the last day that was rolled, and the top of each table."""
    period = subject if isinstance(subject, DailyPeriod) else DailyPeriod.DAY
    shown = await views.daily(None if isinstance(subject, DailyPeriod) else subject)
    if shown is None:
        return None
    periods, size = (list(DailyPeriod), _LEADERS) if subject is None else ([period], _PAGE)
    tables = [await table_of(each, shown.day) for each in periods] if shown.day else []
    return render(
        "daily.html",
        words=words,
        daily=daily_words,
        shown=shown,
        period=period,
        tables=[_paged(each, page, size) for each in tables],
        is_front=subject is None,
        address_of=address_of,
        bot=await views.bot_handle(),
        is_on_discord=views.settings.discord.token is not None,
    )


def _paged(table: PublicTable, page: int, size: int) -> tuple[PublicTable, int, int]:
    """Return a page, its number and how many there are. A page past the last is the last."""
    pages = max(ceil(len(table.lines) / size), 1)
    page = min(page, pages)
    return replace(table, lines=table.lines[(page - 1) * size : page * size]), page, pages
