"""Posts the daily game: the day's post, receipts, results and standings."""

from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import assert_never

from bot.atproto.richtext import RichText
from bot.bluesky.cards import if_drawn_in_time
from bot.bluesky.poster import Composed, Composer
from bot.bluesky.threads import has_given_up_looking, place_for_answer
from bot.house import OverBudgetError, WriteKind, daily_standings, daily_winners, may_mention
from bot.model import daily
from bot.model.outbox import OutboxEntry, UndeliverableError
from bot.model.repo_tasks import ABOUT
from bot.pictures.daily_card import MOST_NAMED, DayCard, draw_day
from bot.text.bluesky import daily as words
from bot.text.bluesky.names import NameStyle

# A receipt that the write budget has held back this long past the close tells nobody anything.
_RECEIPTS_LAPSE = timedelta(hours=1)
_ROOM_FOR_A_NAME = 32


class DailyPoster(Composer):
    async def post(self, entry: OutboxEntry, outcome: daily.DailyReport) -> None:
        now, origin = self._house.clock(), entry.notice.answers
        match outcome:
            case daily.DailyPost(today):
                # After an outage, the house queues the post of the day that is open now.
                if today.closes_at > now:
                    await self._poster.post(entry, WriteKind.TALK, partial(self._opening, outcome))
            case daily.DailyEntered(status) if status.today.closes_at + _RECEIPTS_LAPSE < now:
                pass
            case daily.DailyEntered(missed=None):
                assert origin and origin.post
                await self._poster.like(entry, WriteKind.RECEIPT, origin.post, [origin.person.uid])
            case daily.DailyEntered():
                await self._reply(entry, WriteKind.RECEIPT, words.late_entry_post(outcome))
            case daily.DailyScored():
                latest = await self._house.views.daily.days.latest()
                assert origin and latest
                # They may have muted the bot while it waited for the write budget.
                if await may_mention(self._house.views, origin.person):
                    await self._reply(entry, WriteKind.RESULT, words.result_post(outcome, latest))
            case daily.DailyStatus():
                await self._answer(entry, words.status_post(outcome))
            case daily.DailyStandingsWanted(period, page):
                assert origin
                table = await daily_standings(
                    self._house.views, period, reader=origin.person, page=page
                )
                site = self._house.settings.web.public_url
                named = [each.person.uid for each in table.lines if each.person]
                await self._answer(entry, words.standings_post(table, site), *named)
            case daily.DailyChannelChosen():
                raise ValueError(f"{outcome.kind} is never queued for Bluesky")
            case _:
                assert_never(outcome)

    async def _answer(self, entry: OutboxEntry, text: RichText, *named: str) -> None:
        try:
            await self._reply(
                entry, WriteKind.MOVE if entry.draft else WriteKind.TALK, text, *named
            )
        except OverBudgetError:
            if entry.draft:
                raise
            # Left to wait, it would hold up the moves behind it in its thread.
            raise UndeliverableError("the write budget is kept for moves") from None

    async def _reply(
        self, entry: OutboxEntry, kind: WriteKind, text: RichText, *named: str
    ) -> None:
        origin, is_unchecked = entry.notice.answers, has_given_up_looking(entry)
        assert origin is not None

        async def compose() -> Composed:
            reply = await place_for_answer(self._session, origin, is_unchecked=is_unchecked)
            return Composed(text, {origin.person.uid, *named}, reply)

        await self._poster.post(entry, kind, compose)

    async def _opening(self, post: daily.DailyPost) -> Composed:
        views, today, last = self._house.views, post.today, post.last
        naming = NameStyle(room=_ROOM_FOR_A_NAME, site=self._house.settings.web.public_url)
        about = ABOUT + daily.post_subject(today)
        if last is None:
            return Composed(words.opening_post(today, None, None, naming), [about])
        won = await daily_winners(views, last)
        named = won.named[:MOST_NAMED] if won.score else ()
        willing = {each.uid for each in named if await may_mention(views, each)}
        text = words.opening_post(today, last, won, replace(naming, mentionable=willing))
        names = [naming.name(each) for each in named]
        card = DayCard(last.number, last.date, last.turns, won.players, won.score, won.count, names)
        picture = await if_drawn_in_time(self._workers.run(draw_day, card))
        return Composed(text, [about, *(each.uid for each in named)], picture=picture)
