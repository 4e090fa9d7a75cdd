"""Ratings, records and personal bests, kept apart for each league."""

from openskill.models import PlackettLuce

from bot.games.table import SEATS, Seat
from bot.house.transaction import Transaction
from bot.model.match import Match
from bot.model.people import Origin
from bot.model.stats import LeaderboardShown, ShowLeaderboard, ShowStats, Stats, StatsShown

_MODEL = PlackettLuce()
_LEADERS = 10


async def note_result(tx: Transaction, match: Match, winner: Seat | None) -> None:
    standings, league = tx.tables.standings, match.place.league
    people = [player.person for player in match.players if not player.person.is_bot]
    seated = [await standings.get(league, person) or Stats() for person in people]
    winner = winner if match.game.is_rated else None
    if winner and match.is_solo:
        seated[0].won_against_bot += winner == 1
        seated[0].lost_to_bot += winner != 1
    elif winner:
        _rate(*(seated if winner == 1 else seated[::-1]))
    for seat, person, stats in zip(SEATS, people, seated, strict=False):
        for feat, figure in match.game.feats(seat).items():
            stats.bests[feat] = feat.better(figure, stats.bests.get(feat, figure))
        await standings.save(league, person, stats)


def _rate(winner: Stats, loser: Stats) -> None:
    teams = [[_MODEL.rating(each.mu, each.sigma)] for each in (winner, loser)]
    for stats, (rated,) in zip((winner, loser), _MODEL.rate(teams), strict=True):
        stats.mu, stats.sigma = rated.mu, rated.sigma
    winner.won, winner.streak = winner.won + 1, max(winner.streak, 0) + 1
    loser.lost, loser.streak = loser.lost + 1, min(loser.streak, 0) - 1


async def show_stats(tx: Transaction, origin: Origin, command: ShowStats) -> StatsShown:
    standings, league = tx.tables.standings, origin.place.league
    person = command.player or origin.person
    stats = await standings.get(league, person)
    rank = await standings.rank(league, stats.rating) if stats and stats.is_rated else None
    return StatsShown(person, stats, rank)


async def show_leaders(
    tx: Transaction, origin: Origin, command: ShowLeaderboard
) -> LeaderboardShown:
    return LeaderboardShown(await tx.tables.standings.leaders(origin.place.league, _LEADERS))
