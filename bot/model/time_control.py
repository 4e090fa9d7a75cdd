"""An event's clock: a limit for each move, and perhaps a bank of time for the whole game."""

from dataclasses import dataclass

from bot.config import ClockSettings
from bot.games.registry import GAMES
from bot.games.table import Terms

SHORTEST_MOVE, SHORTEST_POSTED_MOVE, LONGEST_MOVE = 10, 60, 86_400
SHORTEST_BANK, LONGEST_BANK, LONGEST_INCREMENT = 30, 3 * 3600, 60

_SECONDS_A_PRESS = 4
# People who answer in posts come and go, so their pace follows the clock.
_SHARE_OF_A_POSTED_MOVE = 0.1


@dataclass(frozen=True, slots=True)
class TimeControl:
    move_seconds: float
    bank_seconds: float = 0
    """Each player's, for one game. 0 is no bank."""
    increment_seconds: float = 0
    """What each press adds to the bank."""
    is_chosen: bool = False
    """By the organiser. Otherwise each event of a series takes the settings anew."""


def default_clock(settings: ClockSettings) -> TimeControl:
    return TimeControl(settings.bracket_move_seconds, *settings.bank)


def typical_game_seconds(terms: Terms, clock: TimeControl | None, *, is_posted: bool) -> float:
    """Estimate one game, without its wait for Ready. `is_posted` is for moves made in posts."""
    moves = GAMES[terms.game].offer(terms, against_bot=False).typical_moves
    if is_posted:
        limit = clock.move_seconds if clock else 0
        return moves * max(SHORTEST_POSTED_MOVE / 2, limit * _SHARE_OF_A_POSTED_MOVE)
    seconds: float = moves * _SECONDS_A_PRESS
    if clock and clock.bank_seconds:
        seconds = min(seconds, 2 * clock.bank_seconds + moves * clock.increment_seconds)
    return seconds
