"""`daisychain verify`: check match records."""

import json
from collections import Counter
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache, partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import click

from bot.cli.options import config_option
from bot.errors import UnusableError
from bot.records.parallel import map_batches
from bot.records.reading import Batch, read_batches
from bot.records.report import check_item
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


@click.command("verify")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON per record.")
@config_option
@click.pass_context
def command(
    context: click.Context, sources: tuple[str, ...], as_json: bool, config_file: Path | None
) -> None:
    """Check match records, ours or the web games'.

    A SOURCE is a file, or - for standard input. It may hold one record, an array, JSON Lines,
    or the output of getRecord or listRecords.

    Exit status: 0 if every record is ok, 1 if a check failed, 2 if anything could not be checked.
    """
    if config_file:
        from bot.config import load_settings

        load_settings(config_file)
    tally: Counter[Outcome] = Counter()
    for source in sources:
        try:
            _verify(source, as_json, tally)
        except UnusableError as error:
            click.echo(f"Error: {error}", err=True)
            tally[Outcome.UNUSABLE] += 1
    if not as_json and tally.total() > 1:
        click.echo(_summary(tally))
    context.exit(max(tally))


def _verify(source: str, as_json: bool, tally: Counter[Outcome]) -> None:
    name = "standard input" if source == "-" else _printable(source)
    report = partial(_report, name, as_json)
    before = tally.total()
    for lines in map_batches(report, _batches(source, name)):
        for outcome, run in groupby(lines, itemgetter(0)):
            texts = [text for _, text in run]
            tally[outcome] += len(texts)
            click.echo("\n".join(texts), err=outcome is Outcome.UNUSABLE and not as_json)
    if tally.total() == before:
        raise UnusableError(f"There are no records in {name}.")


def _batches(source: str, name: str) -> Iterator[Batch]:
    try:
        with click.open_file(source, "rb") as stream:
            yield from read_batches(stream)
    except OSError as error:
        raise UnusableError(f"Cannot read {name}: {error.strerror}. Check the path.") from None


def _report(name: str, as_json: bool, batch: Batch) -> list[tuple[Outcome, str]]:
    """Check a batch and word it too, since text is the cheapest thing for a worker to send back."""
    lines = []
    for item in batch:
        checked = check_item(item)
        outcome = _outcome(checked)
        place = f"{name}, line {item.line}"
        lines.append((outcome, (_as_json if as_json else _as_text)(checked, outcome, place)))
    return lines


def _outcome(checked: Checked) -> Outcome:
    if not checked.is_usable:
        return Outcome.UNUSABLE
    return Outcome.OK if checked.verdict.ok else Outcome.FAILED


def _as_json(checked: Checked, outcome: Outcome, place: str) -> str:
    verdict = checked.verdict
    problem = f"{place}: {verdict.problem}" if outcome is Outcome.UNUSABLE else verdict.problem
    return _json_line(verdict.ok, tuple(verdict.checks.items()), problem)


@lru_cache
def _json_line(ok: bool, checks: tuple[tuple[str, Status], ...], problem: str | None) -> str:
    return json.dumps({"ok": ok, "checks": dict(checks), "problem": problem})


def _as_text(checked: Checked, outcome: Outcome, place: str) -> str:
    verdict = checked.verdict
    if outcome is Outcome.UNUSABLE:
        return f"Error: {place}: {verdict.problem}."
    checks = _checks_line(tuple(verdict.checks.items()))
    if outcome is Outcome.OK:
        return f"{_OK}  {checked.title}\n{checks}"
    return f"{_FAILED}  {checked.title}\n{checks}\n{_INDENT}{place}: {verdict.problem}."


@lru_cache
def _checks_line(checks: tuple[tuple[str, Status], ...]) -> str:
    words = (f"{check} {click.style(status, fg=_COLOURS[status])}" for check, status in checks)
    return _INDENT + " · ".join(words)


def _summary(tally: Counter[Outcome]) -> str:
    words = {Outcome.OK: "ok", Outcome.FAILED: "failed", Outcome.UNUSABLE: "could not be checked"}
    counts = (f"{tally[outcome]:,} {word}" for outcome, word in words.items() if tally[outcome])
    return "\n" + ", ".join(counts) + "."


def _printable(file_name: str) -> str:
    return file_name if file_name.isprintable() else ascii(file_name)
