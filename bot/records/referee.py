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
        checked.withdraw_result()
    if checked.signed_by in trusted_keys:
        checked.verdict.note("referee", None)


def require_signer(checked: Checked, trusted_keys: Collection[str]) -> None:
    """Accept only what one of these keys signed, so that stripping a signature hides nothing."""
    verdict = checked.verdict
    if not checked.is_usable or verdict.checks.get("referee") is Status.FAILED:
        return
    if checked.signed_by in trusted_keys:
        verdict.note("referee", None)
    else:
        verdict.checks["referee"] = Status.NOT_PROVABLE
        verdict.reject(words.OTHER_SIGNER if checked.signed_by else words.NOT_SIGNED)
        checked.withdraw_result()


def voucher(checked: Checked, trusted_keys: Collection[str]) -> str | None:
    """Say who vouches for a record, as far as its signature shows."""
    if key := checked.signed_by:
        told = words.SIGNED_BY_TRUSTED if key in trusted_keys else words.SIGNED_BY_OTHER
        return told.format(key=key)
    return words.UNSIGNED if checked.verdict.ok else None


def caveat(checked: Checked) -> str | None:
    """Say what is only the holder's word, in a record that is ok but has no referee's."""
    verdict = checked.verdict
    is_refereed = verdict.checks.get("referee") is Status.PASSED
    return checked.caveat if verdict.ok and not is_refereed else None


def headline(checked: Checked) -> str:
    """Return a verdict's first line: its title, and what in it is only the holder's word."""
    told = caveat(checked)
    return words.HEADLINE.format(title=checked.title, caveat=told) if told else checked.title
