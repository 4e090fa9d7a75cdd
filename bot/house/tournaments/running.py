"""A bracket under way: opening its matches, and moving it on as they end."""

from dataclasses import replace
from datetime import timedelta
from itertools import count

from bot.games.brackets import Bracket, Format
from bot.games.table import SEATS, Seat
from bot.house import salts
from bot.house.accounts.players import take_seat
from bot.house.matches import challenges, forfeits, lifecycle, own_chains, publishing, stopping
from bot.house.matches import lookup as match_lookup
from bot.house.tournaments import lookup, next_steps, time_controls
from bot.house.transaction import Step, Transaction
from bot.model.commands import Ready
from bot.model.match import BracketSlot, Match, Phase
from bot.model.outcomes import MatchStatus, MatchUpdate, Outcome, Reason, RefusedError
from bot.model.people import NOBODY, Origin, Person, Place
from bot.model.ports import Workers
from bot.model.stats import Stats
from bot.model.tournaments import (
    ARENA_READY_SECONDS,
    Entrant,
    Event,
    Stage,
    Tournament,
    TournamentNews,
)
from bot.store import Tables

ARENA_END, PAIRING = "arena-end", "pairing"
# A Swiss of this size is paired in a few milliseconds.
_MOST_PAIRED_IN_PLACE = 32


async def draw(tx: Transaction, tournament: Tournament, players: list[Person]) -> None:
    """Seed by rating. Of equals, whoever joined first is the higher."""
    standings, league = tx.tables.standings, tournament.place.league
    ratings = {each: (await standings.get(league, each) or Stats()).rating for each in players}
    seeded = sorted(players, key=lambda person: -ratings[person])
    tournament.entrants = [Entrant(person, is_here=True) for person in seeded]
    plan = tournament.plan
    tournament.bracket = Bracket(plan.format, len(seeded), chosen_rounds=plan.rounds)
    tournament.stage, tournament.starts_at = Stage.RUNNING, tx.now
    if plan.minutes:
        await end_arena_in(tx, tournament, timedelta(minutes=plan.minutes))
    await go_on(tx, tournament)


async def end_arena_in(tx: Transaction, tournament: Tournament, time_left: timedelta) -> None:
    tournament.ends_at = tx.now + time_left
    subject = f"{ARENA_END} {tournament.id}"
    await tx.tables.jobs.set(subject, tournament.place.platform, tournament.ends_at)


async def end_arena_on_time(tx: Transaction, subject: str) -> None:
    tournament = await tx.tables.tournaments.get(subject.partition(" ")[2])
    if tournament and _is_out_of_time(tx, tournament):
        await close_arena(tx, tournament)


async def close_arena(tx: Transaction, tournament: Tournament) -> None:
    assert tournament.bracket is not None
    await _release_matches(tx, tournament)
    tournament.bracket.close()
    await go_on(tx, tournament)


async def pair_large_swiss(tables: Tables, workers: Workers, subject: str) -> Step | None:
    """Pair a round away from the event loop, and with the store free meanwhile."""
    seen = await tables.tournaments.get(subject.partition(" ")[2])
    if not (seen and seen.bracket):
        return None
    pairings = await workers.run(Bracket.pairings, seen.bracket)

    async def seat(tx: Transaction) -> None:
        tournament = await tx.tables.tournaments.get(seen.id)
        if tournament and tournament.bracket and lookup.is_running(tournament):
            # Anything that has happened since makes `go_on` ask for the round again.
            if tournament.bracket == seen.bracket and not tournament.held_since:
                tournament.bracket.pair(pairings)
            await go_on(tx, tournament)

    return seat


async def ready(tx: Transaction, origin: Origin, command: Ready) -> Outcome:
    match = await match_lookup.bracket_match(tx, origin, command)
    seat = match.seat_of(origin.person)
    if seat is None:
        raise RefusedError(Reason.NOT_SEATED, match)
    if match.phase is not Phase.READY or seat in match.ready:
        return MatchStatus(match)
    # Asked of the first too, since a check looks for each player's post in the pledge's thread.
    # Only the second's phrase counts, so the first's must not do away with the beacon.
    salt = salts.take_for_match(tx, origin, match, command.phrase if match.ready else None)
    await own_chains.vet(tx, match.game, command.commitment)
    await challenges.make_room(tx, origin.place, origin.person)
    match.players[seat - 1] = await own_chains.bind(tx, match.player(seat), command.commitment)
    match.ready.append(seat)
    if len(match.ready) < len(SEATS):
        # Not a move: the other player's button and the clock stay as they are.
        await tx.tables.matches.save(match)
        return MatchStatus(match)
    return await lifecycle.start_or_wait(tx, match, salt)


async def move_on(tx: Transaction) -> None:
    """Bring each bracket up to date with the matches that this transaction has ended."""
    while tx.closed:
        match = tx.closed.pop(0)
        assert match.berth is not None
        tournament = await tx.tables.tournaments.get(match.berth.tournament_id)
        if tournament and tournament.playing.get(match.berth.fixture) == match.id:
            if _is_out_of_time(tx, tournament):
                await close_arena(tx, tournament)
            else:
                await _count(tx, tournament, match, match.berth)
                await next_steps.note(tx, tournament, match)


async def drop(
    tx: Transaction, tournament: Tournament, seed: int, *, by_organiser: bool = False
) -> None:
    assert tournament.bracket is not None
    for fixture in tournament.bracket.open():
        if seed in fixture.seeds and fixture.number in tournament.playing:
            match = await tx.tables.matches.get(tournament.playing.pop(fixture.number))
            if match and match.phase.is_live:
                update = MatchUpdate(match, match.game.turns_played)
                seat: Seat = 1 if seed == min(filter(None, fixture.seeds)) else 2
                if by_organiser:
                    forfeits.remove(match, seat)
                else:
                    await forfeits.leave(tx, match, seat)
                await lifecycle.commit(tx, update, is_answer=False)
            if match:
                _note_games(tournament.bracket, fixture.number, match)
    tournament.bracket.drop(seed)
    await go_on(tx, tournament)


async def rest(tx: Transaction, tournament: Tournament, seed: int) -> None:
    """Stop pairing a seed. They forfeit a Swiss's fixture, and may finish an arena's game."""
    bracket = tournament.bracket
    assert bracket is not None
    bracket.rest(seed)
    await go_on(tx, tournament)
    for fixture in (each for each in bracket.open() if seed in each.seeds):
        match = await tx.tables.matches.get(tournament.playing.get(fixture.number, ""))
        if match and (match.phase.is_before_play or bracket.format is Format.SWISS):
            update = MatchUpdate(match, match.game.turns_played)
            await forfeits.leave(tx, match, 1 if seed == min(filter(None, fixture.seeds)) else 2)
            await lifecycle.commit(tx, update, is_answer=False)


async def stop(tx: Transaction, tournament: Tournament) -> None:
    tournament.stage = Stage.CALLED_OFF
    await _release_matches(tx, tournament)
    await lookup.save(tx, tournament)


async def _release_matches(tx: Transaction, tournament: Tournament) -> None:
    """Games with dice on the table go on as ordinary matches."""
    playing, tournament.playing = tournament.playing, {}
    for match_id in playing.values():
        if (match := await tx.tables.matches.get(match_id)) and match.phase.is_live:
            clock = match.berth.clock if match.berth else None
            had_own_clock = match.is_paused or match.banks or (clock and clock.is_chosen)
            match.berth, match.ended_event_size = None, len(tournament.entrants)
            if match.phase.is_before_play:
                match.phase = Phase.SCRAPPED
                await lifecycle.commit(tx, MatchUpdate(match), is_answer=False)
            elif had_own_clock or tx.adapter(match.place).edits_boards:
                # The board has to say that the game no longer counts.
                await stopping.reset_clocks(tx, match)
            else:
                await tx.tables.matches.save(match)


def _is_out_of_time(tx: Transaction, tournament: Tournament) -> bool:
    is_going = lookup.is_running(tournament) and not tournament.held_since
    return is_going and tournament.ends_at is not None and tx.now >= tournament.ends_at


async def replace_match(tx: Transaction, match_id: str) -> None:
    """Open a fixture afresh, because its match is lost."""
    for tournament in await tx.tables.tournaments.live():
        playing = {number: each for number, each in tournament.playing.items() if each != match_id}
        if playing != tournament.playing and tournament.place.platform in tx.adapters:
            tournament.playing = playing
            await go_on(tx, tournament)


async def _count(tx: Transaction, tournament: Tournament, match: Match, berth: BracketSlot) -> None:
    bracket = tournament.bracket
    assert bracket is not None
    seeds = sorted(filter(None, bracket.fixture(berth.fixture).seeds))
    for seat in _absentees(match) if berth.is_arena else ():
        bracket.rest(seeds[seat - 1])
    if match.result is None and berth.is_arena:
        bracket.strike(berth.fixture)
    elif match.result is None:
        _note_games(bracket, berth.fixture, match)
        bracket.settle(berth.fixture, seeds[match.walks_over - 1])
    else:
        winner = match.game.advancing
        wins = berth.wins_after(winner)
        if not berth.is_decided_by(winner):
            following = replace(berth, wins=wins, earlier=(*berth.earlier, match.id))
            await _open_match(tx, tournament, seeds, match.place, following)
            await tx.tables.tournaments.save(tournament)
            return
        bracket.settle(berth.fixture, seeds[winner - 1], dict(zip(seeds, wins, strict=True)))
    del tournament.playing[berth.fixture]
    await go_on(tx, tournament)


def _absentees(match: Match) -> list[Seat]:
    if match.result is None:
        return [seat for seat in SEATS if seat not in match.ready]
    return [match.timed_out] if match.timed_out else []


def _note_games(bracket: Bracket, fixture: int, last: Match) -> None:
    """A fixture that ends as a walkover may have had games all the same."""
    if last.result or (last.berth and last.berth.earlier):
        bracket.note_game(fixture)


async def go_on(tx: Transaction, tournament: Tournament) -> None:
    """After any change to a bracket: open what can be played, or finish, and save."""
    assert tournament.bracket is not None
    if not (tournament.held_since or _is_out_of_time(tx, tournament)):
        await _pair(tx, tournament, tournament.bracket)
        await _open_fixtures(tx, tournament)
        await next_steps.tell_byes(tx, tournament)
    if tournament.bracket.is_over:
        tournament.stage, tournament.finished_at = Stage.FINISHED, tx.now
        if tournament.bracket.podium():
            seed = tournament.bracket.champion
            champion = tournament.people[seed - 1] if seed else NOBODY
            called = [champion] if champion.key else []
            live = await tx.tables.tournaments.live_in(tournament.place.league)
            later = (e for e in live if e.number == tournament.number and e.stage.is_upcoming)
            next_start = min((each.starts_at for each in later), default=None)
            news = TournamentNews(tournament, Event.FINISHED, next_start=next_start)
            await tx.tell(tournament.place, news, called)
            await publishing.offer_bracket(tx, tournament)
        else:
            await tx.tell(tournament.place, TournamentNews(tournament, Event.NO_PODIUM))
    await lookup.save(tx, tournament)


async def _pair(tx: Transaction, tournament: Tournament, bracket: Bracket) -> None:
    if not bracket.wants_pairings:
        return
    if bracket.format is Format.SWISS and bracket.size > _MOST_PAIRED_IN_PLACE:
        await tx.tables.jobs.set(f"{PAIRING} {tournament.id}", tournament.place.platform, tx.now)
    else:
        bracket.pair(bracket.pairings())


async def _open_fixtures(tx: Transaction, tournament: Tournament) -> None:
    bracket, place = tournament.bracket, tournament.place
    assert bracket is not None
    is_arena = bracket.format is Format.ARENA
    ready_seconds = time_controls.ready_seconds(tournament.plan.clock, tx.adapter(place).clocks)
    tables = tournament.table_numbers = {
        number: table
        for number, table in tournament.table_numbers.items()
        if number in tournament.playing
    }
    taken = set(tables.values())
    free_tables = (table for table in count(1) if table not in taken)
    for fixture in bracket.open():
        if fixture.number not in tournament.playing:
            if tx.on(place).is_public:
                # A stand-in, until the pledge's post has begun a thread.
                place = replace(place, channel=f"{tournament.id} {fixture.number}")
            tables[fixture.number] = next(free_tables)
            berth = BracketSlot(
                tournament.id,
                fixture.number,
                bracket.title(fixture),
                tournament.plan.best_of,
                ready_seconds=min(ready_seconds, ARENA_READY_SECONDS)
                if is_arena
                else ready_seconds,
                table=tables[fixture.number],
                is_arena=is_arena,
                clock=tournament.plan.clock,
                first_move_seconds=ARENA_READY_SECONDS if is_arena else 0,
                is_paused=tournament.held_since is not None,
                event_name="" if tx.on(place).is_public else tournament.plan.name,
            )
            seeds = sorted(filter(None, fixture.seeds))
            await _open_match(tx, tournament, seeds, place, berth)


async def _open_match(
    tx: Transaction, tournament: Tournament, seeds: list[int], place: Place, berth: BracketSlot
) -> None:
    game = lifecycle.offer_game(tournament.plan.terms)
    higher, lower = (tournament.entrants[seed - 1].person for seed in seeds)
    first = await take_seat(tx, higher, game)
    players = [first, await take_seat(tx, lower, game, facing=first)]
    update = await lifecycle.pledge_match(tx, place, game, Phase.READY, players, berth=berth)
    tournament.playing[berth.fixture] = update.match.id
