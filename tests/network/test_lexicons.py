import os

import pytest

from bot.records.signature import signer
from tests.support.signed import play_signed


@pytest.mark.skipif(
    not os.environ.get("LEXICON_DIR"), reason="without LEXICON_DIR, no test validates a record"
)
@pytest.mark.parametrize(
    ("kind", "field"),
    [("daisy", "target"), ("self-held", "target"), ("sevenup", "firstPlayer"), ("war", "wins")],
)
async def test_a_signed_record_fits_its_lexicon_after_a_trip_through_a_repo(
    network, alice, club, kind, field
):
    signed = await play_signed(club, kind)
    alice.write(signed["$type"], signed)
    (record,) = alice.records(signed["$type"])
    assert [signer(record.value)] == await club.house.views.keys.public()
    records = [record.value, record.value | {field: "fifty"}]
    fits, spoiled = network.lexicon_problems(os.environ["LEXICON_DIR"], records)
    assert fits is None
    assert field in spoiled
