"""What the bot's repo loses when someone is forgotten, and what is put back without their name."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Self

from bot.house.daily.posts import mend_after_forgetting
from bot.house.transaction import Transaction
from bot.model.match import Match
from bot.model.people import THE_HOUSE, Person
from bot.model.platforms import PUBLISHER
from bot.model.repo_tasks import (
    BRACKETS_LANE,
    RECORDS_LANE,
    RESULTS_LANE,
    RETRACTIONS_LANE,
    REWRITES_LANE,
    PostBracket,
    PostResult,
    PublishRecord,
    Retract,
)
from bot.model.tournaments import Stage, Tournament
from bot.records.ids import is_guest


@dataclass(slots=True)
class Retractions:
    """Gathers what one request touches, and then queues the writes."""

    tx: Transaction
    unwritten: set[str]
    """The matches whose house copies wait in the outbox."""
    own_uids: set[str] = field(default_factory=set)
    own_dids: set[str] = field(default_factory=set)
    results: set[str] = field(default_factory=set)
    """The matches to post again."""
    podiums: set[str] = field(default_factory=set)

    @classmethod
    async def begin(cls, tx: Transaction) -> Self:
        return cls(tx, await tx.tables.outbox.subjects_of("publish-record"))

    async def note_match(self, match: Match, had_handle: bool) -> None:
        """Rewrite or delete the house copy of a match that the person has been taken out of."""
        tx, is_public = self.tx, self.tx.on(match.place).is_public
        if not match.record_url and match.id not in self.unwritten:
            return
        # A first write may be on its way, and must not land after this one.
        first_lane = match.place.channel if is_public else RECORDS_LANE
        lane = REWRITES_LANE if match.record_url else first_lane
        if match.is_result_kept:
            if had_handle:
                await tx.queue_repo_task(PublishRecord(match.id), lane)
            if is_public:
                self.results.add(match.id)
            return
        house = await tx.tables.accounts.find(THE_HOUSE)
        record = await tx.tables.records.get(match.id)
        if house and record:
            uri = f"at://{house.did}/{record['$type']}/{match.id}"
            await tx.queue_repo_task(Retract(uri), lane)
        match.record_url = match.post_url = None

    def note_tournament(self, tournament: Tournament, person: Person) -> None:
        is_over = tournament.stage is Stage.FINISHED
        if is_over and self.tx.on(tournament.place).is_public and tournament.place_of(person):
            self.podiums.add(tournament.id)

    async def queue(self, being_told: Collection[str]) -> None:
        tx, tables = self.tx, self.tx.tables
        own = self.own_uids | self.own_dids
        public = {uid for uid in own if uid.startswith("did:") and not is_guest(uid)}
        guests = {did for did in self.own_dids if is_guest(did)}
        self.results -= set(being_told)
        self.podiums -= await tables.outbox.subjects_of("tournament-news")
        unsent = await tables.outbox.subjects_of("post-result")
        unsent |= await tables.outbox.subjects_of("post-bracket")
        for uri, post in (await tables.repo.take_posts_naming(self.own_uids | guests)).items():
            # A post that calls them a guest, and tells of others too, can stay as it is.
            is_draft = not unsent.isdisjoint(post.matches | post.tournaments)
            if post.uids & public or post.uids <= own or is_draft:
                await tables.repo.remove(uri)
                await tx.queue_repo_task(Retract(uri), RETRACTIONS_LANE)
                self.results |= post.matches
                self.podiums |= post.tournaments
        for lane in (RESULTS_LANE, BRACKETS_LANE):
            tx.has_queued |= await tables.outbox.start_lane_afresh(PUBLISHER, lane, own)
        if tx.settings.bluesky.is_on:
            await self._repost()
            await mend_after_forgetting(tx, self.results)

    async def _repost(self) -> None:
        tx, tables = self.tx, self.tx.tables
        results = self.results - await tables.outbox.subjects_of("post-result")
        for match in await tables.matches.among(results):
            if match.may_publish and match.record_url:
                match.post_url = None
                await tables.matches.save(match)
                await tx.queue_repo_task(PostResult(match.id), RESULTS_LANE)
        for tournament_id in sorted(self.podiums - await tables.outbox.subjects_of("post-bracket")):
            tournament = await tables.tournaments.get(tournament_id)
            if tournament and _has_a_medallist(tournament):
                await tx.queue_repo_task(PostBracket(tournament_id), BRACKETS_LANE)


def _has_a_medallist(tournament: Tournament) -> bool:
    podium = tournament.bracket.podium() if tournament.bracket else []
    return any(tournament.people[seed - 1].key for seeds in podium for seed in seeds)
