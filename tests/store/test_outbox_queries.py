from datetime import UTC, datetime

import pytest

from bot.model.outbox import Notice
from bot.model.people import Person, Place, Platform
from bot.model.repo_tasks import PublishRuleset
from bot.store import open_store

NOW = datetime(2026, 1, 1, tzinfo=UTC)


@pytest.mark.parametrize("key", ["12", 'a"b\\é'])
async def test_only_the_notices_that_name_a_person_are_dropped(tmp_path, key):
    person = Person(Platform.TERMINAL, key, "alice")
    namesake = Person(Platform.DISCORD, key, "alice")
    another = Person(Platform.TERMINAL, key + "3", key)
    async with open_store(tmp_path / "a.db") as store:
        async with store.transaction() as tables:
            for calls in [(person,), (namesake,), (another,), (another, person), ()]:
                notice = Notice(Place(Platform.TERMINAL, "", ""), PublishRuleset(), calls=calls)
                await tables.outbox.add(notice, lane="", now=NOW, not_before=NOW)
            await store._batcher.query("UPDATE outbox SET notice = '{broken' WHERE id = 5")
            await tables.outbox.drop_naming(person)
        assert [entry.id for entry in await store.read.outbox.added_after(0)] == [2, 3, 5]
