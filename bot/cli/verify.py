"""`daisychain verify`: check match records. What only URLs or analysis need is loaded late."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache, partial
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path

import click

from bot.cli.options import config_option
from bot.errors import UnusableError
from bot.records.check import check_item
from bot.records.parallel import map_batches
from bot.records.reading import Batch, read_batches
from bot.records.verdict import Checked, Status
from bot.text import command_line as words
from bot.text.plain.settings import UNREADABLE

_URL_STARTS = ("at://", "https://", "http://", "bsky.app/")
_COLOURS = {Status.PASSED: "green", Status.FAILED: "red", Status.NOT_PROVABLE: "yellow"}
_OK = click.style(words.OK.ljust(len(words.FAILED)), fg="green", bold=True)
_FAILED = click.style(words.FAILED, fg="red", bold=True)
_INDENT = " " * 8


class ExitStatus(IntEnum):
    """How one item went. The worst of them is the exit status."""

    OK = 0
    FAILED = 1
    UNUSABLE = 2


@click.command("verify")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON per record.")
@click.option(
    "--analyse", "--analyze", is_flag=True, help="Show the luck and the mistakes in Daisy matches."
)
@click.option("--online", is_flag=True, help="Run `order` and `referee` on files too.")
@click.option("--trust", metavar="HOUSE", help="The handle or DID of a referee. Implies --online.")
@config_option
@click.pass_context
def command(
    context: click.Context,
    sources: tuple[str, ...],
    as_json: bool,
    analyse: bool,
    online: bool,
    trust: str | None,
    config_file: Path | None,
) -> None:
    """Check match records, ours or the web games'.

    A SOURCE is a file, - for standard input, the link to a result post, or the at:// address of
    a record, a collection or a repo. A file may hold one record, an array, JSON Lines, or the
    output of getRecord or listRecords.

    Exit status: 0 if every record is ok, 1 if a check failed, 2 if anything could not be checked.
    """
    if config_file:
        from bot.config import load_settings

        load_settings(config_file)
    trusted = trust and trust.removeprefix("@")
    run = _Run(as_json, analyse, online or bool(trust), trusted, config_file)
    for source in sources:
        try:
            run.verify(source)
        except UnusableError as error:
            click.echo(words.ERROR.format(cause=error), err=True)
            run.tally[ExitStatus.UNUSABLE] += 1
    if not as_json and run.tally.total() > 1:
        click.echo("\n" + words.tally(*(run.tally[outcome] for outcome in ExitStatus)))
    context.exit(max(run.tally))


@dataclass(slots=True)
class _Run:
    """One use of the command: its options, and how its records went."""

    as_json: bool
    analyses: bool
    is_online: bool
    trusted: str | None
    config_file: Path | None
    tally: Counter[ExitStatus] = field(default_factory=Counter)

    def verify(self, source: str) -> None:
        name = words.STDIN if source == "-" else _printable(source)
        before = self.tally.total()
        is_url = source.strip("< ").lower().startswith(_URL_STARTS)
        if is_url or self.is_online:
            from bot.cli.verify_online import check_online

            what = source if is_url else chain.from_iterable(_batches(source, name))
            for checked, value, line in check_online(what, self.config_file, self.trusted):
                place = words.LINE.format(name=name, line=line) if line else name
                self._print([_word(checked, value, place, self.as_json, self.analyses)])
        else:
            report = partial(_report, name, self.as_json, self.analyses)
            for lines in map_batches(report, _batches(source, name)):
                self._print(lines)
        if self.tally.total() == before:
            raise UnusableError(words.NO_RECORDS.format(name=name))

    def _print(self, lines: list[tuple[ExitStatus, str]]) -> None:
        for outcome, run in groupby(lines, itemgetter(0)):
            texts = [text for _, text in run]
            self.tally[outcome] += len(texts)
            click.echo("\n".join(texts), err=outcome is ExitStatus.UNUSABLE and not self.as_json)


def _batches(source: str, name: str) -> Iterator[Batch]:
    try:
        with click.open_file(source, "rb") as stream:
            yield from read_batches(stream)
    except OSError as error:
        raise UnusableError(UNREADABLE.format(file=name, cause=error.strerror)) from None


def _report(name: str, as_json: bool, analyses: bool, batch: Batch) -> list[tuple[ExitStatus, str]]:
    """Check a batch and word it too, since text is the cheapest thing for a worker to send back."""
    place = partial(words.LINE.format, name=name)
    return [_word(check_item(it), it.value, place(line=it.line), as_json, analyses) for it in batch]


def _word(
    checked: Checked, value: object, place: str, as_json: bool, analyses: bool
) -> tuple[ExitStatus, str]:
    outcome = ExitStatus.OK if checked.verdict.ok else ExitStatus.FAILED
    if not checked.is_usable:
        outcome = ExitStatus.UNUSABLE
    if analyses and checked.verdict.ok and isinstance(value, dict):
        from bot.cli.verify_analysis import analysed

        analysis = {"analysis": analysed(checked, value, as_json)}
        if as_json:
            return outcome, json.dumps(json.loads(_as_json(checked, outcome, place)) | analysis)
    return outcome, (_as_json if as_json else _as_text)(checked, outcome, place)


def _printable(file_name: str) -> str:
    return file_name if file_name.isprintable() else ascii(file_name)


def _as_json(checked: Checked, outcome: ExitStatus, place: str) -> str:
    verdict = checked.verdict
    problem = f"{place}: {verdict.problem}" if outcome is ExitStatus.UNUSABLE else verdict.problem
    return _json_line(tuple(verdict.checks.items()), problem, tuple(checked.notes))


@lru_cache
def _json_line(
    checks: tuple[tuple[str, Status], ...], problem: str | None, notes: tuple[str, ...]
) -> str:
    ok = all(status is not Status.FAILED for _, status in checks)
    line = {"ok": ok, "checks": dict(checks), "problem": problem}
    return json.dumps(line | {"notes": notes} if notes else line)


def _as_text(checked: Checked, outcome: ExitStatus, place: str) -> str:
    verdict = checked.verdict
    if outcome is ExitStatus.UNUSABLE:
        return words.UNCHECKED.format(place=place, problem=verdict.problem)
    lines = [_checks_line(tuple(verdict.checks.items())), *checked.notes]
    if outcome is ExitStatus.FAILED:
        lines.append(words.PROBLEM.format(place=place, problem=verdict.problem))
    head = f"{_OK if outcome is ExitStatus.OK else _FAILED}  {checked.title}"
    return f"\n{_INDENT}".join([head, *lines])


@lru_cache
def _checks_line(checks: tuple[tuple[str, Status], ...]) -> str:
    shown = (f"{check} {click.style(status, fg=_COLOURS[status])}" for check, status in checks)
    return " · ".join(shown)
