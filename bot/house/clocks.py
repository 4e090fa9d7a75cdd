"""How long each step of a match may take."""

from bot.config import ClockSettings
from bot.model.deadlines import Alarm
from bot.model.match import Match, Phase


def allowances(match: Match, clocks: ClockSettings) -> dict[Alarm, float]:
    if not match.phase.is_live:
        return {}
    if seconds := match.game.own_allowance:
        return {Alarm.EXPIRY: seconds}
    if match.is_solo:
        return {Alarm.EXPIRY: clocks.solo_seconds}
    if match.phase is Phase.CHALLENGE:
        return {Alarm.EXPIRY: clocks.challenge_seconds}
    if match.berth and match.phase is Phase.READY:
        return {Alarm.EXPIRY: match.berth.ready_seconds}
    nudge, forfeit = move_clock(match, clocks)
    return {Alarm.NUDGE: nudge, Alarm.EXPIRY: forfeit}


def move_clock(match: Match, clocks: ClockSettings) -> tuple[float, float]:
    """Return the seconds until the nudge and until the forfeit."""
    forfeit = clocks.bracket_move_seconds if match.berth else clocks.forfeit_seconds
    return clocks.nudge_seconds * forfeit / clocks.forfeit_seconds, forfeit
