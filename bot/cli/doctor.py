import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

import click

from bot.app import NO_CREDENTIALS
from bot.cli.options import config_option, db_option
from bot.config import Settings, load_settings
from bot.errors import UnusableError
from bot.model.findings import Finding, Health
from bot.store import open_store

_COLOURS = {Health.FINE: "green", Health.WARNING: "yellow", Health.FAULT: "red"}


@click.command("doctor")
@config_option
@db_option
def command(config_file: Path | None, database: Path | None) -> None:
    """Check settings, store, credentials and permissions, and print the Discord invite link.

    Exits 2 if the bot could not start, and 1 if it would start but lacks a permission.
    """
    raise SystemExit(asyncio.run(_examine(load_settings(config_file, database))))


async def _examine(settings: Settings) -> int:
    status = 0
    _show(Finding(Health.FINE, "Settings: every key is known and valid"))
    for check in (_store, _credentials, _refs, _web, _discord, _bluesky):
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
    async with open_store(settings.database) as store:
        waiting, _ = await store.read.outbox.backlog()
    yield Finding(Health.FINE, f"Store: {settings.database} ({waiting} notices waiting)")


async def _credentials(settings: Settings) -> AsyncIterator[Finding]:
    if settings.discord.token is None and not settings.bluesky.is_on:
        raise UnusableError(NO_CREDENTIALS)
    if settings.discord.token is None:
        yield Finding(Health.WARNING, "Discord is off: discord.token is not set")
    if not settings.bluesky.is_on:
        yield Finding(Health.WARNING, "Bluesky is off: bluesky.app_password is not set")


async def _refs(settings: Settings) -> AsyncIterator[Finding]:
    if not settings.war.refs:
        task = "approve a proposal" if settings.war.admin == "refs" else "read a wish"
        yield Finding(Health.WARNING, f"war.refs is empty, so nobody can {task} for WAR")


async def _web(settings: Settings) -> AsyncIterator[Finding]:
    if url := settings.web.public_url:
        yield Finding(Health.FINE, f"Players sign in at {url}, served on port {settings.web.port}")


async def _discord(settings: Settings) -> AsyncIterator[Finding]:
    if token := settings.discord.token:
        from cogs.checkup import check_discord

        async for finding in check_discord(token.get_secret_value()):
            yield finding


async def _bluesky(settings: Settings) -> AsyncIterator[Finding]:
    if settings.bluesky.is_on:
        from bot.bluesky.checkup import check_bluesky

        async for finding in check_bluesky(settings.bluesky):
            yield finding
