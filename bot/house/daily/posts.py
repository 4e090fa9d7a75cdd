"""One post a day in each place, and one reply to each entry that was a post.

Nothing is queued for a platform that is down, or while a closed day has no dice. So however long
an outage was, it ends with one post.
"""

from collections.abc import Collection
from datetime import timedelta

from bot.house.accounts.mentions import may_mention
from bot.house.daily import days, streaks, views
from bot.house.transaction import Transaction
from bot.model.daily import (
    RESULTS_LANE,
    ChooseDailyChannel,
    DailyChannelChosen,
    DailyPost,
    DailyScored,
    Day,
    post_subject,
)
from bot.model.outbox import Notice, OutboxEntry
from bot.model.outcomes import Reason, RefusedError
from bot.model.people import Obstacle, Origin, Place, Platform
from bot.model.platforms import PUBLISHER

_PLACES_PER_TICK = 50
_REPLIES_PER_TICK = 10
_RETRY_A_REFUSAL = timedelta(hours=1)
_OWN_FEED = Place(PUBLISHER, "")


async def choose_channel(
    tx: Transaction, origin: Origin, command: ChooseDailyChannel
) -> DailyChannelChosen:
    """A channel that is newly chosen gets today's post at the next tick."""
    places, here = tx.tables.daily.places, origin.place
    if not (origin.manages_server and here.community):
        raise RefusedError(Reason.NOT_A_SERVER_MANAGER)
    if command.channel and not days.is_on(tx):
        raise RefusedError(Reason.DAILY_IS_OFF)
    if (chosen := await places.channel(here)) != command.channel:
        await tx.tables.outbox.drop_outdated(_lane(here))
        if command.channel:
            await places.choose(Place(here.platform, command.channel, here.community))
        elif chosen:
            await places.remove(Place(here.platform, chosen, here.community))
    return DailyChannelChosen(command.channel)


async def queue(tx: Transaction, today: Day, up: Collection[Platform]) -> None:
    daily = tx.tables.daily
    if PUBLISHER in up:
        await _turn_to(tx, today)
    for platform in up:
        if due := await daily.places.take_due(platform, today.number, _PLACES_PER_TICK):
            post = DailyPost(today, await daily.days.last_settled())
            for place in due:
                await tx.tables.outbox.drop_outdated(_lane(place))
                await tx.queue_in_bulk(Notice(place, post), _lane(place))
    if PUBLISHER in up and not await tx.tables.outbox.first_in(PUBLISHER, RESULTS_LANE):
        await _queue_replies(tx)


async def mend_after_forgetting(tx: Transaction, retracted: Collection[str]) -> None:
    """Have today's post worded again if it named them, or may be being worded now."""
    tables, today = tx.tables, await tx.tables.daily.days.latest()
    first = await tables.outbox.first_in(PUBLISHER, _lane(_OWN_FEED))
    waiting = await tables.outbox.get(first.id) if first else None
    if today and (post_subject(today) in retracted or (waiting and not waiting.draft)):
        await tables.outbox.drop_outdated(_lane(_OWN_FEED))
        # Otherwise a newer post is due anyway.
        if await tables.daily.places.last_posted(_OWN_FEED) == today.number:
            post = DailyPost(today, await tables.daily.days.last_settled())
            await tx.queue_in_bulk(Notice(_OWN_FEED, post), _lane(_OWN_FEED))


async def note_refusal(
    tx: Transaction, entry: OutboxEntry, post: DailyPost, obstacle: Obstacle
) -> timedelta | None:
    """Keep a post while its day is open. It is also tried whenever its server changes access."""
    if obstacle is Obstacle.CHANNEL_GONE:
        await tx.tables.daily.places.remove(entry.notice.place)
    if obstacle in (Obstacle.CHANNEL_GONE, Obstacle.BOT_REMOVED) or post.today.closes_at <= tx.now:
        return None
    await tx.tables.outbox.note_refusal(entry.id, entry.refused_since or tx.now)
    return _RETRY_A_REFUSAL


async def _turn_to(tx: Transaction, today: Day) -> None:
    """Replies that the write budget has not allowed since the last post are never sent."""
    daily = tx.tables.daily
    posted = await daily.places.last_posted(_OWN_FEED)
    if posted is None:
        await daily.places.choose(_OWN_FEED)
    elif posted < today.number:
        await daily.entries.leave_unanswered(before=posted)
        await tx.tables.outbox.drop_outdated(RESULTS_LANE)


async def _queue_replies(tx: Transaction) -> None:
    tables = tx.tables
    for entry, origin in await tables.daily.entries.take_unanswered(_REPLIES_PER_TICK):
        day = await tables.daily.days.get(entry.day)
        if day and await may_mention(tables, origin.person):
            result = await views.result_of(tables, day, entry)
            scored = DailyScored(result, await streaks.current(tables, entry, day))
            await tx.queue_in_bulk(Notice(origin.place, scored, origin), RESULTS_LANE)


def _lane(place: Place) -> str:
    return f"daily {place.league}"
