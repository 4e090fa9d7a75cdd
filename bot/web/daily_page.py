"""The daily game's pages."""

from contextlib import suppress
from datetime import date

from bot.games.beacon import address_of
from bot.house import PublicViews
from bot.model.daily import DailyPeriod
from bot.text import daily_page as daily_words
from bot.text import site as words
from bot.web.render import render

_LEADERS = 10
_PERIODS = {"week": DailyPeriod.WEEK, "streaks": DailyPeriod.STREAKS}


def subject_of(typed: str) -> date | int | DailyPeriod | None:
    """Read what follows `/daily/`: a date, a day's number, `week` or `streaks`."""
    if typed.isdecimal() and len(typed) < 8:
        return int(typed)
    with suppress(ValueError):
        return date.fromisoformat(typed)
    return _PERIODS.get(typed)


async def daily_page(
    views: PublicViews, subject: date | int | DailyPeriod | None, page: int
) -> str | None:
    """With no subject it is the last day that was rolled, and the top of each table."""
    period = subject if isinstance(subject, DailyPeriod) else DailyPeriod.DAY
    shown = await views.daily(None if isinstance(subject, DailyPeriod) else subject)
    if shown is None:
        return None
    tables = []
    if shown.day and subject is None:
        tables = [await views.daily_table(each, shown.day, limit=_LEADERS) for each in DailyPeriod]
    elif shown.day:
        tables = [await views.daily_table(period, shown.day, page)]
    return render(
        "daily.html",
        words=words,
        daily=daily_words,
        shown=shown,
        period=period,
        tables=tables,
        is_front=subject is None,
        address_of=address_of,
        bot=await views.bot_handle(),
        is_on_discord=views.settings.discord.token is not None,
    )
