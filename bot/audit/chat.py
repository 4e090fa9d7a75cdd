"""`verify` in chat, where the bot trusts its own keys and its stored matches, and nobody else."""

import asyncio
import re
from codecs import BOM_UTF8
from collections.abc import Collection
from contextlib import suppress
from copy import deepcopy
from io import BytesIO
from itertools import islice
from typing import Any

from bot.audit.stored import compare_with_stored
from bot.audit.urls import SECONDS_FOR_CHAT, check_url, open_checker
from bot.config import Settings
from bot.model.evidence import Evidence
from bot.model.ports import Workers
from bot.records.check import check_item, unusable
from bot.records.claims import claim_of
from bot.records.reading import read_items
from bot.records.verdict import Checked, Status
from bot.text import audit as words

_MATCH_ID = re.compile(r"\W*(?:match\W+)?([2-7a-z]{13})\W*", re.IGNORECASE | re.ASCII)
# The single file holds its record as JSON, in which every "<" is escaped.
_RECORD_IN_PAGE = re.compile(rb'<script\b[^<>]{0,80}\bid="record"[^<>]{0,80}>([^<]*)')


async def check_named(
    name: str, evidence: Evidence, settings: Settings, workers: Workers | None = None
) -> list[Checked]:
    """Check what a link or a match id names."""
    if (found := _MATCH_ID.fullmatch(name)) is None:
        return _owned(await check_url(name, settings, workers, evidence))
    stored = await evidence.result(found[1].lower())
    # One that may not be shown here gets the same answer as one that never was.
    if stored is None or stored.names is None:
        return [unusable(words.THE_ID, words.NO_SUCH_MATCH)]
    record, claim = stored.record, claim_of(stored.record)
    async with open_checker(settings, None, workers, evidence) as checker:
        checked = await checker.auditor.offline(record)
        if claim and claim.salt_post:
            with suppress(TimeoutError):
                async with asyncio.timeout(SECONDS_FOR_CHAT):
                    return _owned([await checker.auditor.extend(deepcopy(checked), record)])
    await _judge_offline(checked, record, evidence)
    return _owned([checked])


async def check_file(
    data: bytes, limit: int, evidence: Evidence, settings: Settings, workers: Workers
) -> list[Checked]:
    """Check the first `limit` records of a file, with no network."""
    keys = await evidence.keys()
    found = await workers.run(read_and_check, data, limit, keys, settings.beacon.public_key)
    for checked, record in found:
        await _judge_offline(checked, record, evidence)
    return _owned([checked for checked, _ in found])


def _owned(checked: list[Checked]) -> list[Checked]:
    """Say whose word a confirmed result has, which in chat can only be ours."""
    for each in filter(words.is_confirmed, checked):
        each.notes.append(words.REFEREED_HERE)
    return checked


def read_and_check(
    data: bytes, limit: int, keys: Collection[str], beacon_key: str | None = None
) -> list[tuple[Checked, Any]]:
    if data.lstrip(BOM_UTF8).lstrip().startswith(b"<") and (found := _RECORD_IN_PAGE.search(data)):
        data = found[1]
    items = islice(read_items(BytesIO(data)), limit)
    return [(check_item(item, keys, beacon_key), item.value) for item in items]


async def _judge_offline(checked: Checked, record: Any, evidence: Evidence) -> None:
    checks = checked.verdict.checks
    if checks["shape"] is Status.PASSED:
        await compare_with_stored(checked, record, evidence)
        if claim := claim_of(record):
            checked.about.update(claim.humans.values())
        if checked.signed_by and checks["referee"] is Status.NOT_PROVABLE:
            checked.caveat = words.vouched_for(checked.signed_by, checked.caveat)
