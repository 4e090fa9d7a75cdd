"""The `referee` check as far as it goes offline, and whose word a result is without it."""

from collections.abc import Collection, Mapping
from typing import Any

from bot.records.signature import BadSignatureError, signer
from bot.records.verdict import Checked, Status
from bot.text.plain import record_checks as words


def check_signature(
    checked: Checked, record: Mapping[str, Any], trusted_keys: Collection[str]
) -> None:
    checked.verdict.checks["referee"] = Status.NOT_PROVABLE
    try:
        checked.signed_by = signer(record)
    except BadSignatureError:
        checked.verdict.note("referee", words.BAD_SIGNATURE)
    if checked.signed_by in trusted_keys:
        checked.verdict.note("referee", None)


def headline(checked: Checked) -> str:
    """Return a verdict's first line: its title, and what in it is only the holder's word."""
    verdict = checked.verdict
    if not verdict.ok or verdict.checks.get("referee") is Status.PASSED:
        return checked.title
    return words.HEADLINE.format(title=checked.title, caveat=checked.caveat)
