"""How long each step of a match may take."""

from bot.config import ClockSettings
from bot.model.deadlines import DeadlineKind
from bot.model.match import Match, Phase
from bot.model.ports import PlatformAdapter


def move_seconds(match: Match, clocks: ClockSettings) -> float:
    """Return how long an ordinary move may take in this match."""
    if match.is_solo:
        return clocks.solo_seconds
    return clocks.bracket_move_seconds if match.berth else clocks.forfeit_seconds


def allowances(match: Match, adapter: PlatformAdapter) -> dict[DeadlineKind, float]:
    clocks = adapter.clocks
    if not match.phase.is_live:
        return {}
    if seconds := match.game.own_allowance:
        return {DeadlineKind.EXPIRY: seconds}
    seconds = move_seconds(match, clocks)
    if match.is_solo:
        return {DeadlineKind.EXPIRY: seconds}
    if match.phase is Phase.CHALLENGE:
        return {DeadlineKind.EXPIRY: clocks.challenge_seconds}
    if match.berth and match.phase is Phase.READY:
        seconds = match.berth.ready_seconds
        if not adapter.edits_boards:
            return {DeadlineKind.EXPIRY: seconds}
    nudge = clocks.nudge_seconds * seconds / clocks.forfeit_seconds
    return {DeadlineKind.NUDGE: nudge, DeadlineKind.EXPIRY: seconds}
