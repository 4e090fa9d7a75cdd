"""How long each step of a match may take."""

from bot.model.deadlines import Alarm
from bot.model.match import Match, Phase
from bot.model.ports import Venue


def allowances(match: Match, venue: Venue) -> dict[Alarm, float]:
    clocks = venue.clocks
    if not match.phase.is_live:
        return {}
    if seconds := match.game.own_allowance:
        return {Alarm.EXPIRY: seconds}
    if match.is_solo:
        return {Alarm.EXPIRY: clocks.solo_seconds}
    if match.phase is Phase.CHALLENGE:
        return {Alarm.EXPIRY: clocks.challenge_seconds}
    seconds = clocks.bracket_move_seconds if match.berth else clocks.forfeit_seconds
    if match.berth and match.phase is Phase.READY:
        seconds = match.berth.ready_seconds
        if not venue.edits_boards:
            return {Alarm.EXPIRY: seconds}
    nudge = clocks.nudge_seconds * seconds / clocks.forfeit_seconds
    return {Alarm.NUDGE: nudge, Alarm.EXPIRY: seconds}
