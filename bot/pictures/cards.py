"""Result cards. Everything here pickles, because cards are drawn in a process pool."""

from collections.abc import Callable
from typing import Any

from bot.games.registry import Game
from bot.pictures import daisy_card, sevenup_card
from bot.pictures.frame import Picture, Players

_CARDS: dict[str, Callable[[Any, Players, str], Picture]] = {
    "daisy": daisy_card.draw,
    "sevenup": sevenup_card.draw,
}


def draw_card(game: Game, players: Players, match_id: str) -> Picture:
    if not game.is_over:
        raise ValueError("only a finished match has a result card")
    return _CARDS[game.name](game, players, match_id)
