"""How `verify` lays out what it found."""

import json
from enum import IntEnum
from functools import lru_cache

import click

from bot.records.verdict import Checked, Status
from bot.text import command_line as words

_COLOURS = {Status.PASSED: "green", Status.FAILED: "red", Status.NOT_PROVABLE: "yellow"}
_OK = click.style(words.OK.ljust(len(words.FAILED)), fg="green", bold=True)
_FAILED = click.style(words.FAILED, fg="red", bold=True)
_INDENT = " " * 8


class VerifyOutput(IntEnum):
    """How one item went. The worst of them is the exit status."""

    OK = 0
    FAILED = 1
    UNUSABLE = 2


def word(checked: Checked, place: str, as_json: bool) -> tuple[VerifyOutput, str]:
    outcome = VerifyOutput.OK if checked.verdict.ok else VerifyOutput.FAILED
    if not checked.is_usable:
        outcome = VerifyOutput.UNUSABLE
    return outcome, (_as_json if as_json else _as_text)(checked, outcome, place)


def _as_json(checked: Checked, outcome: VerifyOutput, place: str) -> str:
    verdict = checked.verdict
    problem = f"{place}: {verdict.problem}" if outcome is VerifyOutput.UNUSABLE else verdict.problem
    return _json_line(tuple(verdict.checks.items()), problem, tuple(checked.notes))


@lru_cache
def _json_line(
    checks: tuple[tuple[str, Status], ...], problem: str | None, notes: tuple[str, ...]
) -> str:
    ok = all(status is not Status.FAILED for _, status in checks)
    line = {"ok": ok, "checks": dict(checks), "problem": problem}
    return json.dumps(line | {"notes": notes} if notes else line)


def _as_text(checked: Checked, outcome: VerifyOutput, place: str) -> str:
    verdict = checked.verdict
    if outcome is VerifyOutput.UNUSABLE:
        return words.UNCHECKED.format(place=place, problem=verdict.problem)
    lines = [_checks_line(tuple(verdict.checks.items())), *checked.notes]
    if outcome is VerifyOutput.FAILED:
        lines.append(words.PROBLEM.format(place=place, problem=verdict.problem))
    head = f"{_OK if outcome is VerifyOutput.OK else _FAILED}  {checked.title}"
    return f"\n{_INDENT}".join([head, *lines])


@lru_cache
def _checks_line(checks: tuple[tuple[str, Status], ...]) -> str:
    shown = (f"{check} {click.style(status, fg=_COLOURS[status])}" for check, status in checks)
    return " · ".join(shown)
