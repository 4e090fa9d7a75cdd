import pytest

from bot.records.check import check_record
from bot.records.claims import claim_of
from tests.support.records import edited, play_sevenup


@pytest.mark.parametrize(("path", "value"), [("daisychain.selfHeld", [1]), ("rechains", 5)])
def test_a_daisy_field_in_a_seven_up_record_does_not_stop_its_claim_being_read(path, value):
    record = edited(play_sevenup(4).record(), path, value)
    assert check_record(record).checks["shape"] == "passed"
    assert claim_of(record).pledge == record["daisychain"]["pledge"]
