import asyncio
import signal
from contextlib import closing
from pathlib import Path

import click
from aiohttp import web

from bot.cli.options import config_option, db_option
from bot.config import Settings, load_settings
from bot.house import read_public_views
from bot.logs import start_logging
from bot.model.pages import LOCAL_PORT
from bot.text import site as words
from bot.web.listening import listening
from bot.web.site import Site
from bot.workers import ProcessWorkers

_HOST = "127.0.0.1"


@click.command("web")
@click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    default=LOCAL_PORT,
    show_default=True,
    metavar="N",
    help="The port on 127.0.0.1. 0 takes any that is free.",
)
@config_option
@db_option
def command(port: int, config_file: Path | None, database: Path | None) -> None:
    """Serve a store's pages on this computer, terminal matches too. It changes nothing."""
    settings = load_settings(config_file, database)
    start_logging(settings.log.format)
    asyncio.run(_serve(settings, port))


async def _serve(settings: Settings, port: int) -> None:
    app, stopped = web.Application(), asyncio.Event()
    for signum in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(signum, stopped.set)
    async with read_public_views(settings, is_local=True) as views:
        with closing(ProcessWorkers()) as workers:
            Site(views, workers).add_to(app)
            async with listening(app, _HOST, port, words.CANNOT_LISTEN) as port:
                click.echo(words.SERVING.format(path=settings.database, host=_HOST, port=port))
                await stopped.wait()
