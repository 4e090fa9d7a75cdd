"""Moves through the house and the store, beside the same SQL through bare aiosqlite."""

import asyncio
import tempfile
import time
from pathlib import Path

import aiosqlite

from bot.games.table import Move, Verb
from bot.model.commands import Play
from bot.store.backup import back_up
from tests.support.club import open_club

MATCHES, RUNS = 50, 3
ROLL, BANK = Play(Move(Verb.THROW)), Play(Move(Verb.BANK))


async def _through_the_house(club, matches):
    """Play each to its end, with its record, check and ratings, and settle each notice."""
    moves = 0
    for match in matches:
        while match.result is None:
            origin = club.origin(match.awaited.name, match.place.channel)
            receipt = await club.house.handle(origin, BANK if match.game.in_hand >= 20 else ROLL)
            async with club.store.transaction() as tables:
                await tables.outbox.settle(receipt.entry_id, club.clock())
            match, moves = receipt.outcome.match, moves + 1
    return moves


def _record(batcher):
    statements, execute, begin = [], batcher._execute, batcher.begin

    def execute_and_note(batch, is_in_transaction):
        statements.extend(batch)
        return execute(batch, is_in_transaction)

    def begin_and_note():
        statements.append(("BEGIN IMMEDIATE",))
        return begin()

    batcher._execute, batcher.begin = execute_and_note, begin_and_note
    return statements


async def _bare(path, statements):
    async with aiosqlite.connect(path, isolation_level=None) as connection:
        await connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON"
        )
        began = time.perf_counter()
        for statement in statements:
            await connection.execute_fetchall(*statement)
        return time.perf_counter() - began


async def _measure():
    with tempfile.TemporaryDirectory() as folder:
        async with open_club(Path(folder, "house.db")) as club:
            matches = [await club.start(channel=str(number)) for number in range(MATCHES)]
            back_up(club.store.path, Path(folder, "bare.db"))
            statements, began = _record(club.store._batcher), time.perf_counter()
            moves = await _through_the_house(club, matches)
            took = time.perf_counter() - began
        return moves / took, moves / await _bare(Path(folder, "bare.db"), statements)


def run():
    ours, bare = map(max, zip(*(asyncio.run(_measure()) for _ in range(RUNS)), strict=True))
    yield (
        f"Moves through the house: {ours:,.0f} a second; their SQL alone: {bare:,.0f}; "
        f"{ours / bare:.2f} of its rate (reach: 0.5)"
    )
