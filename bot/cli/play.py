import asyncio
import logging
import sys
from contextlib import closing, suppress
from pathlib import Path

import click
from rich.console import Console

from bot.app import open_house
from bot.cli.options import config_option, db_option
from bot.config import Settings, data_folder, load_settings
from bot.logs import start_logging
from bot.terminal.adapter import TerminalAdapter
from bot.terminal.screen import Screen
from bot.workers import ProcessWorkers


@click.command("play")
@config_option
@db_option
def command(config_file: Path | None, database: Path | None) -> None:
    """Sit at a table in the terminal. It needs no account.

    A line "NAME: TEXT" is NAME speaking, so several people can share the table.
    Without --db the table keeps a store of its own, never a live bot's.
    """
    settings = load_settings(config_file, database or data_folder() / "table.db")
    start_logging(level=logging.WARNING)
    with suppress(KeyboardInterrupt):
        asyncio.run(_play(settings))


async def _play(settings: Settings) -> None:
    # A file object of its own: the interpreter cannot exit while a thread is reading sys.stdin.
    lines = open(sys.stdin.fileno(), encoding="utf-8-sig", errors="replace", closefd=False)  # noqa: ASYNC230, SIM115
    with closing(ProcessWorkers()) as workers:
        async with open_house(settings) as house:
            table = TerminalAdapter(house, Screen(Console(), settings.database), workers)
            await table.sit(lines, is_interactive=lines.isatty())
