from dataclasses import asdict
from typing import Any

from bot.games.sevenup import SevenUp
from bot.games.table import SEATS
from bot.records.parts import Parts
from bot.records.sevenup.shape import COLLECTION


def write(game: SevenUp, parts: Parts) -> dict[str, Any]:
    return {
        **parts.opening(COLLECTION, glaze_field="diceStyle"),
        "firstPlayer": game.first,
        "rounds": [
            {"player": each.seat, "rolls": [list(roll) for roll in each.rolls]}
            for each in game.rounds
        ],
        "handoffs": [handoff.value for handoff in game.handoffs],
        "summary": [asdict(game.summary(seat)) for seat in SEATS],
        "daisychain": parts.proof | parts.chains,
    }
