"""The part of `daisychain verify` that uses the network."""

import asyncio
from collections.abc import AsyncGenerator, Iterable, Iterator
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from bot.audit.referee import Trust
from bot.audit.urls import open_checker
from bot.config import Settings, load_settings
from bot.records.check import check_item
from bot.records.reading import Item
from bot.records.verdict import Checked
from bot.text import command_line as words

_Found = tuple[Checked, object, int | None]
"""A record's checks, the record, and its line if it came from a file."""


def check_online(
    source: str | Iterable[Item],
    config_file: Path | None,
    account: str | None,
    keys: frozenset[str],
) -> Iterator[_Found]:
    """Check a URL, or a file's records, with a progress bar while the caller is not printing."""
    checks = _checks(source, load_settings(config_file), Trust(account, keys or None))
    console = Console(stderr=True)
    # A repo does not say how many records it has, so the bar can only count.
    columns = BarColumn(), TextColumn(words.PROGRESS), TimeElapsedColumn()
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("", total=None)

    async def following() -> _Found | None:
        bar.start()
        try:
            return await anext(checks, None)
        finally:
            bar.live.stop()

    with asyncio.Runner() as runner:
        while found := runner.run(following()):
            bar.advance(task)
            yield found


async def _checks(
    source: str | Iterable[Item], settings: Settings, trust: Trust
) -> AsyncGenerator[_Found, None]:
    async with open_checker(settings, trust) as checker:
        if isinstance(source, str):
            async for checked, value in checker.each(source):
                yield checked, value, None
        else:
            for item in source:
                checked = check_item(item, trust.keys or (), settings.beacon.public_key)
                yield await checker.auditor.extend(checked, item.value), item.value, item.line
