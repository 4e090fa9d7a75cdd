"""WAR's boards, when no interaction shows them."""

from dataclasses import replace

from discord.utils import snowflake_time

from bot.house import House, with_current_pledge
from bot.model.outbox import OutboxEntry
from bot.model.ports import Workers
from bot.model.war import WarUpdate
from bot.pictures.war_card import draw_war
from cogs.delivery.api import DiscordApi
from cogs.views import war_board


async def send_war_board(
    house: House, api: DiscordApi, workers: Workers, entry: OutboxEntry, update: WarUpdate
) -> None:
    """Show a board on the message that was pressed, or anew."""
    channel, origin, game = int(entry.notice.place.channel), entry.notice.answers, update.game
    if update.is_new_promise:
        await _send_pledge(house, api, entry, update)
        return
    card = None
    if update.board and update.result and api.may_attach(channel):
        card = await workers.run(draw_war, game, update.person)
    panel = war_board.board(update, card, house.settings.web.public_url)
    is_answered = bool(update.story or game.awaits_beacon or update.board)
    # New game is pressed on the last game's board, which keeps its result.
    pressed = update.board or (origin.pressed if origin and is_answered else None)
    if pressed and await api.edit_board(channel, int(pressed), panel):
        return
    mark = war_board.mark(update)
    sent = await api.find(channel, mark, entry.queued_at)
    # An edit would leave the time of the pledge's message proving nothing.
    must_stay = game.promise is not None and not is_answered
    if not (sent and (must_stay or await api.edit_board(channel, sent, panel))):
        await api.send(channel, panel, f"{mark} {entry.id}")


async def _send_pledge(
    house: House, api: DiscordApi, entry: OutboxEntry, update: WarUpdate
) -> None:
    """Find the first board, which the command's answer or an earlier try may have left."""
    channel, key = int(entry.notice.place.channel), f"{war_board.mark(update)} {entry.id}"
    update = await with_current_pledge(house.views, update)
    if not (sent := await api.find(channel, war_board.pledge_line(update), entry.queued_at)):
        api.require_sending(channel)
        game = await house.reports.war_pledge_to_send(update.person, update.game.id, key)
        update = replace(update, game=game or update.game)
        panel = war_board.board(update, site=house.settings.web.public_url)
        sent = await api.send(channel, panel, f"{key} {update.game.pledge}")
    await report_promise(house, update, sent)


async def report_promise(house: House, update: WarUpdate, message_id: int) -> None:
    if update.is_new_promise:
        shown_at = snowflake_time(message_id)
        await house.reports.war_pledge_shown(update.person, update.game, shown_at)
