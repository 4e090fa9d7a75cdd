"""Who plays whom in a tournament. Entrants are seeds from 1, which is the best."""

from bot.games.brackets.bracket import Bracket, TooLateError
from bot.games.brackets.fixture import (
    MOST_ROUNDS,
    Fixture,
    Format,
    How,
    Side,
    most_fixtures,
    most_players,
    swiss_rounds,
)
from bot.games.brackets.progress import Pairing
from bot.games.brackets.standings import TableRow

__all__ = [
    "MOST_ROUNDS",
    "Bracket",
    "Fixture",
    "Format",
    "How",
    "Pairing",
    "Side",
    "TableRow",
    "TooLateError",
    "most_fixtures",
    "most_players",
    "swiss_rounds",
]
