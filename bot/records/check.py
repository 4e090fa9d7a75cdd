"""Check a file, or any JSON value, as records of whichever collection each names."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, TypeAlias

from bot.records.beacon import check_beacon
from bot.records.daisy import check as daisy_check
from bot.records.daisy import shape as daisy_shape
from bot.records.parts import Parts
from bot.records.reading import Item
from bot.records.referee import check_signature
from bot.records.sevenup import check as sevenup_check
from bot.records.sevenup import shape as sevenup_shape
from bot.records.verdict import Checked, UncheckableError, Verdict, refusal
from bot.records.war import check as war_check
from bot.records.war import shape as war_shape
from bot.text.plain import record_checks as words

Examine: TypeAlias = Callable[[Mapping[str, object]], Checked]


class DiceRecord(NamedTuple):
    """Where one dice game's records are kept, and how they are written and checked."""

    collection: str
    write: Callable[[Any, Parts], dict[str, Any]]
    examine: Examine


DICE_RECORDS = {
    "daisy": DiceRecord(daisy_shape.COLLECTION, daisy_shape.write, daisy_check.examine),
    "sevenup": DiceRecord(sevenup_shape.COLLECTION, sevenup_shape.write, sevenup_check.examine),
}
COLLECTIONS: dict[str, Examine] = {each.collection: each.examine for each in DICE_RECORDS.values()}
COLLECTIONS[war_shape.COLLECTION] = war_check.examine
_SHOWABLE_TYPE = re.compile(r"[a-zA-Z0-9.#-]{1,100}")


def check_play(record: Mapping[str, Any], beacon_key: str) -> Verdict:
    """Check a record that the house has just written. `referee` would be its word for itself."""
    try:
        checked = COLLECTIONS[record["$type"]](record)
    except UncheckableError as refused:
        return refusal(str(refused))
    check_beacon(checked, record, beacon_key)
    return checked.verdict


def check_record(
    value: object, trusted_keys: Collection[str] = (), beacon_key: str | None = None
) -> Verdict:
    """Run every offline check. What is no known record at all fails `shape`."""
    return check_value(value, "", trusted_keys, beacon_key).verdict


def examine(
    value: object, trusted_keys: Collection[str] = (), beacon_key: str | None = None
) -> Checked:
    """Check and title a record, or raise `UncheckableError`."""
    if not isinstance(value, dict):
        raise UncheckableError(words.NOT_AN_OBJECT)
    collection = value.get("$type")
    if not isinstance(collection, str):
        if "matchId" in value:
            return Checked(words.UNKNOWN_MATCH, refusal(words.TYPE_MISSING))
        raise UncheckableError(words.NO_RECORD)
    if collection not in COLLECTIONS:
        if not _SHOWABLE_TYPE.fullmatch(collection):
            raise UncheckableError(words.UNSHOWABLE_COLLECTION)
        raise UncheckableError(words.OTHER_COLLECTION.format(collection=collection))
    checked = COLLECTIONS[collection](value)
    check_beacon(checked, value, beacon_key)
    check_signature(checked, value, trusted_keys)
    return checked


def check_item(
    item: Item, trusted_keys: Collection[str] = (), beacon_key: str | None = None
) -> Checked:
    place = words.LINE.format(number=item.line)
    if item.problem:
        return unusable(place, item.problem)
    return check_value(item.value, place, trusted_keys, beacon_key)


def check_value(
    value: object, place: str, trusted_keys: Collection[str] = (), beacon_key: str | None = None
) -> Checked:
    try:
        return examine(value, trusted_keys, beacon_key)
    except UncheckableError as refused:
        return unusable(place, str(refused))


def unusable(place: str, problem: str) -> Checked:
    return Checked(place, refusal(problem), is_usable=False)
