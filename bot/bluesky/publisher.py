"""Puts house copies in the bot's repo, and posts the results of matches played elsewhere."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from pydantic import BaseModel

from bot.atproto.posts import web_url
from bot.bluesky.cards import if_drawn_in_time, public_card
from bot.bluesky.poster import Composed, Draft, Poster
from bot.house import House, OverBudgetError, WriteKind, for_the_profile, is_shared, public_players
from bot.logs import get_logger
from bot.model.match import Match
from bot.model.outbox import (
    NotDueError,
    OutboxEntry,
    RetryLaterError,
    UndeliverableError,
    UnknownFateError,
)
from bot.model.outcomes import MatchUpdate
from bot.model.people import Person, Platform
from bot.model.ports import Workers
from bot.model.repo_tasks import ABOUT, BRACKETS_LANE, RESULTS_LANE, PostBracket, PostResult
from bot.model.tournaments import Tournament
from bot.model.war import Build, WarUpdate
from bot.pictures.bracket import picture_of
from bot.pictures.war_card import draw_war
from bot.records.build import house_copy
from bot.records.check import check_record
from bot.records.ids import timestamp
from bot.text.bluesky import matches as match_posts
from bot.text.bluesky import summaries
from bot.text.bluesky.names import NameStyle
from bot.text.bluesky.war import shared_war_post

_log = get_logger(__name__)

_DIGEST_AFTER = timedelta(minutes=10)
_MOST_PODIUMS = 50
_PACE_KEY = "result pace"
# A post lands a little after its turn is taken.
_HOUR = timedelta(minutes=61)
_RIVALS_CHANCE = timedelta(seconds=5)
_RULESET_HISTORY = 10


class Publisher:
    def __init__(self, house: House, poster: Poster, workers: Workers) -> None:
        self._house = house
        self._poster = poster
        self._budget = house.budget
        self._workers = workers
        self._pace = Pace(house)
        self._site = house.settings.web.public_url

    async def record(self, match_id: str) -> None:
        tables = self._house.views
        match, record = await tables.matches.get(match_id), await tables.records.get(match_id)
        if match is None or record is None:
            return
        # A copy that is out already loses its handle, whatever has been chosen since.
        is_rewrite = match.is_result_kept and match.record_url is not None
        if not (is_rewrite or await is_shared(tables, match)):
            return
        copy = house_copy(record)
        # The PDS validates nothing in these collections, so check the very value that is sent.
        if problem := check_record(copy).problem:
            _log.error(
                "A record failed its check and is not published", match=match_id, problem=problem
            )
            return
        # The last reply of a match on Bluesky waits for its record.
        is_awaited = match.place.platform is Platform.BLUESKY and not is_rewrite
        priority = WriteKind.MOVE if is_awaited else WriteKind.RECORD
        await self._poster.put_record(match_id, copy, priority)
        url = self._poster.record_url(copy["$type"], match_id)
        await self._house.reports.record_published(match_id, url)

    async def ruleset(self) -> None:
        builds = await self._house.views.house_rules.builds(_RULESET_HISTORY)
        await self._poster.put_record("current", _ruleset_record(builds), WriteKind.TALK)

    async def bracket(self, entry: OutboxEntry, tournament_id: str) -> None:
        """Post a podium with its bracket or, when turns are short, the champions of all waiting."""
        tables = self._house.views
        waiting: dict[int, tuple[Tournament, list[Person | None]]] = {}
        for each in await tables.outbox.in_lane(Platform.BLUESKY, entry.lane, _MOST_PODIUMS):
            assert isinstance(each.notice.outcome, PostBracket)
            tournament = await tables.tournaments.get(each.notice.outcome.tournament_id)
            if tournament and (players := await public_players(tables, tournament)):
                waiting[each.id] = for_the_profile(tournament, self._house.settings), players
        entry = await self._without_outdated_draft(entry, waiting)
        if entry.id not in waiting:
            return
        is_alone = len(waiting) <= await self._pace.turns_free()

        async def compose() -> Composed:
            covers = [entry.id] if is_alone else list(waiting)
            finished = [waiting[number] for number in covers]
            people = (each for event, players in finished for each in (*event.people, *players))
            named = {each.uid for each in people if each and each.key}
            named |= {ABOUT + event.id for event, _ in finished}
            if len(finished) > 1:
                told = [(event, NameStyle().seeded(players)) for event, players in finished]
                return Composed(summaries.champions_post(told, self._site), named, covers=covers)
            [(event, players)] = finished
            words = NameStyle(site=self._site).fit(
                lambda naming: summaries.podium_post(event, naming.seeded(players), naming.site)
            )
            drawing = picture_of(event, NameStyle().seeded(players), self._workers)
            return Composed(words, named, picture=await if_drawn_in_time(drawing), covers=covers)

        async with self._pace.turn(entry.lane):
            _, draft = await self._poster.post(entry, WriteKind.RECORD, compose)
        await self._house.reports.results_posted(draft.covers, [], "")

    async def result(self, entry: OutboxEntry) -> None:
        """Post a result with its card or, when turns or points are short, a digest of them all."""
        tables = self._house.views
        has_points = await self._budget.allows(WriteKind.RESULT)
        is_ripe = self._house.clock() - entry.queued_at >= _DIGEST_AFTER
        if not (has_points or is_ripe or entry.draft):
            raise OverBudgetError
        waiting: dict[int, Match] = {}
        most = summaries.MOST_IN_A_DIGEST
        for each in await tables.outbox.in_lane(Platform.BLUESKY, entry.lane, most):
            assert isinstance(each.notice.outcome, PostResult)
            match = await tables.matches.get(each.notice.outcome.match_id)
            if match and await is_shared(tables, match):
                waiting[each.id] = match
        entry = await self._without_outdated_draft(entry, waiting)
        if entry.id not in waiting:
            return
        is_alone = has_points and len(waiting) <= await self._pace.turns_free()

        async def compose() -> Composed:
            covers = [entry.id] if is_alone else list(waiting)
            matches = [waiting[number] for number in covers]
            names = {uid for match in matches for uid in (*match.uids, ABOUT + match.id)}
            if len(matches) > 1:
                return Composed(summaries.digest_post(matches, self._site), names, covers=covers)
            return replace(await self._alone(*matches), covers=covers)

        async with self._pace.turn(entry.lane):
            ref, draft = await self._poster.post(entry, WriteKind.DIGEST, compose)
        told = [waiting[number] for number in draft.covers]
        # A match on Bluesky has no board to link this from, and its players must not be called.
        posted = [each.id for each in told if each.place.platform is not Platform.BLUESKY]
        await self._house.reports.results_posted(draft.covers, posted, web_url(ref.uri))

    async def shared(self, entry: OutboxEntry, match_id: str) -> None:
        """Post a result that its player asked for, which no digest takes the place of."""
        match = await self._house.views.matches.get(match_id)
        if match and match.may_publish and match.record_url:
            await self._poster.post(entry, WriteKind.DIGEST, partial(self._alone, match))

    async def shared_war(self, entry: OutboxEntry, update: WarUpdate) -> None:
        async def compose() -> Composed:
            words = NameStyle(site=self._site).fit(partial(shared_war_post, update))
            drawing = self._workers.run(draw_war, update.game, update.person.name)
            return Composed(words, [update.person.uid], picture=await if_drawn_in_time(drawing))

        await self._poster.post(entry, WriteKind.DIGEST, compose)

    async def _alone(self, match: Match) -> Composed:
        word = partial(match_posts.match_post, MatchUpdate(match, match.game.turns_played))
        if match.place.platform is Platform.BLUESKY:
            word = partial(match_posts.shared_post, match)
        words = replace(NameStyle.of_record(match), site=self._site).fit(word)
        card = await public_card(match, self._workers)
        return Composed(words, {*match.uids, ABOUT + match.id}, picture=card)

    async def _without_outdated_draft(
        self, entry: OutboxEntry, waiting: Collection[int]
    ) -> OutboxEntry:
        """Take back a draft that tells of something since withdrawn. The rest get a new post."""
        draft = entry.draft and Draft.model_validate_json(entry.draft)
        if not draft or all(number in waiting for number in draft.covers):
            return entry
        await self._house.reports.withdrawn(self._poster.post_uri(draft))
        await self._house.reports.drafted(entry, None)
        return replace(entry, draft=None)


class _Allowance(BaseModel):
    full_at: datetime
    last_lane: str = ""


class Pace:
    """Spaces out posts about Discord: a token bucket whose burst and refills stay in the limit.

    Turns keep coming all through a busy hour, so what waits is never held until its end.
    """

    def __init__(self, house: House) -> None:
        posts_per_hour = house.settings.bluesky.result_posts_per_hour
        self._burst = max(1, posts_per_hour // 4)
        self._interval = _HOUR / (posts_per_hour - self._burst + 1)
        self._house = house
        self._memory = house.memory(Platform.BLUESKY)

    async def turns_free(self) -> int:
        now = self._house.clock()
        bucket = await self._memory.get(_PACE_KEY, _Allowance) or _Allowance(full_at=now)
        return self._burst + (now - self._full_at(bucket, now)) // self._interval

    @asynccontextmanager
    async def turn(self, lane: str) -> AsyncIterator[None]:
        """Take a turn before posting, so that a crash cannot hide it."""
        now, rival = self._house.clock(), BRACKETS_LANE if lane == RESULTS_LANE else RESULTS_LANE
        is_rival_waiting = await self._house.views.outbox.first_in(Platform.BLUESKY, rival)

        def take(bucket: _Allowance) -> timedelta:
            bucket.full_at = self._full_at(bucket, now)
            wait = bucket.full_at - now - (self._burst - 1) * self._interval
            if wait <= timedelta() and bucket.last_lane == lane and is_rival_waiting:
                # Results and podiums alternate. A lane that cannot post is waited for only once.
                wait, bucket.last_lane = _RIVALS_CHANCE, ""
            if wait <= timedelta():
                bucket.full_at, bucket.last_lane = bucket.full_at + self._interval, lane
            return wait

        def give_back(bucket: _Allowance) -> None:
            bucket.full_at -= self._interval

        if (
            wait := await self._memory.update(_PACE_KEY, _Allowance(full_at=now), take)
        ) > timedelta():
            raise NotDueError("bluesky.result_posts_per_hour spaces these posts out", wait)
        try:
            yield
        except (RetryLaterError, UndeliverableError) as error:
            if not isinstance(error, UnknownFateError):
                await self._memory.update(_PACE_KEY, _Allowance(full_at=now), give_back)
            raise

    def _full_at(self, bucket: _Allowance, now: datetime) -> datetime:
        """It is never emptier than empty, even if the clock was set back or the limit raised."""
        return min(max(bucket.full_at, now), now + self._burst * self._interval)


def _ruleset_record(newest_first: list[Build]) -> dict[str, Any]:
    """Return WAR's house rules, as the record that the web game keeps for its own."""
    in_force = newest_first[0]
    history = [
        {
            "by": build.handle,
            "note": summaries.ruleset_note(build),
            "at": timestamp(build.at),
            "rules": asdict(build.rules),
        }
        for build in newest_first
    ]
    return {
        "$type": "net.bisks.war.ruleset",
        **asdict(in_force.rules),
        "updatedAt": timestamp(in_force.at),
        "history": history,
    }
