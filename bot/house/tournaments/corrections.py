"""What follows when a bracket is corrected: matches that must end, and a podium taken back."""

from dataclasses import dataclass
from typing import Self

from bot.house.matches import lifecycle
from bot.house.transaction import Transaction
from bot.model.match import Match, Overruled, Phase
from bot.model.outcomes import MatchUpdate
from bot.model.platforms import PUBLISHER
from bot.model.repo_tasks import ABOUT, BRACKETS_LANE, RETRACTIONS_LANE, PostBracket, Retract
from bot.model.tournaments import Stage, Tournament


@dataclass(frozen=True, slots=True)
class Before:
    """The open fixtures as they stood, by number."""

    seeds: dict[int, list[int]]
    matches: dict[int, Match]

    @classmethod
    async def of(cls, tx: Transaction, tournament: Tournament) -> Self:
        found = {
            each.id: each
            for each in await tx.tables.matches.among(list(tournament.playing.values()))
        }
        matches = {number: found[id] for number, id in tournament.playing.items() if id in found}
        return cls(_open_seeds(tournament), matches)

    @property
    def begun(self) -> set[int]:
        return {
            number
            for number, match in self.matches.items()
            if match.phase.is_under_way or _follows_a_game(match)
        }


async def end_matches(
    tx: Transaction, tournament: Tournament, before: Before, ruled_on: int | None = None
) -> int:
    """End the match that was ruled on, and any whose fixture has changed. Count those others."""
    bracket, now = tournament.bracket, _open_seeds(tournament)
    assert bracket is not None
    changed = {number for number in tournament.playing if now.get(number) != before.seeds[number]}
    for number in [each for each in tournament.playing if each in changed or each == ruled_on]:
        del tournament.playing[number]
        if (match := before.matches.get(number)) is None:
            continue
        match.overruled = Overruled.REDRAWN
        if number == ruled_on:
            winner = bracket.fixture(number).winner
            match.overruled = Overruled.AWARDED if winner else Overruled.REPLAYED
            if winner:
                match.ready = [1 if winner == before.seeds[number][0] else 2]
            if _follows_a_game(match):
                bracket.note_game(number)
        # There is no record, since every forfeit blames a player.
        match.phase = Phase.SCRAPPED if match.phase.is_before_play else Phase.CALLED_OFF
        match.dice = None
        await lifecycle.commit(tx, MatchUpdate(match, match.game.turns_played), is_answer=False)
    return len(changed - {ruled_on})


async def reopen(tx: Transaction, tournament: Tournament) -> None:
    """Take a finished tournament's podium back. It is told afresh when it finishes again."""
    tournament.stage, tournament.finished_at, tournament.held_since = Stage.RUNNING, None, None
    tables, others = tx.tables, set[str]()
    for uri, subjects in (await tables.repo.posts_about(tournament.id)).items():
        await tables.repo.remove(uri)
        await tx.queue_repo_task(Retract(uri), RETRACTIONS_LANE)
        others |= subjects - {tournament.id}
    about = [ABOUT + tournament.id]
    tx.has_queued |= await tables.outbox.start_lane_afresh(PUBLISHER, BRACKETS_LANE, about)
    # A post may have named other events' champions too.
    for each in sorted(others - await tables.outbox.subjects_of("post-bracket")):
        await tx.queue_repo_task(PostBracket(each), BRACKETS_LANE)


def _follows_a_game(match: Match) -> bool:
    return bool(match.berth and match.berth.earlier)


def _open_seeds(tournament: Tournament) -> dict[int, list[int]]:
    """In the order of their seats."""
    assert tournament.bracket is not None
    return {each.number: sorted(filter(None, each.seeds)) for each in tournament.bracket.open()}
