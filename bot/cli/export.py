import asyncio
import json
from pathlib import Path
from typing import Any

import click

from bot.cli.options import config_option, db_option
from bot.config import load_settings
from bot.errors import UnusableError
from bot.games.table import SEATS
from bot.records.build import copy_for
from bot.records.war.write import write_state
from bot.store import Tables, read_store
from bot.text import command_line as words


@click.command("export")
@click.argument("match_ids", nargs=-1, metavar="[MATCH_ID]...")
@click.option("--player", metavar="NAME", help="Print this player's matches, as their own copies.")
@click.option("--war", metavar="NAME", help="Print this player's WAR state instead.")
@config_option
@db_option
def command(
    match_ids: tuple[str, ...],
    player: str | None,
    war: str | None,
    config_file: Path | None,
    database: Path | None,
) -> None:
    """Print finished matches as JSON Lines: seat 1's copy, unless --player is given."""
    if war and (match_ids or player):
        raise UnusableError(words.WAR_ALONE)
    path = load_settings(config_file, database).database
    asyncio.run(_export_war(path, war) if war else _export(path, match_ids, player))


async def _export_war(path: Path, name: str) -> None:
    async with read_store(path) as tables:
        state = await tables.war_states.get(await account_named(tables, name))
    if state is None:
        raise UnusableError(words.NO_WAR.format(name=name))
    _print(write_state(state))


async def _export(path: Path, match_ids: tuple[str, ...], player: str | None) -> None:
    async with read_store(path) as tables:
        account_id = await account_named(tables, player) if player else None
        if not match_ids:
            async for record, seat in tables.records.each(account_id):
                _print(copy_for(record, seat))
        problems = []
        for match_id in match_ids:
            try:
                _print(await _copy(tables, match_id.strip().lower(), account_id))
            except UnusableError as error:
                problems.append(str(error))
        if problems:
            raise UnusableError(" ".join(problems))


async def account_named(tables: Tables, name: str) -> int:
    found = await tables.accounts.named(name.strip().removeprefix("@"))
    if not found:
        raise UnusableError(words.NO_PLAYER.format(name=name))
    if len(found) > 1:
        uids = ", ".join(person.uid for _, person in found)
        raise UnusableError(words.SEVERAL_PLAYERS.format(name=name, uids=uids))
    return found[0][0].id


async def _copy(tables: Tables, match_id: str, account_id: int | None) -> dict[str, Any]:
    match = await tables.matches.get(match_id)
    if match is None:
        raise UnusableError(words.NO_MATCH.format(match_id=match_id))
    record = await tables.records.get(match_id)
    if record is None:
        problem = words.NOT_OVER if match.phase.is_live else words.NEVER_STARTED
        raise UnusableError(problem.format(match_id=match_id))
    for seat in SEATS:
        if account_id in (None, match.player(seat).account_id):
            return copy_for(record, seat)
    raise UnusableError(words.NO_SEAT.format(match_id=match_id))


def _print(record: dict[str, Any]) -> None:
    click.echo(json.dumps(record, separators=(",", ":")))
