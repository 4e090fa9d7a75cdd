from typing import Any

from bot.games.daisy import Daisy
from bot.records.daisy.shape import COLLECTION
from bot.records.parts import Parts, present


def write(game: Daisy, parts: Parts) -> dict[str, Any]:
    return parts.opening(COLLECTION, glaze_field="glaze") | present(
        target=game.target,
        firstPlayer=game.first,
        **parts.chains,
        turns=[
            {"player": turn.seat, "rolls": list(turn.rolls), "end": turn.end.value}
            for turn in game.turns
        ],
        winner=game.winner,
        ending="forfeit" if game.forfeit_reason else "won",
        forfeitReason=game.forfeit_reason.value if game.forfeit_reason else None,
        daisychain=parts.proof | present(level=game.level.value if game.level else None),
    )
