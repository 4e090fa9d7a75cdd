"""The `beacon` check: a record's salt follows from a genuine round."""

from collections.abc import Mapping
from typing import Any

from bot.games.beacon import PUBLIC_KEY, BeaconRound, due_at, is_genuine
from bot.games.pledge import Salt
from bot.records.claims import salt_of
from bot.records.verdict import Checked, Status
from bot.text.plain import record_checks as words


def named_round(record: object) -> BeaconRound | None:
    """Return the round that any JSON value gives for its salt, unchecked."""
    return BeaconRound.from_json(salt_of(record).get("beacon"))


def salt_problem(record: Mapping[str, Any], given: BeaconRound) -> str | None:
    salt, due = salt_of(record), Salt.of_beacon(given)
    if salt.get("kind") != due.kind:
        return words.BEACON_SALT_KIND
    if salt.get("value") != due.value:
        return words.WRONG_BEACON_SALT.format(round=given.round)
    return None


def check_beacon(checked: Checked, record: Mapping[str, Any], public_key: str | None) -> None:
    """Add the check if the record names a round. Without a key it can fail, but not pass."""
    verdict = checked.verdict
    if verdict.checks["shape"] is not Status.PASSED or (given := named_round(record)) is None:
        return
    is_drand, problem = public_key == PUBLIC_KEY, salt_problem(record, given)
    verdict.is_test_beacon = public_key is not None and not is_drand
    if not problem and public_key and not is_genuine(given, public_key):
        problem = (words.NOT_DRANDS if is_drand else words.NOT_TEST_KEYS).format(round=given.round)
    if problem:
        verdict.note("beacon", problem)
        checked.withdraw_result()
    elif public_key is None:
        verdict.checks["beacon"] = Status.NOT_PROVABLE
    else:
        verdict.note("beacon", None)
        told = words.DRAND_SALT if is_drand else words.TEST_KEY_SALT
        checked.notes.append(told.format(round=given.round, time=words.utc(due_at(given.round))))
