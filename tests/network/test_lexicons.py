from tests.support.bluesky import DAISY
from tests.support.records import played_record


def test_a_record_fits_its_lexicon_after_a_trip_through_a_repo(alice, lexicon_problems):
    alice.write(DAISY, played_record(1))
    (record,) = alice.records(DAISY)
    fits, spoiled = lexicon_problems(record.value, record.value | {"target": "fifty"})
    assert fits is None
    assert "target" in spoiled
