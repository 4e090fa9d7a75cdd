import asyncio
from pathlib import Path

import click

from bot.app import serve
from bot.cli.options import config_option, db_option
from bot.config import load_settings
from bot.logs import start_logging


@click.command("run")
@config_option
@db_option
def command(config_file: Path | None, database: Path | None) -> None:
    """Run the bot on every platform that has credentials, until it is stopped."""
    settings = load_settings(config_file, database)
    start_logging(settings.log.format)
    asyncio.run(serve(settings))
