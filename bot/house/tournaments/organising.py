"""What organisers do."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.house.accounts.players import is_referee
from bot.house.tournaments import entries, lookup, pausing, running, timetable
from bot.house.tournaments.plans import edited_timing, first_timing, make_plan, require_dice_game
from bot.house.transaction import Transaction
from bot.model import tournaments as model
from bot.model.outcomes import Reason, RefusedError
from bot.model.people import Origin
from bot.model.tournaments import Event, Tournament, TournamentCommand, TournamentNews

_MOST_FOR_AN_ORGANISER, _MOST_FOR_ANYONE = 10, 2
# On Bluesky every schedule draws on one write budget.
_MOST_IN_A_LEAGUE = 50


async def create(
    tx: Transaction, origin: Origin, command: model.CreateTournament
) -> TournamentNews:
    tournaments, options, place = tx.tables.tournaments, command.options, origin.place
    is_trusted = _organises_all(tx, origin)
    if origin.person.is_bot or (tx.on(place).has_servers and not is_trusted):
        raise _not_an_organiser(tx, origin)
    require_dice_game(options)
    timing = first_timing(tx, place, options)
    plan = make_plan(tx, place, options, timing.schedule, None)

    upcoming = list(filter(lookup.is_upcoming, await tournaments.live_in(place.league)))
    most = _MOST_FOR_AN_ORGANISER if is_trusted else _MOST_FOR_ANYONE
    if sum(origin.person.is_same(each.creator) for each in upcoming) >= most:
        raise RefusedError(Reason.TOO_MANY_SCHEDULES, limit=most)
    if len(upcoming) >= _MOST_IN_A_LEAGUE and not is_trusted:
        raise RefusedError(Reason.TOO_MANY_SCHEDULES, limit=_MOST_IN_A_LEAGUE)

    number = await tournaments.next_number(place.league)
    place = replace(place, channel=options.channel or place.channel)
    tournament = await timetable.add(tx, number, place, origin.person, plan, timing.start)
    return TournamentNews(tournament, Event.CREATED)


async def edit(tx: Transaction, origin: Origin, command: model.EditTournament) -> TournamentNews:
    tournament, options = await own(tx, origin, command, lookup.is_upcoming), command.options
    if options == model.Options():
        raise RefusedError(Reason.NOTHING_TO_EDIT)
    if not tournament.stage.is_upcoming:
        is_only_a_move = options == model.Options(channel=options.channel)
        if not (tournament.paused_by and options.channel and is_only_a_move):
            raise RefusedError(Reason.ALREADY_STARTED)
        await pausing.move(tx, tournament, options.channel)
        return TournamentNews(tournament, Event.EDITED)
    require_dice_game(options)
    timing, old_cap = edited_timing(tx, tournament, options), tournament.plan.cap
    tournament.plan = make_plan(tx, origin.place, options, timing.schedule, tournament.plan)
    tournament.moved_from, has_moved = timing.moved_from, timing.start != tournament.slot
    if has_moved:
        tournament.slot = tournament.starts_at = timing.start
    if options.channel:
        tournament.place = replace(tournament.place, channel=options.channel)
        for each in await tx.tables.tournaments.live_in(origin.place.league):
            if each.number == tournament.number and each.paused_by and lookup.is_running(each):
                await pausing.move(tx, each, options.channel)
    await timetable.reschedule(tx, tournament)
    cap, people = tournament.plan.cap, tournament.people
    await timetable.call(tx, TournamentNews(tournament, Event.PLACE_GAINED), people[old_cap:cap])
    await timetable.call(tx, TournamentNews(tournament, Event.PLACE_LOST), people[cap:old_cap])
    if has_moved and tournament.stage is not model.Stage.CHECK_IN:
        await _tell_entrants(tx, origin, TournamentNews(tournament, Event.MOVED))
    return TournamentNews(tournament, Event.EDITED)


async def dates_moved(
    tx: Transaction, origin: Origin, command: model.EditTournament
) -> model.DatesMoved | None:
    """Say which dates of a series an edit would move. None if it is no such edit, or is refused."""
    try:
        tournament = await own(tx, origin, command, lookup.is_upcoming)
        timing = edited_timing(tx, tournament, command.options)
    except RefusedError:
        return None
    if not (command.options.when and tournament.plan.schedule.repeats):
        return None
    if timing.schedule == tournament.plan.schedule:
        return model.DatesMoved.NEXT
    return model.DatesMoved.EVERY if timing.schedule.repeats else model.DatesMoved.ENDS_SERIES


async def start(tx: Transaction, origin: Origin, command: model.StartTournament) -> TournamentNews:
    tournament = await next_one(tx, origin, command)
    live = await tx.tables.tournaments.live_in(origin.place.league)
    if any(each.number == tournament.number for each in filter(lookup.is_running, live)):
        raise RefusedError(Reason.ALREADY_STARTED)
    place = tournament.place
    if obstacle := tx.adapter(place).obstacle(place) or tournament.paused_by:
        raise RefusedError(obstacle)
    if not tournament.stage.is_open:
        raise RefusedError(Reason.TOO_EARLY_TO_START)
    if len(tournament.entrants) < 2:
        raise RefusedError(Reason.TOO_FEW_PLAYERS)
    if tournament.stage is not model.Stage.CHECK_IN:
        return await timetable.start(tx, tournament, tournament.people)
    # The sheet has said that whoever does not check in is left out.
    here = [each.person for each in tournament.entrants if each.is_here]
    absent = [each.person for each in tournament.entrants if not each.is_here]
    if len(here) < 2:
        raise RefusedError(Reason.TOO_FEW_CHECKED_IN)
    await timetable.call(tx, TournamentNews(tournament, Event.LEFT_OUT), absent)
    return await timetable.start(tx, tournament, here)


async def skip(tx: Transaction, origin: Origin, command: model.SkipTournament) -> TournamentNews:
    tournament = await next_one(tx, origin, command)
    event = Event.SKIPPED if tournament.plan.schedule.repeats else Event.ENDED
    return await _tell_entrants(tx, origin, await timetable.call_off(tx, tournament, event))


async def end(tx: Transaction, origin: Origin, command: model.EndTournament) -> TournamentNews:
    """Stop the bracket that is being played or, if none is, the schedule."""
    tournament = await own(tx, origin, command, lookup.is_running)
    if tournament.stage.is_upcoming:
        if command.asks_first and tournament.plan.schedule.repeats:
            return TournamentNews(tournament, Event.ABOUT_TO_END)
        return await _tell_entrants(
            tx, origin, await timetable.call_off(tx, tournament, Event.ENDED)
        )
    if command.is_confirmed:
        raise RefusedError(Reason.ALREADY_STARTED)
    if tournament.ends_at:
        await running.close_arena(tx, tournament)
        return TournamentNews(tournament, Event.CLOSED_EARLY)
    await running.stop(tx, tournament)
    live = await tx.tables.tournaments.live_in(origin.place.league)
    starts = (each.starts_at for each in live if each.number == tournament.number)
    return TournamentNews(tournament, Event.ENDED, next_start=max(starts, default=None))


async def drop(tx: Transaction, origin: Origin, command: model.DropPlayer) -> TournamentNews:
    player = command.player
    tournament = await own(
        tx, origin, command, lambda each: entries.is_in(each, player), lookup.is_running
    )
    # A regular is in the next date too, but this is about the one that they are already out of.
    if tournament.stage is model.Stage.SCHEDULED:
        last = await tx.tables.tournaments.last_played(origin.place.league, tournament.number)
        if last and last.place_of(player) and lookup.is_still_news(tx, last):
            raise RefusedError(Reason.ALREADY_OUT)
    for match in await tx.tables.matches.live_naming(player):
        if match.id in tournament.playing.values() and match.seat_of(origin.person):
            raise RefusedError(Reason.DROP_FROM_OWN_MATCH)
    await entries.take_out(tx, tournament, player, by_organiser=True)
    return TournamentNews(tournament, Event.DROPPED, player)


async def _tell_entrants(tx: Transaction, origin: Origin, news: TournamentNews) -> TournamentNews:
    # At the terminal they have all just read the answer.
    if not tx.on(origin.place).is_one_screen:
        others = [each for each in news.tournament.people if not origin.person.is_same(each)]
        await timetable.call(tx, news, others)
    return news


def organises(tx: Transaction, origin: Origin, tournament: Tournament) -> bool:
    return _organises_all(tx, origin) or origin.person.is_same(tournament.creator)


def _organises_all(tx: Transaction, origin: Origin) -> bool:
    if tx.on(origin.place).has_servers:
        return origin.manages_events
    return is_referee(tx, origin.person)


def _not_an_organiser(tx: Transaction, origin: Origin) -> RefusedError:
    has_servers = tx.on(origin.place).has_servers
    return RefusedError(Reason.NOT_A_SERVER_ORGANISER if has_servers else Reason.NOT_AN_ORGANISER)


async def own(
    tx: Transaction,
    origin: Origin,
    command: TournamentCommand,
    *preferences: Callable[[Tournament], bool],
    also: Sequence[Tournament] = (),
) -> Tournament:
    """Find the tournament that is meant, if it is theirs to run."""
    is_theirs = partial(organises, tx, origin)
    tournament = await lookup.find(tx, origin, command, is_theirs, *preferences, also=also)
    if not is_theirs(tournament):
        raise _not_an_organiser(tx, origin)
    return tournament


async def next_one(tx: Transaction, origin: Origin, command: TournamentCommand) -> Tournament:
    tournament = await own(tx, origin, command, lookup.is_upcoming)
    if not tournament.stage.is_upcoming:
        raise RefusedError(Reason.ALREADY_STARTED)
    return tournament
