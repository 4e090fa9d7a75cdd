"""The game that a record holds, with its card and its analysis. All of it pickles."""

from typing import Any

from bot.games.analysis import Analysis, analyse
from bot.games.daisy import Daisy
from bot.games.sevenup import Round, SevenUp
from bot.games.strategy import MAX_SOLVED_TARGET
from bot.games.war.cards import deal
from bot.pictures.byline import with_handle
from bot.pictures.cards import draw_card
from bot.pictures.frame import CardPlayer, Picture
from bot.pictures.war_card import draw_war
from bot.records.daisy import shape as daisy_shape
from bot.records.daisy.check import rules_problem
from bot.records.lexicon import MisfitError
from bot.records.sevenup import shape as sevenup_shape
from bot.records.war import shape as war_shape
from bot.records.war.read import ImpossibleError, read_state
from bot.records.war.state import WarGame
from bot.text.match_page import glaze_of, names_of
from bot.text.war import UNNAMED


def game_of(record: dict[str, Any]) -> Daisy | SevenUp | WarGame | None:
    """Return None for a record that does not play out. This checks no dice."""
    try:
        match record.get("$type"):
            case daisy_shape.COLLECTION:
                parsed = daisy_shape.parse(record)
                game = Daisy(parsed["target"])
                return None if rules_problem(parsed, game) else game
            case sevenup_shape.COLLECTION:
                rounds = sevenup_shape.parse(record)["rounds"]
                return SevenUp(
                    rounds=[
                        Round(each["player"], [(one, two) for one, two in each["rolls"]])
                        for each in rounds
                    ]
                )
            case war_shape.COLLECTION:
                return _last_war(record)
    except (MisfitError, ImpossibleError):
        pass
    return None


def _last_war(record: dict[str, Any]) -> WarGame | None:
    result = read_state(war_shape.parse(record), "").last_result
    if result is None or (proof := result.proof) is None:
        return None
    decks = deal(result.rules, proof.secret, proof.salt.value)
    return WarGame(proof.match_id, result.rules, result.at, decks=decks, round=result.rounds)


def card_of(record: dict[str, Any], bot_handle: str | None = None) -> Picture:
    """Slow. Raises `ValueError` for a record that holds no finished game."""
    if (game := game_of(record)) is None:
        raise ValueError("only a finished game has a card")
    if isinstance(game, WarGame):
        card = draw_war(game, UNNAMED)
    else:
        players = record["players"]
        first, second = map(CardPlayer, names_of(players), map(glaze_of, players))
        card = draw_card(game, (first, second), record["matchId"])
    return with_handle(card, bot_handle) if bot_handle else card


def analysis_of(record: dict[str, Any]) -> Analysis | None:
    """Slow. Only Daisy has one."""
    game = game_of(record)
    return analyse(game) if isinstance(game, Daisy) and game.target <= MAX_SOLVED_TARGET else None
