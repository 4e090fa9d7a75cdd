"""The `beacon` check, on real rounds of quicknet and on forgeries that add up."""

from dataclasses import replace

import pytest

from bot.games.beacon import LAST_ROUND, PUBLIC_KEY, BeaconRound
from bot.games.pledge import Salt, SaltKind
from bot.records.check import check_play, check_record, check_value
from bot.records.verdict import Status
from bot.records.war.check import take_state
from bot.records.war.read import ImpossibleError
from bot.records.war.write import write_state
from bot.text.fairness import verdict_in_words
from tests.support.beacon import REAL_ROUNDS, TEST_KEY, signed_round
from tests.support.changed_records import salted_records
from tests.support.records import ABSENT, edited, played_record

OTHER, REAL = REAL_ROUNDS
SALT = Salt.of_beacon(REAL)
DAISY, _, WAR = RECORDS = salted_records(SALT)


def failed(verdict):
    return [name for name, status in verdict.checks.items() if status is Status.FAILED]


@pytest.mark.parametrize("record", RECORDS)
def test_a_real_round_passes_and_proves_only_not_before(record):
    checked = check_value(record, "", (), PUBLIC_KEY)
    assert checked.verdict.ok
    assert list(checked.verdict.checks.items())[-2] == ("beacon", Status.PASSED)
    assert checked.notes == [
        "The salt is from drand's round 1000, which nobody knew before 2023-08-23 15:59:24 UTC. "
        "The record can't show that the pledge came earlier."
    ]


def test_without_a_key_nothing_is_claimed():
    checked = check_value(DAISY, "")
    assert checked.verdict.ok
    assert (checked.verdict.checks["beacon"], checked.notes) == (Status.NOT_PROVABLE, [])


def test_a_record_without_a_round_has_no_such_check():
    assert "beacon" not in check_record(edited(DAISY, "daisychain.salt.beacon", ABSENT)).checks


FORGERIES = {
    "another signer": (Salt.of_beacon(signed_round(1000)), "is not drand's"),
    "renumbered": (Salt.of_beacon(replace(OTHER, round=1000)), "is not drand's"),
    "no point": (Salt.of_beacon(BeaconRound(1000, "f" * 96)), "is not drand's"),
    "the point at infinity": (Salt.of_beacon(BeaconRound(9, "c" + "0" * 95)), "is not drand's"),
    "a chosen salt": (replace(Salt.of_click("7"), beacon=REAL), "does not follow"),
    "another real round": (replace(SALT, beacon=OTHER), "does not follow"),
    "called a phrase": (replace(SALT, kind=SaltKind.PHRASE), "has the kind click"),
}


@pytest.mark.parametrize(("salt", "cause"), FORGERIES.values(), ids=FORGERIES)
def test_a_forgery_whose_dice_add_up_fails_and_names_no_winner(salt, cause):
    for record in salted_records(salt):
        checked = check_value(record, "", (), PUBLIC_KEY)
        assert failed(checked.verdict) == ["beacon"]
        assert cause in checked.verdict.problem
        assert not any(word in checked.title for word in (" beat ", "won by", "lost by"))
        assert check_record(record).ok == ("drand" in cause)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        *(("", each) for each in (None, 1000, [], {}, REAL.signature)),
        *((".round", each) for each in (ABSENT, 0, -1, True, "1000", 1000.0, LAST_ROUND + 1)),
        *((".signature", each) for each in (ABSENT, None, "", "\ud800", REAL.signature.upper())),
        *((".signature", REAL.signature + tail) for tail in ("\n", "00")),
    ],
)
def test_a_malformed_round_fails_shape_and_is_named(field, value):
    for record, holder in (DAISY, ""), (WAR, "lastResult."):
        odd = edited(record, f"{holder}daisychain.salt.beacon{field}", value)
        verdict = check_record(odd, (), PUBLIC_KEY)
        assert failed(verdict) == ["shape"]
        assert "salt's beacon" in verdict.problem


def test_drands_own_extra_field_is_fine():
    record = edited(DAISY, "daisychain.salt.beacon.randomness", "fe29")
    assert check_record(record, (), PUBLIC_KEY).checks["beacon"] is Status.PASSED


def test_a_test_key_is_named_whichever_way_it_goes():
    record = played_record(target=15, salt=Salt.of_beacon(signed_round(LAST_ROUND)))
    [note] = check_value(record, "", (), TEST_KEY).notes
    assert "test beacon, not drand" in note
    assert "test key" in check_record(DAISY, (), TEST_KEY).problem
    for is_brief in (False, True):
        assert " test " in " ".join(
            verdict_in_words(check_play(record, TEST_KEY), is_brief=is_brief)
        )
        assert " test " not in " ".join(
            verdict_in_words(check_play(DAISY, PUBLIC_KEY), is_brief=is_brief)
        )


def test_an_import_keeps_its_round_unless_the_salt_does_not_follow():
    assert write_state(take_state(WAR, "")) == WAR
    wrong = edited(WAR, "lastResult.daisychain.salt.beacon.round", 123)
    for state in (wrong, edited(wrong, "$type", ABSENT)):
        with pytest.raises(ImpossibleError, match="does not follow"):
            take_state(state, "")
