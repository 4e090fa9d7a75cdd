"""Stores with a long history, made from one real match."""

import random
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

from tests.support.club import open_club

MATCHES_A_PLAYER = 10


async def with_finished(path, count):
    """Copy a finished match's rows, with a rated player for every ten and a day's clicks."""
    async with open_club(path) as club:
        await club.finish(await club.start())
    players, rng = count // MATCHES_A_PLAYER, random.Random(count)
    tomorrow = int(datetime.now(UTC).timestamp() + 86_400) * 1000
    with closing(sqlite3.connect(path)) as store, store:
        ((state, record, stats),) = store.execute(
            "SELECT state, record, stats FROM matches, records, stats LIMIT 1"
        )
        for n in range(100, 100 + players):
            store.execute(
                "INSERT INTO accounts (id, platform, key, name, did, handle)"
                " VALUES (?1, 'terminal', 'p' || ?1, 'p', 'did', 'handle')",
                [n],
            )
            rating = round(rng.gauss(1200, 200))
            store.execute(
                "INSERT INTO stats VALUES (?, 'terminal ', ?, ?, ?)", (n, rating, stats, n % 2)
            )
        for serial in range(100, 100 + count):
            match_id = f"{serial:013}"
            store.execute(
                "INSERT INTO matches VALUES (?, 'discord', '1', 0, NULL, ?)", (match_id, state)
            )
            store.execute("INSERT INTO records VALUES (?, ?, ?)", (serial, match_id, record))
            store.execute("INSERT INTO memos VALUES ('discord', ?, '{}')", [match_id])
            store.execute(
                "INSERT INTO events VALUES ('discord', ?, ?)", (rng.randbytes(16), tomorrow)
            )
            for seat, player in enumerate(rng.sample(range(100, 100 + players), 2), 1):
                store.execute("INSERT INTO seats VALUES (?, ?, ?)", (player, serial, seat))
                store.execute(
                    "INSERT INTO parties VALUES (?, ?)", (f"terminal:p{player}", match_id)
                )
