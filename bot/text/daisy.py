"""Daisy in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.daisy import DAISY_FACE, Daisy, Turn, TurnEnd
from bot.games.table import ForfeitReason, other
from bot.text.phrases import does

_MOST_DICE_TOLD = 12
_FORFEITS = {
    ForfeitReason.AWAY: "resigned",
    ForfeitReason.TURN_TIMEOUT: "ran out of time",
    ForfeitReason.NO_REVEAL: "did not reveal a link",
}


def tell_dice(rolls: Sequence[int]) -> str:
    faces = ["🌼" if face == DAISY_FACE else str(face) for face in rolls]
    if len(faces) > _MOST_DICE_TOLD:
        return f"{len(faces)} dice, ending {' '.join(faces[-3:])}"
    return " ".join(faces)


def tell_end(turn: Turn) -> str:
    points = sum(face for face in turn.rolls if face != DAISY_FACE)
    return {
        TurnEnd.BANK: f"banked {points}",
        TurnEnd.BUST: f"bust, lost {points}" if points else "bust",
        TurnEnd.WIN: f"{points} for the win",
        TurnEnd.FORFEIT: f"{points} left in hand",
    }[turn.end]


@dataclass(frozen=True, slots=True)
class DaisyNarrator:
    game: Daisy
    names: Sequence[str]

    def title(self) -> str:
        level = f" ({self.game.level})" if self.game.level else ""
        return f"Daisy to {self.game.target}{level}"

    def rules(self) -> tuple[str, str]:
        return (
            "Roll as often as you dare, then bank.",
            f"A 1 🌼 loses the turn's points. First to {self.game.target} wins.",
        )

    def story(self, since: int, *, is_brief: bool = False) -> list[str]:
        return [
            f"{self.names[turn.seat - 1]}: "
            + ("" if is_brief else f"{tell_dice(turn.rolls)} → ")
            + tell_end(turn)
            for turn in self.game.turns[since:]
        ]

    def standing(self) -> str:
        game = self.game
        scores = f"{self.names[0]} {game.scores[0]} · {self.names[1]} {game.scores[1]}"
        scores += f" (to {game.target})"
        if not game.rolls:
            return scores
        return f"This turn: {tell_dice(game.rolls)} → {game.in_hand} in hand\n{scores}"

    def choices(self) -> list[str]:
        return ["roll", "bank"] if self.game.rolls else ["roll", "roll to 20", "roll out"]

    def result(self) -> str:
        game = self.game
        assert game.winner is not None
        winner, loser = game.winner - 1, other(game.winner) - 1
        score = f"{game.scores[winner]}–{game.scores[loser]}"
        if game.forfeit_reason:
            how = _FORFEITS[game.forfeit_reason]
            return f"{does(self.names[winner], 'win')}: {self.names[loser]} {how} ({score})."
        return f"{does(self.names[winner], 'beat')} {self.names[loser]} {score}."
