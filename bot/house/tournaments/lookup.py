"""Finding the tournament that a command means, and saving one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.house import invitations
from bot.house.transaction import Transaction
from bot.model.outcomes import Reason, RefusedError
from bot.model.people import Origin, Person
from bot.model.tournaments import Stage, Tournament, TournamentCommand

JOB = "tournament"
_STILL_NEWS = timedelta(hours=6)


async def find(
    tx: Transaction,
    origin: Origin,
    command: TournamentCommand,
    *preferences: Callable[[Tournament], bool],
    also: Sequence[Tournament] = (),
) -> Tournament:
    """Narrow the live ones down by each preference that any meets, then by where it was said."""
    tournaments, place = tx.tables.tournaments, origin.place
    if command.tournament_id:
        found = await tournaments.get(command.tournament_id)
        if found is None or not found.stage.is_live or found.place.league != place.league:
            raise RefusedError(Reason.NO_TOURNAMENT)
        return found

    def is_here(each: Tournament) -> bool:
        return each.place.channel == place.channel

    live = [*await tournaments.live_in(place.league), *also]
    if numbers := await numbers_meant(tx, origin, command):
        live = [each for each in live if each.number in numbers]
    for preference in (*preferences, is_here):
        live = list(filter(preference, live)) or live
    if not live:
        raise RefusedError(Reason.NO_TOURNAMENT)
    if any(each.number != live[0].number for each in live):
        raise RefusedError(Reason.WHICH_TOURNAMENT, limit=live[0].number)
    return live[0]


async def numbers_meant(tx: Transaction, origin: Origin, command: TournamentCommand) -> set[int]:
    """What is said in one tournament's own thread is never about another. Empty means any."""
    if command.number is not None:
        return {command.number}
    if tx.on(origin.place).is_public:
        return await tx.tables.tournaments.numbers_at(origin.place.channel)
    return set()


async def last_played(
    tx: Transaction, origin: Origin, command: TournamentCommand
) -> Tournament | None:
    number = min(await numbers_meant(tx, origin, command), default=None)
    return await tx.tables.tournaments.last_played(origin.place.league, number)


def is_still_news(tx: Transaction, tournament: Tournament) -> bool:
    since = tournament.finished_at or tournament.starts_at
    return is_running(tournament) or tx.now - since < _STILL_NEWS


def entered_by(person: Person) -> Callable[[Tournament], bool]:
    return lambda tournament: tournament.place_of(person) is not None


def is_upcoming(tournament: Tournament) -> bool:
    return tournament.stage.is_upcoming


def is_running(tournament: Tournament) -> bool:
    return tournament.stage is Stage.RUNNING


async def save(tx: Transaction, tournament: Tournament) -> None:
    await invitations.note_event(tx, tournament)
    await tx.tables.tournaments.save(tournament)
    await tx.redraw(tournament.place, tournament.id)


async def schedule_step(
    tx: Transaction, tournament: Tournament, at: datetime, unless_set: bool = False
) -> None:
    """Set when the timetable next looks at a tournament."""
    await tx.tables.jobs.set(
        f"{JOB} {tournament.id}", tournament.place.platform, at, unless_set=unless_set
    )


async def cancel_step(tx: Transaction, tournament: Tournament) -> None:
    await tx.tables.jobs.clear(f"{JOB} {tournament.id}")


async def relocate(tx: Transaction, tournament_id: str, channel: str) -> None:
    tournament = await tx.tables.tournaments.get(tournament_id)
    if tournament and tournament.place.channel != channel:
        tournament.place = replace(tournament.place, channel=channel)
        await tx.tables.tournaments.save(tournament)
