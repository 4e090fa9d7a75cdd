"""What `daisychain verify --html` adds: the record's page, as one file."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import click

from bot.errors import UnusableError
from bot.text import command_line as words
from bot.web.single_file import single_file

_PAGE_START = b"<!doctype html"


def write_page(target: str, records: Sequence[dict[str, Any]], keys: Collection[str]) -> None:
    if len(records) != 1:
        raise UnusableError(words.SEVERAL_FOR_PAGE if records else words.NONE_FOR_PAGE)
    page = single_file(records[0], keys=sorted(keys)).encode()
    if target == "-":
        click.echo(page, nl=False)
        return
    try:
        _refuse_other_files(Path(target))
        Path(target).write_bytes(page)
    except OSError as error:
        raise UnusableError(words.NO_PAGE.format(file=target, cause=error.strerror)) from None
    click.echo(words.PAGE_WRITTEN.format(file=target), err=True)


def _refuse_other_files(target: Path) -> None:
    """`--html *.json` would otherwise replace the first record."""
    if target.is_file():
        with target.open("rb") as existing:
            if existing.read(len(_PAGE_START)).lower() not in (b"", _PAGE_START):
                raise UnusableError(words.NOT_A_PAGE.format(file=target))
