import itertools
from datetime import timedelta
from types import SimpleNamespace

import pytest

from tests.support.seated import Thread


@pytest.fixture
async def thread(club, monkeypatch):
    # A post's time goes into its CID, and so into the dice.
    times = (club.clock() + timedelta(milliseconds=step) for step in itertools.count())
    monkeypatch.setattr("bot.seat.speech.datetime", SimpleNamespace(now=lambda _: next(times)))
    return await Thread(club).open()
