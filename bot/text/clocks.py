"""An event's clock, and a match's banks, in words."""

from bot.model.match import Match
from bot.model.time_control import TimeControl
from bot.text.phrases import Namer, count

PAUSED = "⏸️ The event is paused, and so are the clocks. You can still play."
PAUSED_READY = "⏸️ The event is paused. Press Ready when you like: no clock is running."

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))


def exactly(seconds: float) -> str:
    parts, left = [], int(seconds)
    for unit, length in _UNITS:
        number, left = divmod(left, length)
        parts += [count(number, unit)] if number else []
    return " ".join(parts) or count(0, "second")


def tell_clock(clock: TimeControl | None) -> list[str]:
    """Return one line, or none for an event that was planned without a clock of its own."""
    if clock is None:
        return []
    move = exactly(clock.move_seconds)
    if not clock.bank_seconds:
        return [f"Clock: {move} a move."]
    words = f"Clock: {exactly(clock.bank_seconds)} each for a game"
    if clock.increment_seconds:
        words += f", plus {exactly(clock.increment_seconds)} a press"
    # Otherwise the bank is what runs out first.
    if clock.move_seconds <= clock.bank_seconds:
        words += f". One move may take up to {move}"
    return [f"{words}."]


def tell_banks(match: Match, name: Namer) -> list[str]:
    """Return one line with what each player had as this move began, or none with no bank."""
    if (banks := match.banks) is None or not (match.berth and match.berth.clock):
        return []
    each = (
        f"{name(player.person)} {int(left) // 60}:{int(left) % 60:02}"
        for player, left in zip(match.players, banks, strict=True)
    )
    increment = match.berth.clock.increment_seconds
    return [f"⏱️ {' · '.join(each)}" + (f" (+{increment:g} s a press)" if increment else "")]
