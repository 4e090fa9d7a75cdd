import asyncio
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

import click

from bot.app import open_house
from bot.cli.export import account_named
from bot.cli.options import config_option, db_option
from bot.config import Settings, load_settings
from bot.errors import UnusableError
from bot.house.accounts.players import enrol
from bot.records.ids import make_tid
from bot.records.reading import read_items
from bot.records.war.check import take_state
from bot.records.war.read import ImpossibleError
from bot.records.war.state import WarState
from bot.terminal.speakers import person_named
from bot.text import command_line as words
from bot.text.plain.record_checks import INSTEAD
from bot.text.plain.settings import UNREADABLE


@click.command("import")
@click.argument("file")
@click.option("--player", metavar="NAME", required=True, help="Whose state it becomes.")
@click.option("--replace", is_flag=True, help="Overwrite the state that they have.")
@config_option
@db_option
def command(
    file: str, player: str, replace: bool, config_file: Path | None, database: Path | None
) -> None:
    """Take over a net.bisks.war.state record, with its game in progress.

    A NAME that the store does not know becomes a player at the terminal table.
    """
    settings, state = load_settings(config_file, database), _read(file)
    is_known = asyncio.run(_store(settings, player.strip().removeprefix("@"), state, replace))
    told = words.IMPORTED_WITH_GAME if state.game else words.IMPORTED
    click.echo(told.format(player=player, store=settings.database, state=state))
    if not is_known:
        click.echo(words.NEW_PLAYER.format(player=player))


def _read(file: str) -> WarState:
    try:
        with click.open_file(file, "rb") as stream:
            items = list(islice(read_items(stream), 2))
    except OSError as error:
        raise UnusableError(UNREADABLE.format(file=file, cause=error.strerror)) from None
    try:
        if items and items[0].problem:
            # That advice is for checking a match.
            raise ImpossibleError(items[0].problem.removesuffix(INSTEAD))
        if len(items) != 1:
            raise ImpossibleError(words.NOT_ONE_RECORD)
        return take_state(items[0].value, make_tid(datetime.now(UTC), 0))
    except ImpossibleError as error:
        raise UnusableError(words.NOT_IMPORTED.format(file=file, cause=error)) from None


async def _store(settings: Settings, name: str, state: WarState, replace: bool) -> bool:
    """Say whether the store knew the player."""
    async with open_house(settings) as house, house.transaction() as tx:
        tables = tx.tables
        if is_known := bool(await tables.accounts.named(name)):
            account_id = await account_named(tables, name)
        else:
            account_id = (await enrol(tx, person_named(name))).id
        if await tables.war_states.get(account_id) and not replace:
            raise UnusableError(words.HAS_WAR.format(name=name))
        await tables.war_states.save(account_id, state)
    return is_known
