"""A tournament stands still while its channel cannot be used."""

from dataclasses import replace

from bot.house.matches import lifecycle
from bot.house.tournaments import lookup
from bot.house.transaction import Transaction
from bot.model.people import Obstacle, Place
from bot.model.tournaments import SHORTEST_CHECK_IN, Event, Stage, Tournament, TournamentNews


async def pause(tx: Transaction, tournament: Tournament, obstacle: Obstacle) -> None:
    """The caller sees that a redraw or a call is waiting, since its delivery ends the pause."""
    if tournament.paused_by is obstacle:
        return
    tournaments, creator = tx.tables.tournaments, tournament.creator
    live = await tournaments.live_in(tournament.place.league)
    is_told = any(each.paused_by and each.number == tournament.number for each in live)
    tournament.paused_by = obstacle
    await tournaments.save(tournament)
    if creator.key and not is_told:
        news = TournamentNews(replace(tournament, entrants=[], bracket=None), Event.PAUSED)
        await tx.tell(Place(creator.platform, ""), news, [creator])


async def resume(tx: Transaction, tournament_id: str, *, is_just_called: bool = False) -> None:
    tournament = await tx.tables.tournaments.get(tournament_id)
    if tournament is None or tournament.paused_by is None:
        return
    tournament.paused_by = None
    # Those who could not check in are called again, and the start waits for them if it must.
    is_called_again = tournament.stage is Stage.CHECK_IN and not all(
        each.is_here for each in tournament.entrants
    )
    if is_just_called and tournament.starts_at - tx.now >= SHORTEST_CHECK_IN:
        is_called_again = False
    if is_called_again:
        tournament.stage = Stage.SIGN_UP
    await tx.tables.tournaments.save(tournament)
    if tournament.stage.is_upcoming:
        await lookup.schedule_step(tx, tournament, tx.now, unless_set=not is_called_again)


async def move(tx: Transaction, tournament: Tournament, channel: str) -> None:
    """Take a bracket that is under way to another channel, with its open matches."""
    tournament.place = replace(tournament.place, channel=channel)
    await lookup.save(tx, tournament)
    for match_id in tournament.playing.values():
        if match := await tx.tables.matches.get(match_id):
            match.place = tournament.place
            await tx.tables.matches.save(match)
            await lifecycle.announce_again(tx, match)
