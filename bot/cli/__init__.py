"""The command line. Each command is a module of its own, loaded only when it is used."""

from importlib import import_module
from keyword import iskeyword
from typing import Any

import click

from bot.errors import UnusableError
from bot.text import command_line as words

_COMMANDS = {
    "play": "Sit at a table in the terminal. It needs no account.",
    "run": "Run the bot on every platform that has credentials.",
    "doctor": "Check settings, store, credentials and permissions.",
    "profile": "Set the Bluesky account's avatar, bio and pinned post.",
    "verify": "Check match records, ours or the web games'.",
    "web": "Serve a store's pages on this computer, read-only.",
    "export": "Print finished matches as JSON Lines.",
    "import": "Take over a WAR state from the web game.",
    "backup": "Copy the store, even while the bot runs.",
    "daily": "Work out a day's dice in the daily game, and an entry's score.",
    "odds": "Show the best Daisy move and the chance to win.",
    "seat": "Play Daisy on Bluesky as yourself, holding your own chain.",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = f"{cmd_name}_" if iskeyword(cmd_name) else cmd_name
        command: click.Command = import_module(f"bot.cli.{module}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except UnusableError as error:
            # A path may hold a line break.
            click.echo(words.ERROR.format(cause=" ".join(str(error).splitlines())), err=True)
            ctx.exit(2)


@click.group("daisychain", cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="daisychain-bot")
def main() -> None:
    """A fair games table for Discord and Bluesky.

    Exit status: 0 fine, 1 a check failed, 2 unusable input or settings.
    """
