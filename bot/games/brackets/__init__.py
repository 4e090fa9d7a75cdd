"""Who plays whom in a tournament. Entrants are seeds from 1, which is the best."""

from bot.games.brackets.bracket import Bracket
from bot.games.brackets.fixture import Fixture, Format, How, Side, most_fixtures, most_players

__all__ = ["Bracket", "Fixture", "Format", "How", "Side", "most_fixtures", "most_players"]
