import asyncio
import logging
import shlex
import signal
import stat
from collections.abc import AsyncIterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bot.app import open_house, require_credentials
from bot.atproto.fetch import FetchError
from bot.beacon import BeaconClient
from bot.cli.doctor_report import DoctorReport, StoppedError
from bot.cli.options import config_option, db_option
from bot.config import DEFAULT_FILE, Settings, load_settings
from bot.errors import UnusableError
from bot.games.beacon import PUBLIC_KEY, due_at
from bot.model.findings import Finding, Health
from bot.store import SQLITE_VERSION, copies_before_migrations, read_store
from bot.store.files import check_writable
from bot.store.integrity import check_sqlite
from bot.text import command_line as words
from bot.text.doctor import NAME_A_CHANNEL, NO_DISCORD
from bot.ticker import wall_clock
from bot.workers import ProcessWorkers

_SLOW_CLOCK_SECONDS = 10


@click.command("doctor")
@click.option(
    "--play",
    "channel",
    metavar="[CHANNEL]",
    is_flag=False,
    flag_value="",
    help="Also post and remove a test match in this Discord channel (its link, id or name), and "
    "a test record on Bluesky. Without Discord, give no channel.",
)
@config_option
@db_option
def command(channel: str | None, config_file: Path | None, database: Path | None) -> None:
    """Check settings, store, credentials and permissions, and print the Discord invite link.

    Without --play it changes nothing. Exits 2 if a setting, the store, a login or CHANNEL cannot
    be used, and 1 if something else needs mending, such as a permission.
    """
    settings = load_settings(config_file, database)
    if channel is not None and settings.discord.token and not channel.strip("# "):
        raise UnusableError(NAME_A_CHANNEL)
    # The findings say all that the parts would log.
    logging.getLogger("cogs").addHandler(logging.NullHandler())
    try:
        status = asyncio.run(_examine(settings, config_file or DEFAULT_FILE, channel))
    except KeyboardInterrupt:
        status = StoppedError(signal.SIGINT).status
    except StoppedError as stopped:
        status = stopped.status
    raise SystemExit(status)


async def _examine(settings: Settings, file: Path, channel: str | None) -> int:
    report = DoctorReport()
    report.show(Finding(Health.FINE, words.SETTINGS_FINE))
    if _exposes_a_secret(file, settings):
        report.show(Finding(Health.WARNING, words.OPEN_SECRETS.format(file=shlex.quote(str(file)))))
    for check in (_store, _credentials, _features, _beacon):
        await report.show_all(check(settings))
    await report.show_all(_discord(settings, channel, report))
    await report.show_all(_bluesky(settings, channel is not None, report))
    return report.status


def _exposes_a_secret(file: Path, settings: Settings) -> bool:
    file = file.expanduser()
    if not (file.is_file() and file.stat().st_mode & stat.S_IROTH):
        return False
    text = file.read_text(encoding="utf-8")
    secrets = settings.discord.token, settings.bluesky.app_password, settings.web.token_key
    return any(each and each.get_secret_value() in text for each in secrets)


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
    for copy in copies_before_migrations(path):
        yield Finding(Health.WARNING, words.COPY_BEFORE_UPGRADE.format(copy=copy))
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
    if (key := settings.web.token_key) and "openssl rand" in key.get_secret_value():
        yield Finding(Health.FAULT, words.KEY_IS_THE_COMMAND)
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


async def _discord(
    settings: Settings, channel: str | None, report: DoctorReport
) -> AsyncIterator[Finding]:
    if (token := settings.discord.token) is None:
        if channel:
            yield Finding(Health.WARNING, NO_DISCORD.format(channel=channel))
        return
    from cogs.channel_lookup import HiddenChannelError, read_channel
    from cogs.client import DiscordAdapter
    from cogs.command_sync import our_commands
    from cogs.doctor import check_discord
    from cogs.trial import open_trial

    with TemporaryDirectory() as folder, closing(ProcessWorkers()) as workers:
        scratch = settings.model_copy(update={"database": Path(folder) / "scratch.db"})
        # The bot is built as `run` builds it, but on a scratch store and without logging in.
        async with open_house(scratch) as house, DiscordAdapter(house, workers) as adapter:
            await adapter.add_cogs()
            async for finding in check_discord(token.get_secret_value(), our_commands(adapter)):
                yield finding
            if channel:
                try:
                    async with open_trial(house, workers, read_channel(channel)) as trial:
                        await report.run(trial)
                except HiddenChannelError as error:
                    yield Finding(Health.FAULT, str(error))


async def _bluesky(settings: Settings, plays: bool, report: DoctorReport) -> AsyncIterator[Finding]:
    if not settings.bluesky.is_on:
        return
    from bot.atproto.session import BaseSession
    from bot.bluesky.doctor import check_bluesky
    from bot.bluesky.trial import BlueskyTrial

    async def play(session: BaseSession) -> None:
        await report.run(BlueskyTrial(session, settings, wall_clock()))

    async for finding in check_bluesky(settings.bluesky, then=play if plays else None):
        yield finding
