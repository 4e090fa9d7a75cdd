"""The `phrase` check: a lucky phrase made a record's salt."""

from collections.abc import Mapping
from typing import Any

from bot.games.pledge import Salt, SaltKind
from bot.records.claims import salt_of
from bot.records.verdict import Status, Verdict
from bot.text.plain import record_checks as words


def check_phrase(verdict: Verdict, record: Mapping[str, Any], phrase: str) -> None:
    if verdict.checks["shape"] is not Status.PASSED:
        verdict.checks["phrase"] = Status.NOT_PROVABLE
        return
    salt = salt_of(record)
    if salt.get("kind") != SaltKind.PHRASE:
        verdict.note("phrase", words.NO_PHRASE)
    else:
        is_its = salt["value"] == Salt.of_phrase(phrase).value
        verdict.note("phrase", None if is_its else words.WRONG_PHRASE)
