"""Joining, checking in and leaving."""

from bot.games.brackets import Bracket, Format, TooLateError
from bot.house.tournaments import lookup, running, timetable
from bot.house.transaction import Transaction
from bot.model.match import Phase
from bot.model.outcomes import Outcome, Reason, RefusedError
from bot.model.people import NOBODY, Origin, Person
from bot.model.tournaments import (
    CheckIn,
    Entrant,
    Event,
    Join,
    Leave,
    ListTournaments,
    ShowBracket,
    Stage,
    Tournament,
    TournamentNews,
    TournamentsShown,
)

_LONGEST_WAITLIST = 256
_MOST_LISTED = 10


async def join(tx: Transaction, origin: Origin, command: Join) -> TournamentNews:
    if command.is_return:
        command = Join(tournament_id=await _meant(tx, origin, command, Reason.NOT_PAUSED))

    def is_open(each: Tournament) -> bool:
        return each.stage.is_open or _may_come_in(each, origin.person)

    tournament = await lookup.find(tx, origin, command, is_open, lookup.is_running)
    return await enter(tx, tournament, origin.person)


async def check_in(tx: Transaction, origin: Origin, command: CheckIn) -> Outcome:
    if origin.post and command.number is None:
        here = await tx.tables.matches.live_at(origin.place)
        if any(each.phase is Phase.READY and each.seat_of(origin.person) for each in here):
            raise RefusedError(Reason.NOT_STARTED, here[0])
    preferences = (lambda each: each.stage is Stage.CHECK_IN), lookup.entered_by(origin.person)
    tournament = await lookup.find(tx, origin, command, *preferences)
    if tournament.stage in (Stage.SCHEDULED, Stage.SIGN_UP):
        raise RefusedError(Reason.CHECK_IN_NOT_OPEN)
    return await enter(tx, tournament, origin.person)


async def leave(tx: Transaction, origin: Origin, command: Leave) -> TournamentNews:
    if command.is_pause:
        command = Leave(tournament_id=await _meant(tx, origin, command, Reason.ONLY_ARENA_PAUSES))
    tournament = await to_leave(tx, origin, command)
    await take_out(tx, tournament, origin.person)
    return TournamentNews(tournament, Event.LEFT, origin.person)


async def to_leave(tx: Transaction, origin: Origin, command: Leave) -> Tournament:
    person = origin.person

    def is_playing_in(each: Tournament) -> bool:
        return bool(each.bracket and each.place_of(person) not in each.bracket.resting)

    # Leaving one whose sign-up is open can be taken back, so that comes first. A regular is also
    # in a date that is still far off, which is seldom the one that they mean.
    preferences = (lambda each: is_in(each, person)), (lambda each: each.stage.is_open)
    tournament = await lookup.find(
        tx, origin, command, *preferences, is_playing_in, lookup.is_upcoming
    )
    if not is_in(tournament, person):
        raise RefusedError(Reason.NOTHING_TO_LEAVE)
    return tournament


async def show(tx: Transaction, origin: Origin, command: ShowBracket) -> TournamentNews:
    """Show the bracket being played or just played, or else who has signed up."""
    last = await lookup.last_played(tx, origin, command)
    is_fresh = last is not None and lookup.is_still_news(tx, last)
    try:
        found = await lookup.find(
            tx, origin, command, lookup.is_running, lookup.entered_by(origin.person)
        )
    except RefusedError as error:
        if last is None or not (is_fresh or error.refusal.reason is Reason.NO_TOURNAMENT):
            raise
        return TournamentNews(last, Event.SHOWN, reader=last.place_of(origin.person))
    # This also brings back a message that was deleted.
    await tx.redraw(found.place, found.id)
    if last and found.stage.is_upcoming and (is_fresh or not found.entrants):
        found = found if found.stage is Stage.CHECK_IN else last
    return TournamentNews(found, Event.SHOWN, reader=found.place_of(origin.person))


async def show_all(tx: Transaction, origin: Origin, command: ListTournaments) -> TournamentsShown:
    if command.wants_help:
        return TournamentsShown([], is_help=True)
    live = await tx.tables.tournaments.live_in(origin.place.league)
    return TournamentsShown(sorted(live, key=lambda each: each.starts_at)[:_MOST_LISTED])


def suits(tournament: Tournament, person: Person, command: Join | Leave) -> bool:
    """Say whether someone can pause in it, or come back to it."""
    bracket, seed = tournament.bracket, tournament.place_of(person)
    if bracket is None or seed is None or command.number not in (None, tournament.number):
        return False
    return seed in bracket.resting if isinstance(command, Join) else bracket.format is Format.ARENA


async def _meant(tx: Transaction, origin: Origin, command: Join | Leave, otherwise: Reason) -> str:
    for tournament in await tx.tables.tournaments.live_in(origin.place.league):
        if suits(tournament, origin.person, command):
            return tournament.id
        if tournament.bracket and tournament.place_of(origin.person) in tournament.bracket.dropped:
            otherwise = Reason.TAKEN_OUT
    raise RefusedError(otherwise)


def is_in(tournament: Tournament, person: Person) -> bool:
    place, bracket = tournament.place_of(person), tournament.bracket
    return tournament.stage.is_live and bool(place and not (bracket and bracket.is_out(place)))


async def take_out(
    tx: Transaction, tournament: Tournament, person: Person, *, by_organiser: bool = False
) -> None:
    place, cap = tournament.place_of(person), tournament.plan.cap
    if place is None or not is_in(tournament, person):
        raise RefusedError(Reason.NOT_ENTERED)
    if tournament.bracket and not (tournament.plan.format.is_planned or by_organiser):
        await running.rest(tx, tournament, place)
        return
    if tournament.bracket:
        await running.drop(tx, tournament, place, by_organiser=by_organiser)
        return
    del tournament.entrants[place - 1]
    await lookup.save(tx, tournament)
    if place <= cap <= len(tournament.entrants):
        promoted = tournament.people[cap - 1]
        news = TournamentNews(tournament, Event.PROMOTED, promoted)
        await tx.tell(tournament.place, news, [promoted])


async def forget_in(tx: Transaction, tournament: Tournament, person: Person) -> None:
    """Take a name out. A bracket keeps its shape, with a former player in that place."""
    is_creator, was_in = person.is_same(tournament.creator), is_in(tournament, person)
    tournament.drop_regular(person)
    tournament.disqualified = [each for each in tournament.disqualified if each != person.uid]
    if is_creator:
        tournament.creator = NOBODY
        if tx.on(tournament.place).is_public:
            tournament.plan = tournament.unnamed().plan
    if place := tournament.place_of(person):
        tournament.entrants[place - 1].person = NOBODY
        if was_in and tournament.bracket:
            await running.drop(tx, tournament, place)
        elif was_in:
            # Whoever gets the place hears of it when they are called to check in.
            del tournament.entrants[place - 1]
    # On Discord it belongs to the server. Elsewhere nobody would be left to end it.
    is_public = tx.on(tournament.place).is_public
    if is_creator and is_public and tournament.stage.is_upcoming:
        await tx.tell(tournament.place, await timetable.call_off(tx, tournament, Event.ENDED))
    elif place and is_public and tournament.stage is Stage.CHECK_IN:
        # The call that named them is being deleted, and it was for others too.
        await tx.tell(tournament.place, TournamentNews(tournament, Event.CHECK_IN))
    await lookup.save(tx, tournament)


async def personal(
    tx: Transaction, tournament: Tournament, event: Event, person: Person
) -> TournamentNews:
    is_muted = (await tx.tables.accounts.contact(person.uid)).is_muted
    return TournamentNews(tournament, event, person, is_muted=is_muted)


async def enter(
    tx: Transaction, tournament: Tournament, person: Person, *, may_be_early: bool = False
) -> TournamentNews:
    """Whoever joins during check-in is plainly here, and whoever is here plainly means to join."""
    if person.is_bot:
        raise RefusedError(Reason.BOT_CHALLENGE)
    if person.uid in tournament.disqualified:
        raise RefusedError(Reason.TAKEN_OUT)
    if tournament.bracket and not tournament.plan.format.is_planned:
        await _enter_late(tx, tournament, tournament.bracket, person)
        return await personal(tx, tournament, Event.JOINED, person)
    if not (tournament.stage.is_open or may_be_early):
        if tournament.stage is not Stage.SCHEDULED:
            raise RefusedError(Reason.TOO_LATE_TO_JOIN)
        repeats = tournament.plan.schedule.repeats
        raise RefusedError(Reason.NEXT_DATE_NOT_OPEN if repeats else Reason.SIGN_UP_NOT_OPEN)
    place = tournament.place_of(person)
    if place is None and len(tournament.entrants) >= tournament.plan.cap + _LONGEST_WAITLIST:
        raise RefusedError(Reason.WAITLIST_FULL)
    entrant = Entrant(person, is_here=tournament.stage is Stage.CHECK_IN)
    if place is None:
        tournament.entrants.append(entrant)
        await tx.tables.participants.note(tournament.id, [person.uid])
    else:
        tournament.entrants[place - 1] = entrant
    await lookup.save(tx, tournament)
    return await personal(tx, tournament, Event.HERE if entrant.is_here else Event.JOINED, person)


def _may_come_in(tournament: Tournament, person: Person) -> bool:
    bracket, seed = tournament.bracket, tournament.place_of(person)
    return bracket is not None and (seed in bracket.resting if seed else bracket.takes_latecomers)


async def _enter_late(
    tx: Transaction, tournament: Tournament, bracket: Bracket, person: Person
) -> None:
    """Join an arena or a Swiss that is under way, or come back to it."""
    seed = tournament.place_of(person)
    if seed in bracket.dropped:
        raise RefusedError(Reason.TAKEN_OUT)
    if seed is None:
        if not bracket.takes_latecomers:
            raise RefusedError(Reason.PAST_HALF_WAY)
        if bracket.size >= tournament.plan.cap:
            raise RefusedError(Reason.TOURNAMENT_FULL)
        bracket.add()
        tournament.entrants.append(Entrant(person, is_here=True))
        await tx.tables.participants.note(tournament.id, [person.uid])
    elif seed in bracket.resting:
        try:
            bracket.bring_back(seed)
        except TooLateError:
            raise RefusedError(Reason.PAST_HALF_WAY) from None
    await running.go_on(tx, tournament)
