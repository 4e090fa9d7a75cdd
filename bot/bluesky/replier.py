"""Turns an outcome into one post, in a place where it will be seen."""

from dataclasses import replace
from functools import partial

from bot.audit.links import check_link
from bot.bluesky import opening, summaries, wording
from bot.bluesky.budget import OverBudgetError, Priority
from bot.bluesky.cards import public_card
from bot.bluesky.poster import Composed, Poster
from bot.bluesky.posts import web_link
from bot.bluesky.richtext import RichText
from bot.bluesky.session import Session
from bot.bluesky.threads import Perch, place_for_answer, takes_replies
from bot.bluesky.voice import Voice
from bot.bluesky.war_wording import war_post
from bot.chat import remarks
from bot.games.pledge import PostRef
from bot.house import House, lifecycle
from bot.model import outcomes
from bot.model.match import Match, Phase
from bot.model.notices import Parcel, UndeliverableError
from bot.model.outcomes import MatchUpdate, Nudge, Outcome
from bot.model.people import Origin, Platform
from bot.model.ports import Workers
from bot.model.war import WarUpdate
from bot.pictures.war_card import draw_war


class Replier:
    def __init__(self, house: House, session: Session, poster: Poster, workers: Workers) -> None:
        self._house = house
        self._session = session
        self._poster = poster
        self._workers = workers

    async def reply(self, parcel: Parcel, outcome: Outcome) -> None:
        origin = parcel.notice.answers
        match = outcome.match if isinstance(outcome, MatchUpdate | Nudge) else None
        is_news = match is not None or (isinstance(outcome, WarUpdate) and outcome.flipped > 0)
        priority = Priority.MOVE if is_news or parcel.draft else Priority.TALK
        if match:
            await opening.hold_back(self._house.store.read, parcel, match.id)
        try:
            draft = await self._poster.prepare(
                parcel, priority, partial(self._compose, outcome, origin)
            )
            if match and match.phase.is_live and draft.root is None:
                await opening.begin(self._house, parcel, match.id, self._poster.post_uri(draft))
            posted = await self._poster.send(parcel, priority, draft)
        except OverBudgetError:
            if priority is Priority.MOVE:
                raise
            # Left to wait, it would hold up the moves behind it in its thread.
            raise UndeliverableError("the write budget is kept for moves") from None
        if match:
            await self._note(match, origin, Perch(root=draft.root or posted, last=posted))

    async def _note(self, match: Match, origin: Origin | None, perch: Perch) -> None:
        async with self._house.sitting() as sitting:
            tables = sitting.tables
            await opening.end(tables, match.id)
            berth = match.berth
            if berth and berth.earlier:
                await tables.memos.remove(Platform.BLUESKY, berth.earlier[-1])
            has_sequel = berth and match.result and not berth.is_decided_by(match.game.advancing)
            if not match.phase.is_live and not has_sequel:
                await tables.memos.remove(Platform.BLUESKY, match.id)
                return
            if match.phase.is_pending and origin and origin.post:
                perch.challenge_uri = origin.post.uri
            await tables.memos.put(Platform.BLUESKY, match.id, perch)
            if perch.root.uri != match.place.channel:
                await lifecycle.relocate(sitting, match.id, perch.root.uri)

    async def _compose(self, outcome: Outcome, origin: Origin | None) -> Composed:
        if isinstance(outcome, MatchUpdate) and outcome.is_departure:
            # Our posts in its thread are being deleted, so whoever is left is told in a new one.
            if not outcome.match.refs:
                raise UndeliverableError("nobody is left to tell")
            reply = None
        elif isinstance(outcome, MatchUpdate | Nudge):
            reply = await self._place_for_news(outcome.match, origin)
        else:
            reply = await place_for_answer(self._session, origin)
        if isinstance(outcome, outcomes.CheckWanted):
            checked = await check_link(outcome.link, self._house.settings, self._workers)
            named = {did for each in checked for did in each.about}
            return Composed(summaries.check_post(checked), named, reply)
        if isinstance(outcome, WarUpdate):
            player, card = outcome.person, None
            if outcome.result:
                card = await self._workers.run(draw_war, outcome.game, player.name)
            return Composed(war_post(outcome), [player.ref], reply, card)
        match: Match | None = getattr(outcome, "match", None)
        picture = None
        if match and match.result:
            # Its record has been published since the notice was queued.
            match = await self._house.store.read.matches.get(match.id) or match
            if isinstance(outcome, MatchUpdate):
                picture = await public_card(match, self._workers)
        words = await self._word(outcome, match)
        return Composed(words, match.refs if match else (), reply, picture)

    async def _word(self, outcome: Outcome, match: Match | None) -> RichText:
        voice = await self._voice(match, outcome) if match else Voice()
        match outcome:
            case MatchUpdate():
                assert match is not None
                return voice.fit(partial(wording.match_post, replace(outcome, match=match)))
            case outcomes.Standing():
                assert match is not None
                return voice.fit(
                    partial(wording.match_post, MatchUpdate(match, match.game.turns_played))
                )
            case Nudge():
                assert outcome.match.awaited is not None
                if outcome.match.awaited.person.ref not in voice.mentionable:
                    raise UndeliverableError("its player has muted the bot")
                return voice.fit(partial(wording.nudge_post, outcome))
            case outcomes.Refusal(outcomes.Reason.ANOTHER_THREAD) if match:
                perch = await self._house.store.read.memos.get(Platform.BLUESKY, match.id, Perch)
                return wording.pointer_post(web_link(perch.last.uri) if perch else None)
            case outcomes.Refusal():
                return voice.fit(partial(wording.refusal_post, outcome))
            case _ if isinstance(outcome, outcomes.Remark):
                return RichText(remarks.remark(outcome))
            case _:
                return RichText(wording.HELP)

    async def _voice(self, match: Match, outcome: Outcome) -> Voice:
        accounts = self._house.store.read.accounts
        names, mentionable = {}, set()
        people = [each.person for each in match.players if each.person.platform is Platform.BLUESKY]
        for person in [*people, match.invited] if match.invited else people:
            if account := await accounts.find(person):
                names[person.ref] = account.handle
            contact = await accounts.contact(person.ref)
            is_first_invitation = match.phase is Phase.CHALLENGE and contact.invited_to == match.id
            if not contact.is_muted and (contact.has_spoken or is_first_invitation):
                mentionable.add(person.ref)
        # Asking for the status must not be a way to ping the opponent.
        is_news = isinstance(outcome, MatchUpdate | Nudge)
        return Voice(names, mentionable if is_news else ())

    async def _place_for_news(
        self, match: Match, origin: Origin | None
    ) -> tuple[PostRef, PostRef] | None:
        """Reply to the move, or else to our own last post. None starts a thread of our own."""
        memos = self._house.store.read.memos
        perch = await memos.get(Platform.BLUESKY, match.id, Perch)
        if perch is None and match.berth and match.berth.earlier:
            perch = await memos.get(Platform.BLUESKY, match.berth.earlier[-1], Perch)
        if perch is None and match.phase is Phase.READY:
            return None
        places = []
        if (
            origin
            and origin.post
            and origin.root
            and (not perch or perch.root.uri == origin.root.uri)
        ):
            places.append((origin.root, origin.post))
        if perch:
            places.append((perch.root, perch.last))
        is_open = (
            await takes_replies(self._session, [parent for _, parent in places]) if places else {}
        )
        if not all(is_open.values()):
            if match.dice is None and not match.phase.is_live:
                raise UndeliverableError("the thread is closed to replies")
            return None
        for root, parent in places:
            if parent.uri in is_open:
                return root, parent
        if perch:  # The AppView may not have our last post yet.
            return perch.root, perch.last
        raise UndeliverableError("the post is deleted, or its author blocks the bot")
