import asyncio
from pathlib import Path

import click

from bot.atproto.session import BaseSession, XrpcError
from bot.bluesky.profile import FIELDS, ProfileEditor, State
from bot.cli.options import config_option
from bot.config import Settings, load_settings
from bot.errors import UnusableError
from bot.model.outbox import RetryLaterError
from bot.text.bluesky import profile as words
from bot.ticker import wall_clock


@click.command("profile")
@click.option(
    "--replace",
    "replaced",
    multiple=True,
    type=click.Choice([*FIELDS, "all"], case_sensitive=False),
    help="Replace this part even if it is your own. Repeat it for several.",
)
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@config_option
def command(replaced: tuple[str, ...], dry_run: bool, config_file: Path | None) -> None:
    """Give the Bluesky account a name, an avatar, a bio and a pinned post on how to play.

    Whatever you have set yourself is kept. It is safe to repeat, even while the bot runs. Run it
    again after turning the daily game on or off.
    """
    settings = load_settings(config_file, None)
    if not settings.bluesky.is_on:
        raise UnusableError(words.NO_ACCOUNT)
    asyncio.run(_fill(settings, tuple(FIELDS) if "all" in replaced else replaced, dry_run))


async def _fill(settings: Settings, replaced: tuple[str, ...], is_dry_run: bool) -> None:
    # A login of its own: refreshing the stored session would end it for the running bot.
    session = BaseSession(settings.bluesky, wall_clock, None)
    try:
        await session.open()
        editor = ProfileEditor(session, settings.has_daily_game, replaced)
        states = await (editor.preview() if is_dry_run else editor.apply(wall_clock()))
    except (RetryLaterError, XrpcError) as error:
        raise UnusableError(words.CUT_SHORT.format(cause=error)) from None
    finally:
        await session.close()
    told = {
        State.DUE: words.WOULD_SET if is_dry_run else words.SET,
        State.CURRENT: words.CURRENT,
        State.OPERATORS: words.KEPT,
    }
    for part, state in states.items():
        click.echo(told[state].format(part=words.PARTS[part], option=part))
    click.echo(words.WHERE.format(did=session.did))
