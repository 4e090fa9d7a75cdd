"""Puts house copies in the bot's repo, and posts the results of matches played elsewhere."""

from datetime import timedelta

from bot.bluesky import ruleset, summaries, wording
from bot.bluesky.budget import Budget, OverBudgetError, Priority
from bot.bluesky.cards import public_card
from bot.bluesky.poster import Composed, Poster
from bot.bluesky.posts import web_link
from bot.bluesky.voice import Voice
from bot.chat.tournaments.bracket import picture_of
from bot.house import House, lifecycle, publishing
from bot.logs import get_logger
from bot.model.errands import PostResult
from bot.model.match import Match
from bot.model.notices import Parcel
from bot.model.people import Platform
from bot.model.ports import Workers
from bot.records.build import house_copy
from bot.records.check import check_record

_log = get_logger(__name__)

_DIGEST_AFTER = timedelta(minutes=10)
_MOST_IN_A_DIGEST = 200


class Publisher:
    def __init__(self, house: House, poster: Poster, budget: Budget, workers: Workers) -> None:
        self._house = house
        self._poster = poster
        self._budget = budget
        self._workers = workers

    async def record(self, match_id: str) -> None:
        tables = self._house.store.read
        match, record = await tables.matches.get(match_id), await tables.records.get(match_id)
        if match is None or record is None or not await publishing.is_shared(tables, match):
            return
        copy = house_copy(record)
        # The PDS validates nothing in these collections, so check the very value that is sent.
        if problem := check_record(copy).problem:
            _log.error(
                "A record failed its check and is not published", match=match_id, problem=problem
            )
            return
        # The last reply of a match on Bluesky waits for its record.
        is_awaited = match.place.platform is Platform.BLUESKY
        priority = Priority.MOVE if is_awaited else Priority.RECORD
        await self._poster.put_record(match_id, copy, match.refs, priority)
        async with self._house.sitting() as sitting:
            url = self._poster.record_url(copy["$type"], match_id)
            await publishing.note_record(sitting, match_id, url)

    async def ruleset(self) -> None:
        builds = await self._house.store.read.house_rules.builds(ruleset.HISTORY)
        await self._poster.put_record(
            ruleset.KEY, ruleset.ruleset_record(builds), (), Priority.TALK
        )

    async def bracket(self, parcel: Parcel, tournament_id: str) -> None:
        tables = self._house.store.read
        tournament = await tables.tournaments.get(tournament_id)
        players = tournament and await publishing.public_players(tables, tournament)
        if not tournament or not players:
            return

        async def compose() -> Composed:
            def names(voice: Voice) -> list[str]:
                seeded = enumerate(players, 1)
                return [voice.name(each) if each else f"Guest {seed}" for seed, each in seeded]

            words = Voice().fit(lambda voice: summaries.podium_post(tournament, names(voice)))
            picture = await picture_of(tournament, names(Voice()), self._workers)
            named = {each.ref for each in (*tournament.people, *players) if each and each.key}
            return Composed(words, named, picture=picture)

        await self._poster.post(parcel, Priority.RECORD, compose)

    async def result(self, parcel: Parcel) -> None:
        """Post one result with its card or, when the budget is short, all that wait as a digest."""
        tables = self._house.store.read
        is_alone = not parcel.draft and await self._budget.allows(Priority.RESULT)
        is_ripe = self._house.clock() - parcel.queued_at >= _DIGEST_AFTER
        if not (is_alone or is_ripe or parcel.draft):
            raise OverBudgetError
        waiting: dict[int, Match] = {}
        most = 1 if is_alone else _MOST_IN_A_DIGEST
        for each in await tables.outbox.in_lane(Platform.BLUESKY, parcel.lane, most):
            assert isinstance(each.notice.outcome, PostResult)
            match = await tables.matches.get(each.notice.outcome.match_id)
            if match and await publishing.is_shared(tables, match):
                waiting[each.id] = match
        if parcel.id not in waiting:
            return

        async def compose() -> Composed:
            matches = list(waiting.values())
            names = {ref for match in matches for ref in match.refs}
            first = matches[0]
            if len(matches) > 1:
                record = await tables.records.get(first.id) or {}
                words = summaries.digest_post(matches, self._poster.record_url(record["$type"]))
                return Composed(words, names, covers=list(waiting))
            words = Voice.of_record(first).fit(
                lambda voice: wording.result_post(first, voice, first.game.turns_played)
            )
            card = await public_card(first, self._workers)
            return Composed(words, names, picture=card, covers=list(waiting))

        ref, draft = await self._poster.post(parcel, Priority.DIGEST, compose)
        async with self._house.sitting() as sitting:
            posted = [waiting[number].id for number in draft.covers if number in waiting]
            await lifecycle.note_result_post(sitting, posted, web_link(ref.uri))
            for number in draft.covers:
                await sitting.tables.outbox.settle(number, sitting.now)
