"""`verify --trust did:key:…` on records from the network."""

import json

from bot.records.signature import unsigned
from tests.support.bluesky import DAISY
from tests.support.records import OTHER_KEY


async def test_under_a_key_neither_the_pledger_nor_its_copy_vouches(table, bot, alice, bob, verify):
    await table.play_out(await table.begin(alice, bob, "daisy to 10"), alice, bob)
    (kept,) = bot.records(DAISY)
    (key,) = await table.house.views.keys.public()

    (verdict,) = verify(kept.uri, "--trust", key)
    assert set(verdict["checks"].values()) == {"passed"}
    assert verdict["signedBy"] == key

    stripped = json.dumps(unsigned(kept.value))
    for (verdict,) in (
        verify(kept.uri, "--trust", OTHER_KEY.did, status=1),
        verify("-", "--trust", key, "--trust", bot.handle, typed=stripped, status=1),
    ):
        assert (verdict["ok"], verdict["checks"]["referee"]) == (False, "not provable")
