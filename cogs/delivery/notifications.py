"""Reports on Discord, and the messages that the outbox sends once."""

from bot.model.outbox import OutboxEntry
from bot.model.outcomes import Reported
from bot.model.ports import Workers
from bot.model.tournaments import Event, TournamentNews
from bot.text.reporter import report
from cogs.delivery.api import DiscordApi
from cogs.views.markdown import TEXT_STYLE, fits, mention, small, unseen
from cogs.views.panel import Panel
from cogs.views.tournament_panels import check_in_button


async def worded(outcome: Reported, workers: Workers) -> str:
    told = await report(outcome, TEXT_STYLE, workers)
    link = ["[{}](<{}>)".format(*told.hyperlink)] if told.hyperlink else []
    texts = ("\n".join([*lines, *link]) for lines in told.versions())
    return next(filter(fits, texts))


async def send_notification(
    api: DiscordApi, entry: OutboxEntry, outcome: Reported, workers: Workers
) -> None:
    """Send a report once: to its channel or, if it has none, to its one reader."""
    notice, mark = entry.notice, unseen(entry.id)
    place = notice.place.channel
    channel = int(place) if place else await api.private_channel(int(notice.calls[0].key))
    # The first release's mark was visible, and it may have sent this one just before an upgrade.
    if await api.find(channel, (mark, f"Note {entry.id}."), entry.queued_at) is None:
        called, words = " ".join(map(mention, notice.calls)), await worded(outcome, workers)
        # A push shows only the first words, which a long list of names would use up.
        text = f"{words}\n{called}" if len(notice.calls) > 1 else f"{called} {words}".lstrip()
        rows = []
        if isinstance(outcome, TournamentNews) and outcome.event is Event.CHECK_IN:
            rows = [[check_in_button(outcome.tournament)]]
        panel = Panel(text, rows, small(mark), pings=notice.calls)
        # A direct message notifies its reader with or without a mention.
        is_silent = not place and await api.is_muted(notice.calls[0])
        await api.send(channel, panel, f"{mark} {entry.queued_at}", is_silent)
