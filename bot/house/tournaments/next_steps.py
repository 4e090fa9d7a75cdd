"""Telling players where they stand: after a match, and when they have a bye."""

from dataclasses import replace

from bot.games.brackets import How
from bot.games.table import SEATS
from bot.house.transaction import Transaction
from bot.model.match import Match
from bot.model.next_steps import NextStep
from bot.model.people import Person
from bot.model.tournaments import Event, Tournament, TournamentNews


async def call(tx: Transaction, news: TournamentNews, people: list[Person]) -> None:
    """Bring news to these people's notice, in as many messages as that takes."""
    # It needs no list of entrants, and a copy in each message would be large.
    bare = replace(news.tournament, entrants=[], regulars=[], bracket=None)
    size = tx.on(bare.place).calls_per_message
    for first in range(0, len(people), size):
        batch = people[first : first + size]
        # On one screen nobody is notified, so the words must say whom they are for.
        about = tuple(batch) if tx.on(bare.place).is_one_screen else ()
        await tx.tell(bare.place, replace(news, tournament=bare, about=about), batch)


async def note(tx: Transaction, tournament: Tournament, match: Match) -> None:
    """Keep with a fixture's last match what is next for its players, for its result to say."""
    if match.berth is None or match.berth.fixture in tournament.playing:
        return
    winner = match.game.advancing if match.result else match.walks_over
    is_struck = match.berth.is_arena and match.result is None
    steps = []
    for seat in SEATS:
        step = tournament.next_for(match.player(seat).person)
        goes_on = step in (NextStep.PLAYING, NextStep.WAITING, NextStep.BYE)
        steps.append(NextStep.STILL_IN if goes_on and seat != winner and not is_struck else step)
    match.berth = replace(match.berth, next_steps=tuple(steps))
    await tx.tables.matches.save(match)


async def tell_byes(tx: Transaction, tournament: Tournament) -> None:
    """Tell a plan's first byes, and each Swiss round's. A result says when anyone else waits."""
    bracket = tournament.bracket
    if bracket is None or tournament.ends_at or (bracket.format.is_planned and bracket.log):
        return
    round_now = 1 if bracket.format.is_planned else bracket.rounds[0]
    seeds = [
        each.winner
        for each in bracket.fixtures()
        if each.how is How.BYE and each.winner and each.round == round_now
    ]
    if tournament.byes_told != (told := [round_now, *seeds]) and not bracket.is_over:
        tournament.byes_told = told
        people = [tournament.people[seed - 1] for seed in seeds]
        await call(tx, TournamentNews(tournament, Event.BYE), [p for p in people if p.key])
