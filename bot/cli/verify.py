"""`daisychain verify`: check match records. What only URLs or analysis need is loaded late."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property, lru_cache, partial
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import click

from bot.cli.options import config_option
from bot.errors import UnusableError
from bot.model.page_address import PageAddress
from bot.records import referee
from bot.records.beacon import named_round
from bot.records.check import check_item
from bot.records.ids import is_tid
from bot.records.parallel import map_batches
from bot.records.phrase import check_phrase
from bot.records.reading import Batch, Item, read_batches
from bot.records.signature import is_public_key
from bot.records.verdict import Checked, Status
from bot.records.war.shape import COLLECTION as WAR_STATE
from bot.text import command_line as words
from bot.text.audit import WAR_TOTALS, is_confirmed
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
@click.argument("sources", metavar="SOURCE...", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON per record.")
@click.option(
    "--analyse", "--analyze", is_flag=True, help="Show the luck and the mistakes in Daisy matches."
)
@click.option("--online", is_flag=True, help="Check files against Bluesky too.")
@click.option(
    "--trust",
    metavar="HOUSE",
    multiple=True,
    help="A referee: its did:key, which must have signed every record and may be one of several, "
    "or its handle or DID, which implies --online.",
)
@click.option("--phrase", metavar="TEXT", help="Confirm that this lucky phrase made the salt.")
@click.option(
    "--html",
    metavar="FILE",
    help="Write one record's page to FILE, or - for standard output. It works offline.",
)
@config_option
@click.pass_context
def command(
    context: click.Context,
    sources: tuple[str, ...],
    as_json: bool,
    analyse: bool,
    online: bool,
    trust: tuple[str, ...],
    phrase: str | None,
    html: str | None,
    config_file: Path | None,
) -> None:
    """Check match records, ours or the web games'.

    A SOURCE is a file, - for standard input, the link to a result post, or the at:// address of
    a record, a collection or a repo. A file may hold one record, an array, JSON Lines, or the
    output of getRecord or listRecords.

    Exit status: 0 if every record is ok, 1 if one is not, 2 if anything could not be checked.
    """
    if not sources:
        if html is None:
            raise click.MissingParameter(param_type="argument", param_hint="'SOURCE...'")
        if sys.stdout.isatty() or html.lower().endswith(".html"):
            raise UnusableError(words.PAGE_AND_SOURCE)
        # As in `verify --html record.json > match.html`.
        sources, html = (html,), "-"
    if config_file:
        from bot.config import load_settings

        load_settings(config_file)
    if phrase is not None and not phrase.strip():
        raise UnusableError(words.NO_PHRASE)
    keys, account = _houses(trust)
    options = _Options(as_json, analyse, keys, phrase, config_file)
    run = _Run(options, online or bool(account), account)
    run.html = html
    for source in sources:
        try:
            run.verify(source)
        except UnusableError as error:
            click.echo(words.ERROR.format(cause=error), err=True)
            run.tally[ExitStatus.UNUSABLE] += 1
    if not as_json and run.tally.total() > 1:
        click.echo(
            "\n" + words.tally(*(run.tally[outcome] for outcome in ExitStatus)), err=html == "-"
        )
    if html is not None:
        from bot.cli.verify_html import write_page

        write_page(html, run.for_page, keys)
    context.exit(max(run.tally))


def _houses(trust: tuple[str, ...]) -> tuple[frozenset[str], str | None]:
    """Return the keys that are trusted, and the last account."""
    keys, account = set(), None
    for house in (each.strip().removeprefix("@") for each in trust):
        if not house:
            raise UnusableError(words.NO_HOUSE)
        if not house.lower().startswith("did:key:"):
            account = house
        elif is_public_key(house):
            keys.add(house)
        else:
            raise UnusableError(words.BAD_KEY.format(key=house))
    return frozenset(keys), account


@dataclass(frozen=True)
class _Options:
    """What a worker needs to check a record and word the verdict."""

    as_json: bool
    analyses: bool
    trusted_keys: frozenset[str]
    phrase: str | None
    config_file: Path | None

    @cached_property
    def beacon_key(self) -> str:
        from bot.config import load_settings

        return load_settings(self.config_file).beacon.public_key

    def check(self, item: Item) -> Checked:
        # Settings are slow to load and may be broken, so they are read only for a round.
        return check_item(item, (), self.beacon_key if named_round(item.value) else None)


@dataclass(slots=True)
class _Run:
    """One use of the command: its options, and how its records went."""

    options: _Options
    is_online: bool
    trusted: str | None
    tally: Counter[ExitStatus] = field(default_factory=Counter)
    html: str | None = None
    for_page: list[dict[str, Any]] = field(default_factory=list)

    def verify(self, source: str) -> None:
        name = words.STDIN if source == "-" else _printable(source)
        before = self.tally.total()
        is_page = PageAddress.read(source) is not None and not Path(source).exists()
        is_url = is_page or source.strip("< ").lower().startswith(_URL_STARTS)
        if is_url or self.is_online:
            from bot.cli.verify_online import check_online

            what = source if is_url else chain.from_iterable(_batches(source, name))
            keys, config_file = self.options.trusted_keys, self.options.config_file
            for checked, value, line in check_online(what, config_file, self.trusted, keys):
                place = words.LINE.format(name=name, line=line) if line else name
                self._print([_word(checked, value, place, self.options, is_online=True)])
                self._keep(checked, value)
        elif self.html is not None:
            for item in chain.from_iterable(_batches(source, name)):
                checked = self.options.check(item)
                place = words.LINE.format(name=name, line=item.line)
                self._print([_word(checked, item.value, place, self.options)])
                self._keep(checked, item.value)
        else:
            report = partial(_report, name, self.options)
            for lines in map_batches(report, _batches(source, name)):
                self._print(lines)
        if self.tally.total() == before:
            raise UnusableError(words.NO_RECORDS.format(name=name))

    def _keep(self, checked: Checked, value: object) -> None:
        """A page holds one record, so a second is enough to refuse it."""
        if checked.is_usable and isinstance(value, dict) and len(self.for_page) < 2:
            self.for_page.append(value)

    def _print(self, lines: list[tuple[ExitStatus, str]]) -> None:
        for outcome, run in groupby(lines, itemgetter(0)):
            texts = [text for _, text in run]
            self.tally[outcome] += len(texts)
            is_error = outcome is ExitStatus.UNUSABLE and not self.options.as_json
            click.echo("\n".join(texts), err=is_error or self.html == "-")


def _batches(source: str, name: str) -> Iterator[Batch]:
    try:
        with click.open_file(source, "rb") as stream:
            yield from read_batches(stream)
    except OSError as error:
        if isinstance(error, FileNotFoundError) and is_tid(source):
            raise UnusableError(words.ID_IS_NO_FILE.format(match_id=source)) from None
        raise UnusableError(UNREADABLE.format(file=name, cause=error.strerror)) from None


def _report(name: str, options: _Options, batch: Batch) -> list[tuple[ExitStatus, str]]:
    """Check a batch and word it too, since text is the cheapest thing for a worker to send back."""
    place = partial(words.LINE.format, name=name)
    return [_word(options.check(it), it.value, place(line=it.line), options) for it in batch]


def _word(
    checked: Checked, value: object, place: str, options: _Options, *, is_online: bool = False
) -> tuple[ExitStatus, str]:
    verdict, keys = checked.verdict, options.trusted_keys
    if not checked.is_usable or not isinstance(value, dict):
        if options.as_json:
            return ExitStatus.UNUSABLE, _as_json(checked, f"{place}: {verdict.problem}")
        return ExitStatus.UNUSABLE, words.UNCHECKED.format(place=place, problem=verdict.problem)
    if keys:
        referee.require_signer(checked, keys)
    if options.phrase:
        check_phrase(verdict, value, options.phrase)
    outcome = ExitStatus.OK if verdict.ok else ExitStatus.FAILED
    if not options.as_json:
        # The online checks say for themselves who vouches for a record.
        voucher = None if is_online and not keys else referee.voucher(checked, keys)
        checked.notes += filter(None, (checked.handles, voucher))
    elif value.get("$type") == WAR_STATE and is_confirmed(checked):
        checked.notes.append(WAR_TOTALS)
    if options.analyses and verdict.ok:
        from bot.cli.verify_analysis import analysed

        analysis = {"analysis": analysed(checked, value, options.as_json)}
        if options.as_json:
            return outcome, json.dumps(json.loads(_as_json(checked, None)) | analysis)
    return outcome, _as_json(checked, verdict.problem) if options.as_json else _as_text(
        checked, place
    )


def _printable(file_name: str) -> str:
    return file_name if file_name.isprintable() else ascii(file_name)


def _as_json(checked: Checked, problem: str | None) -> str:
    checks, notes = tuple(checked.verdict.checks.items()), tuple(checked.notes)
    caveat = referee.caveat(checked)
    return _json_line(checks, problem, notes, checked.signed_by, caveat, checked.is_usable)


@lru_cache
def _json_line(
    checks: tuple[tuple[str, Status], ...],
    problem: str | None,
    notes: tuple[str, ...],
    signed_by: str | None,
    caveat: str | None,
    is_usable: bool,
) -> str:
    line = {"ok": problem is None, "checks": dict(checks), "problem": problem}
    more = {"notes": notes, "signedBy": signed_by, "caveat": caveat, "unchecked": not is_usable}
    return json.dumps(line | {name: value for name, value in more.items() if value})


def _as_text(checked: Checked, place: str) -> str:
    verdict = checked.verdict
    lines = [_checks_line(tuple(verdict.checks.items())), *checked.notes]
    if not verdict.ok:
        lines.append(words.PROBLEM.format(place=place, problem=verdict.problem))
    head = f"{_OK if verdict.ok else _FAILED}  {referee.headline(checked)}"
    return f"\n{_INDENT}".join([head, *lines])


@lru_cache
def _checks_line(checks: tuple[tuple[str, Status], ...]) -> str:
    shown = (f"{check} {click.style(status, fg=_COLOURS[status])}" for check, status in checks)
    return " · ".join(shown)
