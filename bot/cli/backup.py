from pathlib import Path

import click

from bot.cli.options import config_option, db_option
from bot.config import expand_path, load_settings
from bot.store.backup import back_up
from bot.text import command_line as words


@click.command("backup")
@click.argument("file", type=click.Path(path_type=Path))
@config_option
@db_option
def command(file: Path, config_file: Path | None, database: Path | None) -> None:
    """Write a consistent copy of the store, even while the bot runs.

    The copy is checked before it replaces an earlier one of the same store.

    To restore it, stop the bot, move away the store and its -wal and -shm files, and put the
    copy in the store's place, owned by the user that the bot runs as.
    """
    store = load_settings(config_file, database).database
    target = expand_path(file, words.BACKUP_NAME)
    back_up(store, target)
    click.echo(words.COPIED.format(store=store, target=target))
