import asyncio
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from bot.app import open_house, require_credentials
from bot.atproto.fetch import FetchError
from bot.beacon import BeaconClient
from bot.cli.options import config_option, db_option
from bot.config import Settings, load_settings
from bot.errors import UnusableError
from bot.games.beacon import PUBLIC_KEY, due_at
from bot.model.findings import Finding, Health
from bot.store import SQLITE_VERSION, read_store
from bot.store.files import check_writable
from bot.store.integrity import check_sqlite
from bot.text import command_line as words
from bot.ticker import wall_clock
from bot.workers import ProcessWorkers

_SLOW_CLOCK_SECONDS = 10
_COLOURS = {Health.FINE: "green", Health.WARNING: "yellow", Health.FAULT: "red"}


@click.command("doctor")
@config_option
@db_option
def command(config_file: Path | None, database: Path | None) -> None:
    """Check settings, store, credentials and permissions, and print the Discord invite link.

    It changes nothing. Exits 2 if the bot could not start, and 1 if it would start but
    something else needs mending, such as a permission.
    """
    raise SystemExit(asyncio.run(_examine(load_settings(config_file, database))))


async def _examine(settings: Settings) -> int:
    status = 0
    _show(Finding(Health.FINE, words.SETTINGS_FINE))
    for check in (_store, _credentials, _features, _beacon, _discord, _bluesky):
        try:
            async for finding in check(settings):
                _show(finding)
                status = max(status, int(finding.health is Health.FAULT))
        except UnusableError as error:
            _show(Finding(Health.FAULT, str(error)))
            status = 2
    return status


def _show(finding: Finding) -> None:
    click.echo(f"{click.style(finding.health, fg=_COLOURS[finding.health])} {finding.words}")


async def _store(settings: Settings) -> AsyncIterator[Finding]:
    check_sqlite()
    yield Finding(Health.FINE, words.SQLITE.format(version=SQLITE_VERSION))
    path = settings.database
    check_writable(path)
    if not path.exists():
        yield Finding(Health.WARNING, words.NO_STORE.format(path=path))
        return
    async with read_store(path, thoroughly=True) as tables:
        waiting, _ = await tables.outbox.backlog()
        keys = await tables.keys.public()
    yield Finding(Health.FINE, words.STORE_FINE.format(path=path, waiting=waiting))
    if not keys:
        yield Finding(Health.FINE, words.NO_KEY)
    for age, key in enumerate(keys):
        yield Finding(Health.FINE, (words.EARLIER_KEY if age else words.HOUSE_KEY).format(key=key))


async def _credentials(settings: Settings) -> AsyncIterator[Finding]:
    require_credentials(settings)
    if settings.discord.token is None:
        yield Finding(Health.WARNING, words.DISCORD_OFF)
    if not settings.bluesky.is_on:
        yield Finding(Health.WARNING, words.BLUESKY_OFF)


async def _features(settings: Settings) -> AsyncIterator[Finding]:
    if not settings.war.refs:
        told = words.NO_APPROVERS if settings.war.admin == "refs" else words.NO_READERS
        yield Finding(Health.WARNING, told)
    if url := settings.web.public_url:
        yield Finding(Health.FINE, words.PAGES_URL.format(url=url, port=settings.web.port))
        if settings.web.can_sign_in:
            yield Finding(Health.FINE, words.SIGN_IN_URL.format(url=url, port=settings.web.port))
        elif settings.web.has_port_that_bars_sign_in:
            yield Finding(Health.WARNING, words.PORT_BARS_SIGN_IN)
        else:
            yield Finding(Health.WARNING, words.NO_TOKEN_KEY)


async def _beacon(settings: Settings) -> AsyncIterator[Finding]:
    if not settings.beacon.on:
        yield Finding(Health.WARNING, words.BEACON_OFF)
        return
    if settings.beacon.public_key != PUBLIC_KEY:
        yield Finding(Health.WARNING, words.TEST_BEACON)
    async with BeaconClient(settings.beacon, wall_clock) as beacon:
        try:
            latest = await beacon.fetch(None)
        except FetchError as error:
            yield Finding(Health.WARNING, words.BEACON_DOWN.format(cause=error))
            return
    yield Finding(Health.FINE, words.BEACON_FINE.format(round=latest.round))
    if (ahead := due_at(latest.round) - wall_clock().timestamp()) > _SLOW_CLOCK_SECONDS:
        yield Finding(Health.FAULT, words.SLOW_CLOCK.format(seconds=ahead))


async def _discord(settings: Settings) -> AsyncIterator[Finding]:
    if token := settings.discord.token:
        from cogs.doctor import check_discord

        commands = await _our_commands(settings)
        async for finding in check_discord(token.get_secret_value(), commands):
            yield finding


async def _our_commands(settings: Settings) -> list[dict[str, Any]]:
    """Build the bot as `run` does, but on a scratch store and without logging in."""
    from cogs.client import DiscordAdapter
    from cogs.command_sync import our_commands

    with TemporaryDirectory() as folder, closing(ProcessWorkers()) as workers:
        scratch = settings.model_copy(update={"database": Path(folder) / "scratch.db"})
        async with open_house(scratch) as house, DiscordAdapter(house, workers) as adapter:
            await adapter.add_cogs()
            return our_commands(adapter)


async def _bluesky(settings: Settings) -> AsyncIterator[Finding]:
    if settings.bluesky.is_on:
        from bot.bluesky.doctor import check_bluesky

        async for finding in check_bluesky(settings.bluesky):
            yield finding
