"""The `phrase` check: a lucky phrase made a record's salt."""

from collections.abc import Mapping
from typing import Any

from bot.games.pledge import Salt, SaltKind
from bot.records.verdict import Status, Verdict
from bot.records.war.shape import COLLECTION as WAR_STATE
from bot.text.plain import record_checks as words


def check_phrase(verdict: Verdict, record: Mapping[str, Any], phrase: str) -> None:
    if verdict.checks["shape"] is not Status.PASSED:
        verdict.checks["phrase"] = Status.NOT_PROVABLE
        return
    result = (record.get("lastResult") or {}) if record["$type"] == WAR_STATE else record
    salt = result.get("daisychain", {}).get("salt")
    if salt is None or salt["kind"] != SaltKind.PHRASE:
        verdict.note("phrase", words.NO_PHRASE)
    else:
        is_its = salt["value"] == Salt.of_phrase(phrase).value
        verdict.note("phrase", None if is_its else words.WRONG_PHRASE)
