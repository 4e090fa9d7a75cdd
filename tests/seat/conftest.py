import itertools
from datetime import timedelta
from types import SimpleNamespace

import pytest

from tests.support.seats import Thread


@pytest.fixture
async def thread(club, monkeypatch):
    # A post's time and key go into CIDs, and so into the dice.
    times = (club.clock() + timedelta(milliseconds=step) for step in itertools.count())
    monkeypatch.setattr("bot.seat.posts.datetime", SimpleNamespace(now=lambda _: next(times)))
    monkeypatch.setattr("bot.seat.posts.secrets", SimpleNamespace(randbits=lambda _: 0))
    return await Thread(club).open()
