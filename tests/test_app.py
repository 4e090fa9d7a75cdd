import asyncio

import pytest

from bot.app import open_house
from bot.config import Settings
from bot.model.people import Origin, Place, Platform
from bot.model.tournaments import Event
from bot.parsing.commands import parse
from bot.terminal.speakers import person_named
from tests.support.club import Clock, RecordingAdapter


@pytest.mark.sqlite_thread
async def test_the_real_scheduler_starts_a_tournament(tmp_path):
    async with open_house(Settings(database=tmp_path / "store.db")) as house:
        house.clock = clock = Clock()
        adapter, started = RecordingAdapter(clock), asyncio.Event()

        def watch(entry):
            if getattr(entry.notice.outcome, "event", None) is Event.STARTED:
                started.set()

        adapter.trouble = watch
        house.register(adapter)
        for name, words in (("olga", "tournament create in 3s"), ("a", "join"), ("b", "join")):
            origin = Origin(name, person_named(name), Place(Platform.TERMINAL, "table"))
            await house.handle(origin, parse(words, person_named))
        clock.advance(3)
        await asyncio.wait_for(started.wait(), 60)
        assert len(await house.store.read.matches.live_at(origin.place)) == 1
