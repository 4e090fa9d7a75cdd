"""Posts the invitations to open seats and events, and shows a player the way to a seat."""

from functools import partial

from bot.atproto.posts import web_url
from bot.atproto.richtext import RichText
from bot.bluesky import threads
from bot.bluesky.poster import Composed, Composer
from bot.bluesky.threads import ThreadPosition
from bot.house import OverBudgetError, WriteKind, for_the_profile, may_mention
from bot.model.match import Match
from bot.model.outbox import NotDueError, OutboxEntry, UndeliverableError
from bot.model.outcomes import Reason, Refusal, SeatCall, SeatFound, SeatNews
from bot.model.people import Platform
from bot.model.repo_tasks import ABOUT, invitation_to
from bot.text import refusals
from bot.text.bluesky import invitations as words
from bot.text.bluesky.names import NameStyle

_CALLS_WATCHED = 3


class Inviter(Composer):
    async def seat(self, entry: OutboxEntry, match_id: str) -> None:
        await self._poster.post(entry, WriteKind.DIGEST, partial(self._seat, match_id))

    async def event(self, entry: OutboxEntry, tournament_id: str) -> None:
        await self._poster.post(entry, WriteKind.DIGEST, partial(self._event, tournament_id))

    async def show_the_way(self, entry: OutboxEntry, news: SeatNews) -> None:
        try:
            if isinstance(news, SeatCall):
                draft = await self._poster.prepare(entry, WriteKind.TALK, partial(self._call, news))
                await self._note_call(news.match.id, self._poster.post_uri(draft))
                await self._poster.send(entry, WriteKind.TALK, draft)
            else:
                await self._poster.post(entry, WriteKind.TALK, partial(self._found, entry, news))
        except OverBudgetError:
            # Left to wait, it would hold up the moves behind it in its thread.
            raise UndeliverableError("the write budget is kept for moves") from None

    async def _note_call(self, match_id: str, uri: str) -> None:
        """So that whoever is called has their repo read before the seat lapses."""

        def note(position: ThreadPosition) -> None:
            position.calls = list(dict.fromkeys([*position.calls, uri]))[-_CALLS_WATCHED:]

        if position := await self._memory.get(match_id, ThreadPosition):
            await self._memory.update(match_id, position, note)

    async def _seat(self, match_id: str) -> Composed:
        seat, position = await self._open_seat(match_id)
        root = (await threads.views_of(self._session, [position.root.uri])).get(position.root.uri)
        if root and threads.is_gated(root):
            raise UndeliverableError("its thread is not open to everyone")
        text = NameStyle().fit(partial(words.seat_post, seat, web_url(position.last.uri)))
        return Composed(text, {*seat.uids, ABOUT + invitation_to(seat.id)})

    async def _event(self, tournament_id: str) -> Composed:
        event = await self._house.views.tournaments.get(tournament_id)
        if event is None or not event.stage.is_open:
            raise UndeliverableError("sign-up has closed")
        text = words.event_post(for_the_profile(event, self._house.settings))
        return Composed(text, {event.creator.uid, ABOUT + invitation_to(event.id)})

    async def _call(self, call: SeatCall) -> Composed:
        seat, position = await self._open_seat(call.match.id, may_wait=False)
        if not await may_mention(self._house.views, call.person):
            raise UndeliverableError("whom it is for has muted the bot")
        naming = NameStyle(mentionable=[call.person.uid])
        text = naming.fit(partial(words.call_post, seat, call.person))
        return Composed(text, {*seat.uids, call.person.uid}, (position.root, position.last))

    async def _found(self, entry: OutboxEntry, found: SeatFound) -> Composed:
        reply = await threads.place_for_answer(
            self._session, entry.notice.answers, is_unchecked=threads.has_given_up_looking(entry)
        )
        try:
            is_behind_it = entry.lane == found.match.place.channel
            seat, position = await self._open_seat(found.match.id, may_wait=not is_behind_it)
        except UndeliverableError:
            gone = refusals.cause(Refusal(Reason.SEAT_GONE), NameStyle().name)
            return Composed(RichText(gone), reply=reply)
        text = NameStyle().fit(partial(words.found_post, seat, web_url(position.last.uri)))
        return Composed(text, seat.uids, reply)

    async def _open_seat(
        self, match_id: str, may_wait: bool = True
    ) -> tuple[Match, ThreadPosition]:
        """Return a seat that is still open, and where its pledge is."""
        views = self._house.views
        seat = await views.matches.get(match_id)
        if seat is None or not seat.is_open_seat:
            raise UndeliverableError("the seat is no longer open")
        is_on_its_way = may_wait and await views.outbox.first_in(
            Platform.BLUESKY, seat.place.channel
        )
        if position := await self._memory.get(match_id, ThreadPosition):
            return seat, position
        if is_on_its_way:
            raise NotDueError("its pledge is not posted yet")
        raise UndeliverableError("its pledge could not be posted")
