"""Which handler takes which command."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.house import challenges, moves, players
from bot.house.sitting import Sitting
from bot.model import commands
from bot.model.outcomes import Help, Outcome
from bot.model.people import Origin


async def _help(sitting: Sitting, origin: Origin, command: commands.AskHelp) -> Help:
    return Help()


HANDLERS: dict[type[commands.Command], Callable[[Sitting, Origin, Any], Awaitable[Outcome]]] = {
    commands.Challenge: challenges.challenge,
    commands.Accept: challenges.accept,
    commands.Decline: challenges.decline,
    commands.Rematch: challenges.rematch,
    commands.Play: moves.play,
    commands.Again: moves.again,
    commands.Stop: moves.stop,
    commands.ShowStatus: moves.show_status,
    commands.Unclear: moves.hint,
    commands.ChooseGlaze: players.choose_glaze,
    commands.AskHelp: _help,
}
