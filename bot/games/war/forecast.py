"""What a rule set does to the game, from the same deals every time."""

from dataclasses import dataclass
from functools import cache
from statistics import median_low

from bot.games.war.cards import deal
from bot.games.war.play import play
from bot.games.war.rules import Rules

DEALS = 500


@dataclass(frozen=True, slots=True)
class Forecast:
    typical_rounds: int
    """The median of the deals that end by themselves."""
    endless_share: float


@cache
def forecast(rules: Rules) -> Forecast:
    """This takes a good part of a second: run it in a worker."""
    stories = (play(rules, deal(rules, "forecast", str(number))) for number in range(DEALS))
    lengths = [each.round for each in stories if each.ending and not each.ending.is_endless]
    return Forecast(median_low(lengths), 1 - len(lengths) / DEALS)
