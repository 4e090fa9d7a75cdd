"""A server's one post of the day."""

from bot.house import House, daily_standings
from bot.logs import get_logger
from bot.model.daily import DailyPost, DailyStandings, Day
from bot.model.outbox import OutboxEntry
from bot.model.ports import Workers
from bot.pictures.daily_card import DayCard, draw_day
from bot.pictures.frame import Picture
from cogs.delivery.api import DiscordApi
from cogs.views import daily_panels
from cogs.views.markdown import unseen

_log = get_logger(__name__)


async def send_daily_post(
    house: House, api: DiscordApi, entry: OutboxEntry, news: DailyPost, workers: Workers
) -> None:
    place, mark = entry.notice.place, unseen(entry.id)
    channel = int(place.channel)
    # A newer post is about to take the place of one whose day has closed.
    if news.today.closes_at <= house.clock():
        return
    api.require_sending(channel)
    if await api.find(channel, mark, entry.queued_at):
        return
    table, picture = await daily_standings(house.views, day=news.last, server=place), None
    if news.last and table.lines and api.may_attach(channel):
        picture = await _picture(news.last, table, workers)
    panel = daily_panels.post(news, table, picture, mark, house.settings.web.public_url)
    await api.send(channel, panel, f"{mark} {entry.queued_at}")


async def _picture(day: Day, table: DailyStandings, workers: Workers) -> Picture | None:
    named = [each.person for each in table.lines if each.rank == 1 and each.person]
    card = DayCard(
        day.number,
        day.date,
        day.turns,
        table.players,
        table.top,
        table.winners,
        named,
        is_of_server=True,
    )
    try:
        return await workers.run(draw_day, card)
    except Exception:
        _log.exception("A day could not be drawn", number=day.number)
        return None
