"""What every cog is given."""

from collections.abc import Awaitable, Callable, Iterable
from typing import TYPE_CHECKING, TypeAlias, TypeVar

import discord
from discord.app_commands import Choice, Command, Range, describe
from discord.ext import commands

from bot.games.daisy import OFFERED_TARGETS
from bot.text.discord.commands import DESCRIPTIONS, OPTIONS
from cogs.responder import Responder
from cogs.views.panel import Press

PressHandler: TypeAlias = Callable[[discord.Interaction, Press], Awaitable[None]]
_Value = TypeVar("_Value", bound=str)

if TYPE_CHECKING:  # mypy takes only literals in a type.
    Target: TypeAlias = int
else:
    Target = Range[int, OFFERED_TARGETS[0], OFFERED_TARGETS[-1]]


def choices(values: Iterable[_Value], label: Callable[[_Value], str] = str) -> list[Choice[str]]:
    return [Choice(name=label(each), value=str(each)) for each in values]


class BaseCog(commands.Cog):
    """Slash commands, which take their descriptions from `bot.text`, and their buttons."""

    def __init__(self, responder: Responder) -> None:
        self.responder, self.house, self.workers = responder, responder.house, responder.workers
        for command in self.walk_app_commands():
            command.description = DESCRIPTIONS[command.qualified_name]
            if isinstance(command, Command):
                options = OPTIONS.get((command.parent or command).name, {})
                options = options | OPTIONS.get(command.qualified_name, {})
                taken = options.keys() & {each.name for each in command.parameters}
                describe(**{name: options[name] for name in taken})(command)

    def presses(self) -> dict[str, PressHandler]:
        """Map the actions of this cog's buttons and modals to their handlers."""
        return {}
