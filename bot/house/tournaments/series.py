"""A repeating tournament's regulars and winners, and a player's own place in it."""

from contextlib import suppress

from bot.house.tournaments import entries, lookup
from bot.house.transaction import Transaction
from bot.model import tournaments as model
from bot.model.outcomes import Reason, RefusedError
from bot.model.people import Origin, Person, Place
from bot.model.tournaments import Event, Regular, Stage, Tournament, TournamentNews

_MOST_WINNERS = 15


async def join_all(tx: Transaction, origin: Origin, command: model.JoinSeries) -> TournamentNews:
    person = origin.person
    tournament = await lookup.find(tx, origin, command, lookup.is_upcoming, _repeats)
    if not (tournament.stage.is_upcoming and _repeats(tournament)):
        raise RefusedError(Reason.NOT_A_SERIES)
    tournament.drop_regular(person)
    tournament.regulars.append(Regular(person))
    await entries.enter(tx, tournament, person, may_be_early=True)
    return await entries.personal(tx, tournament, Event.JOINED_ALL, person)


async def leave_all(tx: Transaction, origin: Origin, command: model.LeaveSeries) -> TournamentNews:
    person = origin.person
    if pressed := await tx.tables.tournaments.get(command.tournament_id or ""):
        # The button may be from a date that has gone by.
        command = model.LeaveSeries(number=pressed.number)
    tournament = await lookup.find(
        tx, origin, command, lookup.is_upcoming, lambda each: each.has_regular(person)
    )
    if not (tournament.stage.is_upcoming and tournament.has_regular(person)):
        raise RefusedError(Reason.NOT_A_REGULAR)
    await _withdraw(tx, tournament, person)
    return TournamentNews(tournament, Event.LEFT_ALL, person)


async def note_departure(tx: Transaction, place: Place, person: Person) -> None:
    """Withdraw someone from the tournaments and the daily table of a server that they have left."""
    await tx.tables.daily.places.remove_member(place.league, person)
    for tournament in await tx.tables.tournaments.live_in(place.league):
        if tournament.has_regular(person) or entries.is_in(tournament, person):
            await _withdraw(tx, tournament, person)


async def show_winners(
    tx: Transaction, origin: Origin, command: model.ShowWinners
) -> TournamentNews:
    tournaments = tx.tables.tournaments
    if (last := await lookup.last_played(tx, origin, command)) is None:
        last = await lookup.find(tx, origin, command, _repeats)
    editions = await tournaments.editions(last)
    played = await tournaments.played_in_series(last, _MOST_WINNERS)
    winners = tuple(
        (editions - back, champion)
        for back, each in enumerate(played)
        if (champion := each.champion)
    )
    return TournamentNews(last, Event.WINNERS, winners=winners)


async def show_next(tx: Transaction, origin: Origin, command: model.ShowNext) -> TournamentNews:
    person, last = origin.person, await lookup.last_played(tx, origin, command)
    has_them, just_ended = lookup.entered_by(person), []
    if last and last.stage is Stage.FINISHED and has_them(last) and lookup.is_still_news(tx, last):
        just_ended = [last]
    preferences = (
        has_them,
        lookup.is_running,
        lambda each: each.stage is Stage.CHECK_IN,
        lambda each: each is last,
    )
    tournament = await lookup.find(tx, origin, command, *preferences, also=just_ended)
    return await entries.personal(tx, tournament, Event.NEXT, person)


async def _withdraw(tx: Transaction, tournament: Tournament, person: Person) -> None:
    tournament.drop_regular(person)
    await lookup.save(tx, tournament)
    with suppress(RefusedError):  # They may have left this date already.
        await entries.take_out(tx, tournament, person)


def _repeats(tournament: Tournament) -> bool:
    return tournament.plan.schedule.repeats
