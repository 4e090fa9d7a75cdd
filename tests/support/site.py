"""The site on a bench's store, and tournaments of any size for it to show."""

import random
from contextlib import asynccontextmanager
from dataclasses import replace

import httpx
from aiohttp import web

from bot.games.brackets import Bracket, Format
from bot.house import PublicViews
from bot.model.people import Person, Platform
from bot.model.stats import Stats
from bot.model.tournaments import Entrant, Stage
from bot.web.listening import listening
from bot.web.site import Site
from tests.support.club import InlineWorkers
from tests.support.privacy import begin_on_bluesky, settle


@asynccontextmanager
async def visiting(bench, workers=None, **options):
    """Yield a client of the site. Its caches and limits go by the bench's clock."""
    app, views = web.Application(), PublicViews(bench.house.views, bench.house.settings, **options)
    Site(views, workers or InlineWorkers(), None, lambda: bench.clock().timestamp()).add_to(app)
    async with (
        listening(app, "127.0.0.1", 0) as port,
        httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", trust_env=False) as http,
    ):
        yield http


async def resign_on_bluesky(bench, winner, loser):
    await bench.post(loser, "resign", await begin_on_bluesky(bench, winner, loser))
    await settle(bench)
    person = Person(Platform.BLUESKY, f"did:plc:{winner}", "")
    return await bench.store.read.matches.last_finished(None, person)


async def rate(bench, name, **stats):
    async with bench.store.transaction() as tables:
        person = Person(Platform.BLUESKY, f"did:plc:{name}", "")
        await tables.standings.save("bluesky ", person, Stats(**stats))


async def with_bracket(bench, like, size, format, decided):
    """Store a tournament like another, with that many of its fixtures decided."""
    rng, bracket = random.Random(size), Bracket(Format(format), size)
    bracket.pair(bracket.pairings())
    while decided and not bracket.is_over:
        decided -= 1
        fixture = min(bracket.open(), key=lambda each: (each.round, each.number))
        winner = rng.choice(fixture.seeds)
        bracket.settle(fixture.number, winner, {winner: 1})
        bracket.pair(bracket.pairings())
    names = ("ivy", "a-rather-long-handle-for-a-phone", "moss", "juniper")
    tournament = replace(
        like,
        id=f"{format}{size}",
        plan=replace(like.plan, format=bracket.format),
        stage=Stage.FINISHED if bracket.is_over else Stage.RUNNING,
        bracket=bracket,
        entrants=[
            Entrant(Person(Platform.BLUESKY, f"did:plc:p{n}", f"{names[n % 4]}{n}.test"))
            for n in range(size)
        ],
    )
    async with bench.store.transaction() as tables:
        await tables.tournaments.save(tournament)
    return tournament
