import os

import pytest

from tests.support.bluesky import DAISY
from tests.support.records import played_record


@pytest.mark.skipif(
    not os.environ.get("LEXICON_DIR"), reason="without LEXICON_DIR, no test validates a record"
)
def test_a_record_fits_its_lexicon_after_a_trip_through_a_repo(network, alice):
    alice.write(DAISY, played_record(1))
    (record,) = alice.records(DAISY)
    records = [record.value, record.value | {"target": "fifty"}]
    fits, spoiled = network.lexicon_problems(os.environ["LEXICON_DIR"], records)
    assert fits is None
    assert "target" in spoiled
