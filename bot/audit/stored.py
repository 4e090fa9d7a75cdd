"""Compares a record with the match that the house itself has stored. It needs no network."""

from collections.abc import Mapping
from typing import Any

from bot.model.evidence import Evidence, StoredResult
from bot.records import titles
from bot.records.claims import claim_of, differences
from bot.records.signature import unsigned
from bot.records.verdict import Checked, Status
from bot.records.war.shape import COLLECTION as WAR_STATE
from bot.text import audit as words


def differing(record: Mapping[str, Any], copy: Mapping[str, Any]) -> list[str]:
    """Name the fields in which a record departs from the house's own."""
    if record["$type"] != copy["$type"]:
        return ["game"]
    if record["$type"] == WAR_STATE:
        claimed, true = (unsigned(each)["lastResult"] for each in (record, copy))
        return [name for name, value in true.items() if claimed.get(name) != value]
    return [name for name in differences(record, copy) if name.isalnum()]


async def compare_with_stored(
    checked: Checked, record: Mapping[str, Any], evidence: Evidence
) -> StoredResult | None:
    """Judge a record that fits its lexicon by the stored match, and return that if there is one."""
    verdict, stored = checked.verdict, None
    if record["$type"] != WAR_STATE:
        stored = await evidence.result(record["matchId"])
    elif claim := claim_of(record):
        stored = await evidence.result(claim.match_id, claim.humans[1])
    if stored and (fields := differing(record, stored.record)):
        verdict.note("referee", words.differs(None, fields))
        checked.withdraw_result()
    elif stored and checked.signed_by is None and verdict.checks["referee"] is not Status.FAILED:
        verdict.note("referee", None)

    names = stored.names if stored and _dids(stored.record) == _dids(record) else None
    if record["$type"] == WAR_STATE and words.is_confirmed(checked):
        # The totals leave the title, since a tick will stand beside it.
        result = record["lastResult"]
        proof = result["daisychain"]
        player = names[0] if names else titles.shown_did(proof["did"])
        checked.title = words.war_title(proof["matchId"], result["winner"], player)
        checked.notes.append(words.WAR_TOTALS)
    elif names and record["$type"] != WAR_STATE:
        checked.name_players(*names)
        checked.stored_id = record["matchId"]
    return stored


def _dids(record: Mapping[str, Any]) -> list[str]:
    if record["$type"] == WAR_STATE:
        return [record["lastResult"]["daisychain"]["did"]]
    return [player["did"] for player in record["players"]]
