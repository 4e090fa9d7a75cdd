from dataclasses import replace

import pytest

from bot.games.beacon import BeaconRound, due_at, first_round_from, is_genuine
from tests.support.beacon import REAL_ROUNDS, TEST_KEY, signed_round

REAL = REAL_ROUNDS[1]


@pytest.mark.parametrize("real", REAL_ROUNDS)
def test_real_rounds_fit_quicknet_and_no_other_key_or_number(real):
    assert is_genuine(real)
    assert not is_genuine(real, TEST_KEY)
    assert not is_genuine(replace(real, round=real.round + 1))


def test_a_test_round_fits_the_test_key_alone():
    assert is_genuine(signed_round(1000), TEST_KEY)
    assert not is_genuine(signed_round(1000))


@pytest.mark.parametrize(
    "signature",
    [
        REAL.signature.upper(),
        REAL.signature + "\n",
        REAL.signature + "00",
        " " + REAL.signature,
        "9" + REAL.signature[1:],
        "f" + REAL.signature[1:],
        "3" + REAL.signature[1:],
        "c0" + "0" * 94,
        "0" * 96,
        "",
    ],
)
def test_a_signature_has_one_spelling(signature):
    assert not is_genuine(replace(REAL, signature=signature))


@pytest.mark.parametrize("number", [True, 1000.0, "1000", 0, -1, 2**64, None])
def test_a_round_is_a_whole_number_in_range(number):
    assert BeaconRound.from_json({"round": number, "signature": REAL.signature}) is None


def test_a_round_is_due_every_three_seconds():
    assert due_at(1000) == 1_692_806_364
    moments = [1_692_806_361.001, 1_692_806_364, 1_692_806_364.001, 0]
    assert [first_round_from(each) for each in moments] == [1000, 1000, 1001, 1]
