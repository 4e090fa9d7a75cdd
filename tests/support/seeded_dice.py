"""Makes a child process's dice fall the same way on every run."""

import itertools
import random
import secrets
from datetime import UTC, datetime, timedelta

SEED_VARIABLE = "LOOPBACK_SEED"


def install(seed):
    """Fix all that feeds the dice: the secret, and the ids that a real clock would give.

    Each start on one store needs a higher seed, or it would pledge the same secrets again.
    """
    from bot.games.pledge import Salt
    from bot.house.matches import lifecycle

    make_tid, of_click = lifecycle.make_tid, Salt.of_click
    began = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(days=seed)
    times = (began + timedelta(seconds=count) for count in itertools.count())

    secrets.token_bytes = random.Random(seed).randbytes
    lifecycle.make_tid = lambda _, clock_id: make_tid(next(times), clock_id)
    Salt.of_click = lambda _: of_click("a click")
