"""Ratings, records and personal bests, kept apart for each league."""

from datetime import UTC, datetime, time, timedelta
from math import ceil

from openskill.models import PlackettLuce

from bot.games.daisy import Daisy
from bot.games.table import SEATS, ForfeitReason, Seat, other
from bot.house.transaction import Transaction
from bot.model.match import Match, Player
from bot.model.people import Origin, Person
from bot.model.stats import (
    LARGE_EVENT,
    OPPONENTS_NEEDED,
    RATED_IN_A_DAY,
    LeaderboardShown,
    RatingChange,
    ShowLeaderboard,
    ShowStats,
    Stats,
    StatsShown,
    Unrated,
)

_MODEL = PlackettLuce()
_LEADERS, _LEADERS_IN_A_POST = 10, 5


async def note_result(tx: Transaction, match: Match, winner: Seat | None) -> None:
    """Count a match that has just ended. The caller saves it, with why it is unrated if it is."""
    standings, league = tx.tables.standings, match.place.league
    people = [_person(tx, player) for player in match.players if not player.person.is_bot]
    seated = [await standings.get(league, person) or Stats() for person in people]
    winner = winner if match.game.is_rated else None
    if winner and match.is_solo:
        seated[0].won_against_bot += winner == 1
        seated[0].lost_to_bot += winner != 1
    elif winner:
        match.unrated = await _why_unrated(tx, match, people)
        before = [stats.rating for stats in seated]
        _rate(seated[winner - 1], seated[other(winner) - 1], match.unrated)
        if match.result and not any(player.is_forgotten for player in match.players):
            first, second = (
                None if stats.last_unrated else RatingChange(was, stats.rating)
                for was, stats in zip(before, seated, strict=True)
            )
            tally = await tx.tables.history.tally(league, people[0], people[1])
            match.rating_changes, match.head_to_head = (first, second), (tally.won, tally.lost)
        for person, opponent, stats in zip(people, people[::-1], seated, strict=True):
            if stats.is_provisional and not match.unrated:
                met = await standings.note_opponent(league, person, opponent)
                stats.is_provisional = met < OPPONENTS_NEEDED
    for seat, person, stats in zip(SEATS, people, seated, strict=False):
        for feat, figure in match.game.feats(seat).items():
            stats.bests[feat] = feat.better(figure, stats.bests.get(feat, figure))
        await standings.save(league, person, stats)


def _person(tx: Transaction, player: Player) -> Person:
    """Whoever leaves by asking to be forgotten is already nameless in the match."""
    return tx.origin.person if tx.origin and not player.person.key else player.person


async def _why_unrated(tx: Transaction, match: Match, pair: list[Person]) -> Unrated | None:
    if tx.on(match.place).has_servers and _is_challenger_absent(match):
        return Unrated.ABSENT_CHALLENGER
    is_limited = await _event_size(tx, match) < LARGE_EVENT
    if is_limited and await _tally_today(tx, match.place.league, pair) > RATED_IN_A_DAY:
        return Unrated.DAILY_LIMIT
    return None if match.game.turns_played else Unrated.NO_ROLL


def _is_challenger_absent(match: Match) -> bool:
    """A challenge can be taken up after its maker has gone, with minutes to move."""
    game = match.game
    assert isinstance(game, Daisy)
    has_acted = match.ready or match.player(1).commitment or any(t.seat == 1 for t in game.turns)
    return game.forfeit_reason is ForfeitReason.TURN_TIMEOUT and game.winner == 2 and not has_acted


async def _event_size(tx: Transaction, match: Match) -> int:
    tournament = match.berth and await tx.tables.tournaments.get(match.berth.tournament_id)
    return len(tournament.entrants) if tournament else match.ended_event_size


async def _tally_today(tx: Transaction, league: str, pair: list[Person]) -> int:
    """A tally is kept by hash and apart from accounts, so being forgotten does not clear it."""
    day = tx.now.astimezone(UTC).date()
    key = " ".join(["rated", str(day), league, *sorted(person.uid for person in pair)])
    return await tx.tables.events.tally(key, datetime.combine(day + timedelta(days=1), time(), UTC))


def _rate(winner: Stats, loser: Stats, unrated: Unrated | None) -> None:
    winner.last_unrated = loser.last_unrated = unrated
    if unrated not in (None, Unrated.NO_ROLL):
        return
    [won], [lost] = _MODEL.rate([[_MODEL.rating(each.mu, each.sigma)] for each in (winner, loser)])
    loser.is_provisional |= not loser.is_ranked
    loser.mu, loser.last_unrated = lost.mu, None
    loser.lost, loser.streak = loser.lost + 1, min(loser.streak, 0) - 1
    # With no roll nothing was learned, and a smaller sigma would give the leaver points back.
    if unrated is None:
        winner.is_provisional |= not winner.is_ranked
        winner.mu, winner.sigma, loser.sigma = won.mu, won.sigma, lost.sigma
        winner.won, winner.streak = winner.won + 1, max(winner.streak, 0) + 1


async def show_stats(tx: Transaction, origin: Origin, command: ShowStats) -> StatsShown:
    standings, league = tx.tables.standings, origin.place.league
    person = command.player or origin.person
    stats = await standings.get(league, person)
    rank = await standings.rank(league, stats) if stats and stats.is_ranked else None
    account = await tx.tables.accounts.find(person)
    war = await tx.tables.war_states.get(account.id) if account else None
    score = (war.wins, war.losses, war.draws) if war else (0, 0, 0)
    return StatsShown(person, stats, rank, score if any(score) else None)


async def show_leaders(
    tx: Transaction, origin: Origin, command: ShowLeaderboard
) -> LeaderboardShown:
    standings, league = tx.tables.standings, origin.place.league
    size = _LEADERS_IN_A_POST if tx.on(origin.place).is_public else _LEADERS
    pages = max(1, ceil(await standings.count_ranked(league) / size))
    page = min(max(command.page, 1), pages)
    skip = (page - 1) * size
    leaders = await standings.leaders(league, size, skip)
    places = [stats.standing for _, stats in leaders]
    # Only the first can be level with someone on an earlier page.
    top = await standings.rank(league, leaders[0][1]) if leaders else 0
    ranks = [top if each == places[0] else skip + places.index(each) + 1 for each in places]
    own = None
    if (stats := await standings.get(league, origin.person)) and stats.is_ranked:
        own = StatsShown(origin.person, stats, await standings.rank(league, stats))
    return LeaderboardShown(leaders, page=page, pages=pages, ranks=ranks, own=own)
