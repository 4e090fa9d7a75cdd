"""Posts reports: as the answer to a post, under our last post on the subject, or on their own."""

from dataclasses import replace
from functools import partial

from bot.atproto.posts import person_of
from bot.atproto.richtext import Hyperlink, Line, Piece, RichText, first_that_fits, shown_address
from bot.bluesky.cards import if_drawn_in_time
from bot.bluesky.poster import Composed, Composer
from bot.bluesky.threads import ThreadPosition, place_for_answer, takes_replies
from bot.games.pledge import PostRef
from bot.house import OverBudgetError, WriteKind, for_the_profile, may_mention
from bot.model.outbox import Notice, OutboxEntry, UndeliverableError
from bot.model.outcomes import Reported
from bot.model.people import NOBODY, Person, Platform
from bot.model.repo_tasks import ABOUT
from bot.model.tournaments import Event, Tournament, TournamentNews
from bot.model.war import BuildAnnounced
from bot.pictures.bracket import picture_of
from bot.text.bluesky import summaries
from bot.text.bluesky.names import NameStyle
from bot.text.bluesky.pages import event_line
from bot.text.reporter import report
from bot.text.reports import Report, TextStyle

_ROOM_FOR_A_NAME = 24
_RULES_IN_FORCE = "war rules"


class Reporter(Composer):
    async def post(self, entry: OutboxEntry, outcome: Reported) -> None:
        notice, thread = entry.notice, getattr(outcome, "thread", None)
        try:
            posted, draft = await self._poster.post(
                entry, WriteKind.TALK, partial(self._compose, notice, outcome, thread)
            )
        except OverBudgetError:
            if notice.answers is None or entry.draft:
                raise
            raise UndeliverableError("the write budget is kept for moves") from None
        if isinstance(outcome, BuildAnnounced):
            # An earlier notice gives rules that no longer hold.
            await self._house.reports.superseded(_RULES_IN_FORCE, but_for=posted.uri)
        if thread and (not draft.root or await self._memory.get(thread, ThreadPosition) is None):
            position = ThreadPosition(root=draft.root or posted, last=posted)
            if notice.answers and notice.answers.post:
                position.challenge_uri = notice.answers.post.uri
            if isinstance(outcome, TournamentNews) and outcome.tournament.stage.is_live:
                await self._house.reports.tournament_moved(outcome.tournament.id, position.root.uri)
            await self._memory.save({thread: position})

    async def _compose(self, notice: Notice, outcome: Reported, thread: str | None) -> Composed:
        if notice.answers:
            reply: tuple[PostRef, PostRef] | None
            reply = await place_for_answer(self._session, notice.answers)
        elif isinstance(outcome, TournamentNews):
            # The podium is for every follower to see, so it begins a thread.
            is_podium = outcome.event is Event.FINISHED
            reply = None if is_podium else await self._under_event(outcome.tournament)
            if reply is None:
                shown = for_the_profile(outcome.tournament, self._house.settings)
                outcome = replace(outcome, tournament=shown)
        else:
            reply = await self._under_our_post(thread)
        news = outcome if isinstance(outcome, TournamentNews) else None
        called = await self._callable(notice.calls)
        if notice.calls and not called and not (news and news.event is Event.FINISHED):
            raise UndeliverableError(
                "whom it is for has muted the bot, cannot be found, "
                "or has neither followed nor addressed it"
            )
        credited = []
        if isinstance(outcome, BuildAnnounced):
            credited = await self._callable((outcome.build.author,))

        named = {person.uid for person in called + credited}
        naming = NameStyle(mentionable=set(named), room=_ROOM_FOR_A_NAME)

        def name(person: Person) -> str:
            named.add(person.uid)
            return naming.name(person)

        told = await report(outcome, TextStyle(Platform.BLUESKY, name), self._workers)
        wordings = [told]
        if news and news.tournament.plan.name:
            # A long name gives way before a call does.
            unnamed = replace(news, tournament=news.tournament.unnamed())
            wordings.append(await report(unnamed, TextStyle(Platform.BLUESKY, name), self._workers))
        calls: list[Piece] = [piece for person in called for piece in (naming.call(person), " ")]
        thanks = summaries.thanks(naming.call(credited[0])) if credited else None
        words = first_that_fits(
            RichText([*calls, first], *rest, thanks, last)
            for each in wordings
            for last in self._last_lines(each, news)
            for first, *rest in each.versions()
        )
        picture = None
        if news and news.tournament.bracket and news.event.shows_bracket:
            named.update(each.uid for each in news.tournament.people)
            names = [NameStyle().name(each) for each in news.tournament.people]
            drawing = picture_of(news.tournament, names, self._workers, news.reader)
            picture = await if_drawn_in_time(drawing)
        if news and news.event is Event.FINISHED:
            named.add(ABOUT + news.tournament.id)  # A correction takes it down.
        if isinstance(outcome, BuildAnnounced):
            named.add(ABOUT + _RULES_IN_FORCE)
        return Composed(words, named - {NOBODY.uid}, reply, picture)

    def _last_lines(self, told: Report, news: TournamentNews | None) -> list[Line | None]:
        """The link that ends a report, and then what stands in if its host leaves no room."""
        if told.hyperlink:
            label, url = told.hyperlink
            return [[f"{label}: ", shown_address(url)], Hyperlink(label, url)]
        site = self._house.settings.web.public_url
        if site and news and news.tournament.bracket and news.event.shows_bracket:
            return [event_line(site, news.tournament.id), None]
        return [None]

    async def _under_event(self, event: Tournament) -> tuple[PostRef, PostRef] | None:
        """A series goes on in one thread, which keeps its calls off the profile."""
        for each in (event.id, *await self._house.views.tournaments.ids_in_series(event)):
            position = await self._memory.get(thread := f"tournament {each}", ThreadPosition)
            if position and (each == event.id or position.root.uri == event.place.channel):
                return await self._under_our_post(thread)
        return None

    async def _under_our_post(self, thread: str | None) -> tuple[PostRef, PostRef] | None:
        position = await self._memory.get(thread, ThreadPosition) if thread else None
        if position and await takes_replies(self._session, position.last) is not False:
            return position.root, position.last
        return None

    async def _callable(self, people: tuple[Person, ...]) -> list[Person]:
        on_bluesky = (each for each in people if each.platform is Platform.BLUESKY)
        return [found for each in on_bluesky if (found := await self._if_willing(each))]

    async def _if_willing(self, person: Person) -> Person | None:
        # A referee is known only by what the settings say.
        if person.key != person.name and await may_mention(self._house.views, person):
            return person
        if (view := await self._session.profile(person.key)) is None:
            return None
        person, follows = person_of(view), "followedBy" in (view.get("viewer") or {})
        return person if await may_mention(self._house.views, person, follows=follows) else None
