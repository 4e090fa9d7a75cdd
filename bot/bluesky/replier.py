"""Turns an outcome into one post, in a place where it will be seen."""

from dataclasses import replace
from functools import partial
from typing import TypeAlias, assert_never

from pydantic import BaseModel

from bot.atproto.posts import web_url
from bot.atproto.richtext import RichText
from bot.audit.chat import check_named
from bot.bluesky import threads
from bot.bluesky.cards import analysis_card, if_drawn_in_time, public_card
from bot.bluesky.poster import Composed, Composer
from bot.bluesky.threads import ThreadPosition, place_for_answer
from bot.games.analysis import analyse
from bot.games.daisy import Daisy
from bot.games.pledge import PostRef
from bot.games.table import SEATS, Terms
from bot.house import OverBudgetError, StoredResults, WriteKind, may_mention, move_seconds
from bot.model import outcomes
from bot.model.match import Match, Phase
from bot.model.outbox import OutboxEntry, RetryLaterError, UndeliverableError
from bot.model.outcomes import MatchUpdate, Nudge
from bot.model.people import Origin, Person, Place, Platform
from bot.model.war import WarUpdate
from bot.pictures.war_card import draw_war
from bot.text import remarks
from bot.text.bluesky import matches as match_posts
from bot.text.bluesky import summaries
from bot.text.bluesky.names import NameStyle
from bot.text.bluesky.war import war_post

_Worded: TypeAlias = (
    MatchUpdate | Nudge | outcomes.MatchStatus | outcomes.Refusal | outcomes.Remark | outcomes.Help
)
_Reply: TypeAlias = _Worded | outcomes.CheckWanted | outcomes.AnalysisWanted | WarUpdate


class _Opener(BaseModel):
    """The outbox entry whose post is to begin a thread. Its fields keep their stored spelling."""

    lane: str
    parcel_id: int


class Replier(Composer):
    async def reply(self, entry: OutboxEntry, outcome: _Reply) -> None:
        origin = entry.notice.answers
        match = outcome.match if isinstance(outcome, MatchUpdate | Nudge) else None
        is_news = match is not None or (isinstance(outcome, WarUpdate) and outcome.flipped > 0)
        priority = WriteKind.MOVE if is_news or entry.draft else WriteKind.TALK
        if match:
            await self._wait_for_opener(entry, match.id)
        compose = partial(self._compose, outcome, origin, threads.has_given_up_looking(entry))
        try:
            draft = await self._poster.prepare(entry, priority, compose)
            if match and match.phase.is_live and draft.root is None:
                # People can answer a new thread before we hear that it exists.
                await self._memory.save(
                    {f"opening {match.id}": _Opener(lane=entry.lane, parcel_id=entry.id)}
                )
                await self._house.reports.match_moved(match.id, self._poster.post_uri(draft))
            posted = await self._poster.send(entry, priority, draft)
        except OverBudgetError:
            if priority is WriteKind.MOVE:
                raise
            # Left to wait, it would hold up the moves behind it in its thread.
            raise UndeliverableError("the write budget is kept for moves") from None
        if match:
            await self._note(match, origin, ThreadPosition(root=draft.root or posted, last=posted))

    async def _wait_for_opener(self, entry: OutboxEntry, match_id: str) -> None:
        """A new thread is a new lane, and its news must not overtake the post that begins it."""
        opener = await self._memory.get(f"opening {match_id}", _Opener)
        if opener and opener.lane != entry.lane:
            first = await self._house.views.outbox.first_in(Platform.BLUESKY, opener.lane)
            if first and first.id == opener.parcel_id:
                raise RetryLaterError("its thread is still being opened")

    async def _note(self, match: Match, origin: Origin | None, position: ThreadPosition) -> None:
        berth = match.berth
        if before := await self._position_of(match):
            roots = {before.root.uri, *before.former_roots} - {position.root.uri}
            position = before.model_copy(update={"root": position.root, "last": position.last})
            position.former_roots = sorted(roots)
        if not match.phase.is_pending:
            position.challenge_uri = position.challenge_cid = ""
        elif origin and origin.post:
            position.challenge_uri, position.challenge_cid = origin.post.uri, origin.post.cid
        has_sequel = berth and match.result and not berth.is_decided_by(match.game.advancing)
        goes_on = match.phase.is_live or has_sequel
        done = dict.fromkeys([f"opening {match.id}", *(berth.earlier[-1:] if berth else ())])
        await self._memory.save(
            done | _own_posts(match, origin) | {match.id: position if goes_on else None}
        )
        if goes_on and position.root.uri != match.place.channel:
            await self._house.reports.match_moved(match.id, position.root.uri)

    async def _compose(
        self, outcome: _Reply, origin: Origin | None, is_unchecked: bool
    ) -> Composed:
        if isinstance(outcome, MatchUpdate) and outcome.is_departure:
            reply = await self._place_for_departure(outcome.match)
        elif isinstance(outcome, MatchUpdate | Nudge):
            reply = await self._place_for_news(outcome.match, origin, is_unchecked)
        else:
            reply = await place_for_answer(self._session, origin, is_unchecked=is_unchecked)
        if isinstance(outcome, outcomes.CheckWanted):
            here = Place(Platform.BLUESKY, "")
            evidence = StoredResults(self._house, here, origin.person if origin else None)
            checked = await check_named(outcome.link, evidence, self._house.settings, self._workers)
            named = {did for each in checked for did in each.about}
            words = summaries.check_post(checked, await evidence.confirmed_match(checked))
            return Composed(words, named, reply)
        if isinstance(outcome, WarUpdate):
            player, card = outcome.person, None
            if outcome.result:
                card = await if_drawn_in_time(
                    self._workers.run(draw_war, outcome.game, player.name)
                )
            words = war_post(outcome, self._house.settings.web.public_url)
            return Composed(words, [player.uid], reply, card)
        asker = origin.person if origin else None
        if isinstance(outcome, outcomes.AnalysisWanted):
            return await self._analysis(outcome, asker, reply)
        match: Match | None = getattr(outcome, "match", None)
        picture = None
        if match and (match.result or match.phase is Phase.WALKOVER):
            # Its record has been published, or its bracket has moved on, since this was queued.
            match = await self._house.views.matches.get(match.id) or match
            if isinstance(outcome, MatchUpdate) and match.result:
                picture = await public_card(match, self._workers)
        words = await self._word(outcome, match, asker, starts_thread=reply is None)
        quote = None
        if match and reply is None and match.phase in (Phase.CHALLENGE, Phase.SOLO):
            quote = await self._challenge_post(match, origin)
        return Composed(words, match.uids if match else (), reply, picture, quote)

    async def _analysis(
        self,
        wanted: outcomes.AnalysisWanted,
        asker: Person | None,
        reply: tuple[PostRef, PostRef] | None,
    ) -> Composed:
        # A player may have been forgotten since it was asked for.
        match = await self._house.views.matches.get(wanted.match.id)
        if match is None:
            raise UndeliverableError("its match has been erased")
        assert isinstance(match.game, Daisy)
        analysis = await self._workers.run(analyse, match.game)
        naming = replace(await self._naming(match, wanted), reader=asker)
        words = naming.fit(partial(match_posts.analysis_post, match, analysis))
        card = await analysis_card(match, match.game, self._workers) if analysis.turns else None
        return Composed(words, match.uids, reply, card)

    async def _challenge_post(self, match: Match, origin: Origin | None) -> PostRef | None:
        """A pledge that starts a thread quotes its challenge, so that `order` can find that."""
        if origin:
            return origin.post
        position = await self._position_of(match)
        if position and position.challenge_cid:
            return PostRef(position.challenge_uri, position.challenge_cid)
        return None

    async def _word(
        self, outcome: _Worded, match: Match | None, asker: Person | None, starts_thread: bool
    ) -> RichText:
        settings = self._house.settings
        naming = await self._naming(match, outcome) if match else NameStyle()
        if match and match.berth and match.phase is Phase.READY:
            key = f"tournament {match.berth.tournament_id}"
            if event := await self._memory.get(key, ThreadPosition):
                naming = replace(naming, event_url=web_url(event.last.uri))
        if isinstance(outcome, outcomes.Refusal):
            naming = replace(naming, reader=asker)
        elif match and match.is_solo and (asker is None or match.seat_of(asker)):
            naming = replace(naming, reader=match.player(1).person)
        match outcome:
            case MatchUpdate() | outcomes.MatchStatus():
                assert match is not None
                update = MatchUpdate(match, match.game.turns_played)
                if isinstance(outcome, MatchUpdate):
                    update = replace(outcome, match=match)
                seconds = move_seconds(match, settings.bluesky)
                is_repeat = isinstance(outcome, outcomes.MatchStatus) and outcome.is_repeat
                return naming.fit(
                    lambda style: match_posts.match_post(
                        update, style, seconds, starts_thread, is_repeat
                    )
                )
            case Nudge():
                assert outcome.match.awaited is not None
                if not starts_thread and outcome.match.awaited.person.uid not in naming.mentionable:
                    raise UndeliverableError("its player has muted the bot")
                return naming.fit(
                    partial(match_posts.nudge_post, outcome, starts_thread=starts_thread)
                )
            case outcomes.Refusal(outcomes.Reason.ANOTHER_THREAD) if match:
                position = await self._memory.get(match.id, ThreadPosition)
                return match_posts.pointer_post(web_url(position.last.uri) if position else None)
            case outcomes.Refusal():
                return naming.fit(partial(match_posts.refusal_post, outcome))
            case _ if isinstance(outcome, outcomes.Remark):
                return RichText(remarks.remark(outcome))
            case outcomes.Help(game, playing):
                if game:
                    terms = playing or Terms(game, settings.daisy.target)
                    return match_posts.rules_post(terms, is_playing=playing is not None)
                return match_posts.help_post(settings.web.can_sign_in, settings.has_daily_game)
            case _:
                assert_never(outcome)

    async def _naming(self, match: Match, outcome: _Reply) -> NameStyle:
        accounts = self._house.views.accounts
        names, mentionable = {}, set()
        people = [each.person for each in match.players if each.person.platform is Platform.BLUESKY]
        for person in [*people, match.invited] if match.invited else people:
            if account := await accounts.find(person):
                names[person.uid] = account.handle
            if await may_mention(self._house.views, person, about=match):
                mentionable.add(person.uid)
        # Asking for the status must not be a way to ping the opponent.
        is_news = isinstance(outcome, MatchUpdate | Nudge)
        is_departure = isinstance(outcome, MatchUpdate) and outcome.is_departure
        site = self._house.settings.web.public_url
        return NameStyle(names, mentionable if is_news and not is_departure else (), site=site)

    async def _place_for_departure(self, match: Match) -> tuple[PostRef, PostRef] | None:
        """Our posts in its thread are being deleted, so answer whoever is left, or post alone."""
        left = [seat for seat, each in enumerate(match.players, 1) if each.person.uid in match.uids]
        if not left:
            raise UndeliverableError("nobody is left to tell")
        own = await self._memory.get(f"{match.id} seat {left[0]}", ThreadPosition)
        if own and await threads.takes_replies(self._session, own.last):
            return own.root, own.last
        return None

    async def _place_for_news(
        self, match: Match, origin: Origin | None, is_unchecked: bool
    ) -> tuple[PostRef, PostRef] | None:
        """Reply to the move, or else to our own last post. None starts a thread of our own."""
        session, position = self._session, await self._position_of(match)
        places = [(position.root, position.last)] if position else []
        if position is None and match.phase is Phase.READY:
            return None
        if (
            origin
            and origin.post
            and origin.root
            and (not position or position.root.uri == origin.root.uri)
        ):
            places.insert(0, (origin.root, origin.post))
        if not places:
            raise UndeliverableError("the post is deleted, or its author blocks the bot")
        if is_unchecked:
            return places[0]
        views = await threads.views_of(session, [ref.uri for each in places for ref in each])
        is_closed = not all(map(threads.is_open_to_us, views.values()))
        if match.phase.is_live and not is_closed:
            is_closed = await threads.shuts_out(
                session, views.get(places[0][0].uri), match.dids_to_reply
            )
        if is_closed:
            # A seat waits for ever unless it is told that its match is called off.
            if match.dice is None and not (match.phase.is_live or match.phase is Phase.CALLED_OFF):
                raise UndeliverableError("the thread is closed to replies")
            return None
        for root, parent in places:
            # The AppView may not have our own last post yet.
            if parent.uri in views or (position and parent == position.last):
                return root, parent
            if origin and await threads.is_hidden_but_there(session, origin):
                return root, parent
        raise UndeliverableError("the post is deleted, or its author blocks the bot")

    async def _position_of(self, match: Match) -> ThreadPosition | None:
        """The later games of a best-of go on from the one before."""
        position = await self._memory.get(match.id, ThreadPosition)
        if position is None and match.berth and match.berth.earlier:
            return await self._memory.get(match.berth.earlier[-1], ThreadPosition)
        return position


def _own_posts(match: Match, origin: Origin | None) -> dict[str, ThreadPosition | None]:
    """Keep each player's latest post while the match lasts, in case the other is forgotten."""
    if not match.phase.is_live:
        return {f"{match.id} seat {seat}": None for seat in SEATS}
    if origin and origin.post and origin.root and (seat := match.seat_of(origin.person)):
        return {f"{match.id} seat {seat}": ThreadPosition(root=origin.root, last=origin.post)}
    return {}
