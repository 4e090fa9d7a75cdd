"""A tournament's way along the wall clock: sign-up, check-in, the start, and on to the next."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.house.matches import lifecycle
from bot.house.tournaments import lookup, pausing, running
from bot.house.tournaments.next_steps import call as call
from bot.house.tournaments.time_controls import choose_clock
from bot.house.transaction import Transaction
from bot.model.people import Person, Place
from bot.model.tournaments import (
    CHECK_IN_LASTS,
    MOST_MISSED,
    SHORTEST_CHECK_IN,
    SIGN_UP_LASTS,
    Entrant,
    Event,
    Plan,
    Regular,
    Stage,
    Tournament,
    TournamentNews,
)

_ON_TIME = timedelta(minutes=2)
# Any later, and the players are better served by the schedule's next date.
_LATEST_CATCH_UP = timedelta(hours=6)


async def add(
    tx: Transaction,
    number: int,
    place: Place,
    creator: Person,
    plan: Plan,
    slot: datetime,
    regulars: Sequence[Regular] = (),
) -> Tournament:
    tournament_id = await lifecycle.new_match_id(tx)
    plan = replace(plan, clock=choose_clock(tx, place, None, plan.clock))
    tournament = Tournament(tournament_id, number, place, creator, plan, slot, slot)
    tournament.edition = await tx.tables.tournaments.editions(tournament) + 1
    tournament.regulars = list(regulars)
    tournament.entrants = [Entrant(each.person) for each in regulars]
    await tx.tables.participants.note(tournament_id, tournament.uids)
    await reschedule(tx, tournament)
    return tournament


async def reschedule(tx: Transaction, tournament: Tournament) -> None:
    """Put an upcoming tournament in the stage that its start calls for, and set its next step."""
    before, starts_at = tournament.stage, tournament.starts_at
    # Once people have joined, a later start does not shut sign-up again.
    if tx.now < starts_at - SIGN_UP_LASTS and before is Stage.SCHEDULED:
        next_step = starts_at - SIGN_UP_LASTS
    elif tx.now < starts_at - CHECK_IN_LASTS:
        tournament.stage, next_step = Stage.SIGN_UP, starts_at - CHECK_IN_LASTS
        for entrant in tournament.entrants:
            entrant.is_here = False
    else:
        tournament.stage, next_step = Stage.CHECK_IN, starts_at
    await lookup.save(tx, tournament)
    await lookup.schedule_step(tx, tournament, next_step)
    if tournament.stage is Stage.CHECK_IN and before is not Stage.CHECK_IN:
        await call_to_check_in(tx, tournament)


async def advance(tx: Transaction, subject: str) -> None:
    tournament = await tx.tables.tournaments.get(subject.partition(" ")[2])
    if tournament is None or not tournament.stage.is_upcoming or tournament.paused_by:
        return
    place, was = tournament.place, tournament.stage
    if obstacle := tx.adapter(place).obstacle(place):
        await pausing.pause(tx, tournament, obstacle)
        await tx.redraw(place, tournament.id)
        return
    if tournament.plan.schedule.repeats and tx.now - tournament.slot > _LATEST_CATCH_UP:
        news = await call_off(tx, tournament, Event.MISSED)
        await call(tx, news, tournament.people)
    elif _was_check_in_missed(tx, tournament):
        tournament.starts_at, tournament.stage = tx.now + CHECK_IN_LASTS, Stage.SIGN_UP
        await reschedule(tx, tournament)
    elif was is Stage.CHECK_IN:
        players = [each.person for each in tournament.entrants if each.is_here]
        if len(players) < 2:
            await tx.tell(place, await call_off(tx, tournament, Event.TOO_FEW))
        else:
            await _tell_unless_drawn(tx, await start(tx, tournament, players))
    else:
        await reschedule(tx, tournament)
    if was is Stage.SCHEDULED and tournament.stage.is_open:
        await _tell_of_sign_up(tx, tournament)


async def start(tx: Transaction, tournament: Tournament, players: list[Person]) -> TournamentNews:
    await lookup.cancel_step(tx, tournament)
    regulars = await _hand_on_regulars(tx, tournament, players)
    await running.draw(tx, tournament, players[: tournament.plan.cap])
    await call(tx, TournamentNews(tournament, Event.NO_ROOM), players[tournament.plan.cap :])
    await _add_next(tx, tournament, regulars)
    return TournamentNews(tournament, Event.STARTED)


async def call_off(tx: Transaction, tournament: Tournament, why: Event) -> TournamentNews:
    """Close an upcoming tournament. Its schedule goes on, unless that is what was ended."""
    came = [each.person for each in tournament.entrants if each.is_here]
    regulars = await _hand_on_regulars(tx, tournament, came if why is Event.TOO_FEW else None)
    tournament.stage = Stage.CALLED_OFF
    await lookup.cancel_step(tx, tournament)
    await lookup.save(tx, tournament)
    next_start = None if why is Event.ENDED else await _add_next(tx, tournament, regulars)
    return TournamentNews(tournament, why, next_start=next_start)


async def _hand_on_regulars(
    tx: Transaction, tournament: Tournament, came: list[Person] | None
) -> list[Regular]:
    """Take them off it, and leave out any who keep missing. None counts against nobody."""
    regulars, tournament.regulars = tournament.regulars, []
    if came is not None:
        absent = {each.uid for each in tournament.people} - {each.uid for each in came}
        regulars = [
            Regular(each.person, each.missed + 1 if each.person.uid in absent else 0)
            for each in regulars
        ]
    gone = [each.person for each in regulars if each.missed >= MOST_MISSED]
    await call(tx, TournamentNews(tournament, Event.MISSED_TOO_MANY), gone)
    return [each for each in regulars if each.missed < MOST_MISSED]


async def _add_next(tx: Transaction, last: Tournament, regulars: list[Regular]) -> datetime | None:
    # Counted from now, so that no date that was missed is replayed.
    slot = last.following(tx.now)
    if slot:
        following = await add(tx, last.number, last.place, last.creator, last.plan, slot, regulars)
        if following.stage.is_open:
            await _tell_of_sign_up(tx, following)
    return slot


def _was_check_in_missed(tx: Transaction, tournament: Tournament) -> bool:
    """Say whether downtime has cost the players their chance to check in, or their start."""
    left = tournament.starts_at - tx.now
    if tournament.stage is not Stage.CHECK_IN:
        return left < SHORTEST_CHECK_IN
    uptime = tx.adapter(tournament.place).uptime()
    is_just_back = uptime is not None and uptime.since > tournament.starts_at - _ON_TIME
    is_anyone_missing = not all(each.is_here for each in tournament.entrants)
    is_first_try = tournament.starts_at == tournament.slot
    return is_first_try and (-left > _ON_TIME or (is_just_back and is_anyone_missing))


async def call_to_check_in(tx: Transaction, tournament: Tournament) -> None:
    missing = [each.person for each in tournament.entrants if not each.is_here]
    await call(tx, TournamentNews(tournament, Event.CHECK_IN), missing or tournament.people)


async def _tell_of_sign_up(tx: Transaction, tournament: Tournament) -> None:
    """In public, its invitation has said it."""
    if not tx.on(tournament.place).is_public:
        await _tell_unless_drawn(tx, TournamentNews(tournament, Event.SIGN_UP))


async def _tell_unless_drawn(tx: Transaction, news: TournamentNews) -> None:
    """Where messages are edited, the tournament's own message has said it."""
    if not tx.adapter(news.tournament.place).edits_boards:
        await tx.tell(news.tournament.place, news)
