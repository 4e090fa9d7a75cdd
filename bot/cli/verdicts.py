"""How `verify` words what it found."""

import json
from collections import Counter
from enum import IntEnum
from functools import lru_cache

import click

from bot.records.verdict import Checked, Status

_COLOURS = {Status.PASSED: "green", Status.FAILED: "red", Status.NOT_PROVABLE: "yellow"}
_OK = click.style("ok    ", fg="green", bold=True)
_FAILED = click.style("FAILED", fg="red", bold=True)
_INDENT = " " * 8


class Outcome(IntEnum):
    """How one item went. The worst of them is the exit status."""

    OK = 0
    FAILED = 1
    UNUSABLE = 2


def word(checked: Checked, place: str, as_json: bool) -> tuple[Outcome, str]:
    outcome = Outcome.OK if checked.verdict.ok else Outcome.FAILED
    if not checked.is_usable:
        outcome = Outcome.UNUSABLE
    return outcome, (_as_json if as_json else _as_text)(checked, outcome, place)


def summary(tally: Counter[Outcome]) -> str:
    words = {Outcome.OK: "ok", Outcome.FAILED: "failed", Outcome.UNUSABLE: "could not be checked"}
    counts = (f"{tally[outcome]:,} {word}" for outcome, word in words.items() if tally[outcome])
    return "\n" + ", ".join(counts) + "."


def _as_json(checked: Checked, outcome: Outcome, place: str) -> str:
    verdict = checked.verdict
    problem = f"{place}: {verdict.problem}" if outcome is Outcome.UNUSABLE else verdict.problem
    return _json_line(tuple(verdict.checks.items()), problem, tuple(checked.notes))


@lru_cache
def _json_line(
    checks: tuple[tuple[str, Status], ...], problem: str | None, notes: tuple[str, ...]
) -> str:
    ok = all(status is not Status.FAILED for _, status in checks)
    line = {"ok": ok, "checks": dict(checks), "problem": problem}
    return json.dumps(line | {"notes": notes} if notes else line)


def _as_text(checked: Checked, outcome: Outcome, place: str) -> str:
    verdict = checked.verdict
    if outcome is Outcome.UNUSABLE:
        return f"Error: {place}: {verdict.problem}."
    lines = [_checks_line(tuple(verdict.checks.items())), *checked.notes]
    if outcome is Outcome.FAILED:
        lines.append(f"{place}: {verdict.problem}.")
    head = f"{_OK if outcome is Outcome.OK else _FAILED}  {checked.title}"
    return f"\n{_INDENT}".join([head, *lines])


@lru_cache
def _checks_line(checks: tuple[tuple[str, Status], ...]) -> str:
    words = (f"{check} {click.style(status, fg=_COLOURS[status])}" for check, status in checks)
    return " · ".join(words)
