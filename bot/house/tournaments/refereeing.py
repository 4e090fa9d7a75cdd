"""An organiser's corrections: who may make them, what they change, and who is told."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from bot.games.brackets import Bracket, Fixture, TooLateError
from bot.house.accounts.mentions import may_mention
from bot.house.matches import stopping
from bot.house.tournaments import corrections, entries, lookup, organising, running
from bot.house.transaction import Transaction
from bot.model import refereeing as model
from bot.model.outcomes import Reason, RefusedError
from bot.model.people import Origin, Person
from bot.model.refereeing import Act, NamedFixture, Ruling, Which
from bot.model.tournaments import Entrant, Stage, Tournament
from bot.records.ids import make_tid

# What a post has room for: a reason, and two players who are each both called and named.
_CALLS_IN_A_POST, _ROOM_IN_A_POST = 2, 180


async def decide(tx: Transaction, origin: Origin, command: model.FixtureRuling) -> Ruling:
    """Award a fixture, or have it played again."""
    player, is_award = command.player, command.act is Act.AWARD

    def has_player(each: Tournament) -> bool:
        return bool(each.bracket and each.place_of(player))

    ended = [each for each in await _correctable(tx, origin) if has_player(each)]
    if command.number is None:
        ended = sorted(ended, key=lambda each: each.finished_at or tx.now)[-1:]
    tournament, ruling = await _open(tx, origin, command, has_player, ended)
    bracket, seed = _bracket_of(tournament), tournament.place_of(player)
    if seed is None:
        raise RefusedError(Reason.NOT_ENTERED)
    before = await corrections.Before.of(tx, tournament)
    which, fixture, other = await _choose(tx, tournament, command, seed, before)
    named = _named(tournament, fixture, seed)
    await _refuse_own(tx, origin, tournament, [fixture])
    if bracket.dropped.intersection([seed] if is_award else fixture.seeds):
        raise RefusedError(Reason.BRING_BACK_FIRST, fixture=named)
    if is_award and fixture.winner == seed:
        raise RefusedError(Reason.ALREADY_WON, fixture=named)
    if fixture.how and (later := bracket.in_the_way(fixture.number, before.begun)):
        raise RefusedError(Reason.LATER_MATCH_BEGUN, fixture=_named(tournament, later[0]))
    try:
        if is_award:
            bracket.award(fixture.number, seed, before.begun)
        elif fixture.how:
            bracket.replay(fixture.number, before.begun)
    except TooLateError:
        raise RefusedError(Reason.ARENA_IS_OVER) from None
    redrawn = await corrections.end_matches(tx, tournament, before, fixture.number)
    if tournament.stage is Stage.FINISHED:
        await corrections.reopen(tx, tournament)
    is_choice_ours = command.which is None and command.opponent is None
    ruling = replace(
        ruling,
        fixture=named,
        which=which,
        other=_named(tournament, other, seed) if other and is_choice_ours else None,
        redrawn=redrawn,
    )
    return await _conclude(tx, tournament, ruling, named.players)


async def add(tx: Transaction, origin: Origin, command: model.AddPlayer) -> Ruling:
    tournament, ruling = await _open(tx, origin, command)
    player, bracket = command.player, tournament.bracket
    seed, is_barred = tournament.place_of(player), player.uid in tournament.disqualified
    if is_barred or (bracket and seed in bracket.dropped):
        if player.uid in await _own_uids(tx, origin.person):
            raise RefusedError(Reason.BRING_BACK_ONESELF)
        tournament.disqualified = [each for each in tournament.disqualified if each != player.uid]
    if seed is None:
        await _vet_newcomer(tx, tournament, player)
    if bracket is None:
        is_due = tournament.stage is Stage.CHECK_IN
        if seed and (tournament.entrants[seed - 1].is_here or not is_due):
            is_waiting = seed > tournament.plan.cap
            raise RefusedError(Reason.ON_THE_WAITLIST if is_waiting else Reason.ALREADY_ENTERED)
        await entries.enter(tx, tournament, player, may_be_early=True)
        return await _conclude(tx, tournament, ruling, [player])

    before = await corrections.Before.of(tx, tournament)
    if seed is None:
        seed = _seat_latecomer(bracket, before)
        tournament.entrants.append(Entrant(player, is_here=True))
        await tx.tables.participants.note(tournament.id, [player.uid])
    else:
        ruling = replace(ruling, act=Act.BRING_BACK)
        await _refuse_own(tx, origin, tournament, _bring_back(tournament, seed, before))
    ruling = replace(ruling, redrawn=await corrections.end_matches(tx, tournament, before))
    if fixture := _current(bracket, seed):
        ruling = replace(ruling, fixture=_named(tournament, fixture, seed))
    told = ruling.fixture.players if ruling.fixture else [player]
    return await _conclude(tx, tournament, ruling, told)


async def disqualify(tx: Transaction, origin: Origin, command: model.Disqualify) -> Ruling:
    player = command.player
    has_player = lookup.entered_by(player)
    ended = list(filter(has_player, await _correctable(tx, origin)))
    tournament, ruling = await _open(tx, origin, command, has_player, ended)
    # A regular is in the next date too, but this is about the one that has just been played.
    is_far_off = tournament.stage is Stage.SCHEDULED
    if tournament in ended or (is_far_off and tournament.number in {e.number for e in ended}):
        raise RefusedError(Reason.TOO_LATE_TO_DISQUALIFY)
    bracket, seed = tournament.bracket, tournament.place_of(player)
    if seed is None or (bracket and seed in bracket.dropped):
        raise RefusedError(Reason.NOT_ENTERED)
    tournament.disqualified.append(player.uid)
    if bracket is None:
        receipt = await _announce(tx, tournament, ruling, [player])
        await entries.take_out(tx, tournament, player, by_organiser=True)
        return receipt
    ahead = [each for each in bracket.fixtures() if seed in each.seeds and not each.how]
    await _refuse_own(tx, origin, tournament, [each for each in ahead if all(each.seeds)])
    fixture = _current(bracket, seed)
    told = _named(tournament, fixture, seed).players if fixture else [player]
    receipt = await _announce(tx, tournament, ruling, told)
    await running.drop(tx, tournament, seed, by_organiser=True)
    return receipt


async def pause(tx: Transaction, origin: Origin, command: model.Pause) -> Ruling:
    def is_going(each: Tournament) -> bool:
        return lookup.is_running(each) and not each.held_since

    tournament, ruling = await _open(tx, origin, command, is_going)
    bracket = _bracket_of(tournament)
    if tournament.held_since:
        raise RefusedError(Reason.ALREADY_PAUSED)
    tournament.held_since = tx.now
    await stopping.set_paused(tx, tournament.playing.values(), True)
    return await _conclude(tx, tournament, ruling, _due_to_play(tournament, bracket))


async def resume(tx: Transaction, origin: Origin, command: model.Resume) -> Ruling:
    tournament, ruling = await _open(tx, origin, command, lambda each: bool(each.held_since))
    bracket, since = _bracket_of(tournament), tournament.held_since
    if since is None:
        raise RefusedError(Reason.NOTHING_TO_RESUME)
    tournament.held_since = None
    if tournament.ends_at:
        await running.end_arena_in(tx, tournament, tournament.ends_at - since)
    await stopping.set_paused(tx, tournament.playing.values(), False)
    return await _conclude(tx, tournament, ruling, _due_to_play(tournament, bracket))


async def has_any(tx: Transaction, origin: Origin) -> bool:
    """Say whether someone has a tournament to referee. Anyone else's loose words are only talk."""
    live = await tx.tables.tournaments.live_in(origin.place.league)
    is_theirs = any(organising.organises(tx, origin, each) for each in live)
    return is_theirs or bool(await _correctable(tx, origin))


async def _correctable(tx: Transaction, origin: Origin) -> list[Tournament]:
    """Return their tournaments that have just ended, unless the next of the series has begun."""
    tournaments, league = tx.tables.tournaments, origin.place.league
    ended = await tournaments.finished_since(league, tx.now - model.CORRECTABLE_FOR)
    return [
        each
        for each in ended
        if organising.organises(tx, origin, each)
        and (latest := await tournaments.last_played(league, each.number))
        and latest.id == each.id
    ]


async def _open(
    tx: Transaction,
    origin: Origin,
    command: model.RefereeCommand,
    preference: Callable[[Tournament], bool] = lookup.is_running,
    ended: Sequence[Tournament] = (),
) -> tuple[Tournament, Ruling]:
    """Find the tournament, and check what every act needs."""
    tournament = await organising.own(
        tx, origin, command, preference, lookup.is_running, also=ended
    )
    player = command.player if isinstance(command, model.PlayerRuling) else None
    if player and not player.key:
        raise RefusedError(Reason.WHICH_PLAYER)
    reason = " ".join((command.reason or "").split()) or None
    if reason and len(reason) > model.LONGEST_REASON:
        raise RefusedError(Reason.REASON_TOO_LONG, limit=model.LONGEST_REASON)
    if player and (seed := tournament.place_of(player)):
        player = tournament.people[seed - 1]
    ruling = Ruling(tournament.id, tournament.number, command.act, origin.person, reason, player)
    return tournament, ruling


def _bracket_of(tournament: Tournament) -> Bracket:
    if tournament.bracket is None:
        raise RefusedError(Reason.NOT_UNDER_WAY)
    return tournament.bracket


def _current(bracket: Bracket, seed: int) -> Fixture | None:
    return next((each for each in bracket.open() if seed in each.seeds), None)


async def _choose(
    tx: Transaction,
    tournament: Tournament,
    command: model.FixtureRuling,
    seed: int,
    before: corrections.Before,
) -> tuple[Which, Fixture, Fixture | None]:
    """Return the fixture that is meant, and the player's other one."""
    bracket = _bracket_of(tournament)
    both = {Which.CURRENT: _current(bracket, seed), Which.LAST: bracket.last_decided(seed)}
    rival = command.opponent and (tournament.place_of(command.opponent) or 0)
    fitting = {
        which: each
        for which, each in both.items()
        if each and command.which in (None, which) and (rival is None or rival in each.seeds)
    }
    if not fitting:
        raise RefusedError(Reason.NO_FIXTURE)
    which = next(iter(fitting))
    if len(fitting) > 1 and fitting[Which.CURRENT].number not in before.begun:
        last = fitting[Which.LAST]
        is_open_to_change = not bracket.in_the_way(last.number, before.begun)
        if command.act is Act.REPLAY or (
            is_open_to_change and await _was_just_away(tx, tournament, seed, last)
        ):
            which = Which.LAST
    return which, fitting[which], both[Which.LAST if which is Which.CURRENT else Which.CURRENT]


async def _was_just_away(tx: Transaction, tournament: Tournament, seed: int, last: Fixture) -> bool:
    """Say whether a seed lost that fixture to the clock, and has not sat down to another since."""
    person = tournament.people[seed - 1]
    for match in await tx.tables.matches.naming_since(person, make_tid(tournament.starts_at, 0)):
        seat = match.seat_of(person)
        if match.berth and match.berth.tournament_id == tournament.id:
            if match.berth.fixture == last.number:
                is_away = match.timed_out == seat if match.result else seat not in match.ready
                return last.loser == seed and is_away and not match.overruled
            if seat in match.ready:
                break
    return False


def _seat_latecomer(bracket: Bracket, before: corrections.Before) -> int:
    try:
        seed = bracket.add(before.begun)
    except TooLateError:
        raise RefusedError(Reason.NO_BYE_LEFT) from None
    if bracket.is_out(seed):
        raise RefusedError(Reason.NOTHING_LEFT_TO_PLAY)
    return seed


def _bring_back(tournament: Tournament, seed: int, before: corrections.Before) -> list[Fixture]:
    """Return the walkovers that this takes back."""
    bracket = _bracket_of(tournament)
    if seed not in bracket.dropped | bracket.resting:
        raise RefusedError(Reason.KNOCKED_OUT if bracket.is_out(seed) else Reason.ALREADY_ENTERED)
    lost = [each for each in bracket.fixtures() if each.loser == seed]
    try:
        bracket.bring_back(seed, before.begun)
    except TooLateError:
        if lost and (later := bracket.in_the_way(lost[-1].number, before.begun)):
            named = _named(tournament, later[0])
            raise RefusedError(Reason.LATER_MATCH_BEGUN, fixture=named) from None
        raise RefusedError(Reason.NOTHING_LEFT_TO_PLAY) from None
    standing = set(bracket.fixtures())
    return [each for each in lost if each not in standing]


async def _vet_newcomer(tx: Transaction, tournament: Tournament, player: Person) -> None:
    if player.is_bot:
        raise RefusedError(Reason.BOT_CHALLENGE)
    is_public = tx.on(tournament.place).is_public
    is_muted = (await tx.tables.accounts.contact(player.uid)).is_muted
    if is_muted or (is_public and not await may_mention(tx.tables, player)):
        raise RefusedError(Reason.CANNOT_CALL_THEM)
    if len(tournament.entrants) >= tournament.plan.cap:
        raise RefusedError(Reason.TOURNAMENT_FULL)


async def _own_uids(tx: Transaction, person: Person) -> set[str]:
    """Linked accounts are one person."""
    return {each.uid for each in (person, *await tx.tables.accounts.linked_with(person))}


async def _refuse_own(
    tx: Transaction, origin: Origin, tournament: Tournament, fixtures: Iterable[Fixture]
) -> None:
    own = await _own_uids(tx, origin.person)
    for fixture in fixtures:
        named = _named(tournament, fixture)
        if any(each.uid in own for each in named.players):
            raise RefusedError(Reason.OWN_FIXTURE, fixture=named)


def _named(tournament: Tournament, fixture: Fixture, first: int | None = None) -> NamedFixture:
    seeds = sorted(filter(None, fixture.seeds), key=lambda seed: seed != first)
    one, another = (tournament.entrants[seed - 1].person for seed in seeds)
    return NamedFixture(_bracket_of(tournament).title(fixture), (one, another))


def _due_to_play(tournament: Tournament, bracket: Bracket) -> list[Person]:
    people = tournament.people
    return [people[seed - 1] for each in bracket.open() for seed in each.seeds if seed]


async def _conclude(
    tx: Transaction, tournament: Tournament, ruling: Ruling, affected: Iterable[Person]
) -> Ruling:
    """The announcement goes before any podium that follows from it."""
    receipt = await _announce(tx, tournament, ruling, affected)
    if tournament.bracket:
        await running.go_on(tx, tournament)
    return receipt


async def _announce(
    tx: Transaction, tournament: Tournament, ruling: Ruling, affected: Iterable[Person]
) -> Ruling:
    """Tell the event and call those affected. Return the answer for the organiser."""
    place, can = tournament.place, tx.on(tournament.place)
    ruling = replace(ruling, is_held=tournament.held_since is not None)
    if can.is_one_screen:
        return ruling
    called = [
        each
        for each in affected
        if each.key and not each.is_same(ruling.by)
        if not can.is_public or await may_mention(tx.tables, each)
    ]
    size = with_reason = can.calls_per_message
    if can.is_public and ruling.reason:
        length = len(ruling.reason) + sum(2 * len(each.name) for each in called[:_CALLS_IN_A_POST])
        with_reason = _CALLS_IN_A_POST if length <= _ROOM_IN_A_POST else 0
    await tx.tell(place, replace(ruling, other=None), called[:with_reason])
    for first in range(with_reason, len(called), size):
        await tx.tell(place, replace(ruling, reason=None), called[first : first + size])
    return replace(ruling, reason=None, is_receipt=True)
