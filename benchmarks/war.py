"""`flip all` on a long game, and how long a proposal's simulation holds the event loop."""

import asyncio
import tempfile
import time
from contextlib import closing
from itertools import count
from pathlib import Path

from bot.games.pledge import Salt
from bot.games.war.cards import deal
from bot.games.war.play import play
from bot.games.war.rules import Rules
from bot.model.war import FlipCards
from bot.terminal.screen import TEXT_STYLE
from bot.text.reporter import report
from bot.workers import ProcessWorkers
from tests.support.club import open_club

ROUNDS = 10_000
RULES = Rules(warCards="1")


async def _flip_all(club):
    """Through the house: the flips, the check of the result, and the commit."""
    await club.say("alice", "war new 1 war card")
    state, secret = (
        await club.store.read.war_states.get(1),
        await club.store.read.war_states.secret(1),
    )
    phrase = next(
        str(n)
        for n in count()
        if play(RULES, deal(RULES, secret, Salt.of_phrase(str(n)).value)).round >= ROUNDS
    )
    times = []
    for _ in range(5):
        async with club.store.transaction() as tables:
            await tables.war_states.save(1, state, secret)
        began = time.perf_counter()
        update = await club.send("alice", FlipCards(None, phrase=phrase))
        times.append(time.perf_counter() - began)
    return f"flip all, {update.result.rounds:,} rounds: {min(times) * 1000:.0f} ms (reach: 50 ms)"


async def _proposal(club):
    news = await club.say("alice", "war - 1 war card")
    with closing(ProcessWorkers()) as workers:
        began = time.perf_counter()
        reply, longest = asyncio.create_task(report(news, TEXT_STYLE, workers)), 0
        while not reply.done():
            slept = time.perf_counter()
            await asyncio.sleep(0.001)
            longest = max(longest, time.perf_counter() - slept)
        took = time.perf_counter() - began
    return (
        f"A proposal's simulation: {took:.1f} s, longest stall of the loop {longest * 1000:.0f} ms"
    )


async def _measure(folder):
    async with open_club(folder / "war.db") as club:
        return [await _flip_all(club), await _proposal(club)]


def run():
    with tempfile.TemporaryDirectory() as folder:
        yield from asyncio.run(_measure(Path(folder)))
