"""Daisy in words: the match as it is played, and its card."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import assert_never

from bot.games.daisy import DAISY_FACE, OFFERED_TARGETS, Daisy, Turn, TurnEnd
from bot.games.strategy import Level
from bot.games.table import SEATS, Seat, other
from bot.text.phrases import addressed, count, forfeited, subject

_MOST_DICE_TOLD = 12
MOST_DICE_ON_CARD = OFFERED_TARGETS[-1] // 2
"""The longest turn that an offered target allows: all twos."""
WINS, WINS_BY_FORFEIT = "{name} wins", "{name} wins by forfeit"
BUST_KEY = "points lost to a 1"
# Banking at 20 is the classic rule of thumb, and close to the best play.
_SUGGESTED_POINTS = 20
_OPPONENTS = {
    Level.EASY: "the easy bot",
    Level.STEADY: "the steady bot",
    Level.PERFECT: "the bot at its best",
}
_PROMISES = {
    Level.EASY: "I'll go easy.",
    Level.STEADY: "I'll play it steady.",
    Level.PERFECT: "I'll play my best.",
}


def points_held(turn: Turn) -> int:
    """Return what the turn had in hand at its end, or just before its 1."""
    return sum(face for face in turn.rolls if face != DAISY_FACE)


def tell_dice(rolls: Sequence[int]) -> str:
    faces = ["🌼" if face == DAISY_FACE else str(face) for face in rolls]
    if len(faces) > _MOST_DICE_TOLD:
        return f"{len(faces)} dice, ending {' '.join(faces[-3:])}"
    return " ".join(faces)


def tell_end(turn: Turn) -> str:
    points = points_held(turn)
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
        against = f" against {_OPPONENTS[self.game.level]}" if self.game.level else ""
        return f"Daisy to {self.game.target}{against}"

    def rules(self) -> tuple[str, str]:
        return (
            "Your rolls add up until you bank them, which keeps the points and ends your turn.",
            f"Roll a 1 🌼 first and you lose them. First to {self.game.target} wins.",
        )

    def manual(self) -> list[str]:
        return [
            f"Daisy is a race to {self.game.target} with one die. Each turn your rolls add up. "
            "“bank” keeps those points and ends the turn, but roll a 1 🌼 first and you lose them.",
            "“roll” rolls once. A number, like 20, rolls until you have that many, then banks.",
        ]

    def teaser(self) -> str:
        promise = f" {_PROMISES[self.game.level]}" if self.game.level else ""
        return f"Daisy: first to {self.game.target} wins.{promise}"

    def ask(self, *, is_explained: bool) -> str:
        game = self.game
        if game.rolls:
            points = count(game.in_hand, "point")
            return f"Reply “bank” to keep your {points}, or “roll” to risk them for more."
        if self._suggested_points() <= DAISY_FACE + 1:
            return "Reply “roll”: anything but a 1 🌼 wins."
        number = f"Reply with a number, like {self._suggested_points()}"
        if is_explained:
            return (
                f"{number}. I'll roll for you until the rolls add up to it, then bank (keep) them. "
                "A 1 🌼 first loses them."
            )
        return f"{number}, to roll up to it and bank. Or “roll” for one die."

    def story(self, since: int, *, is_brief: bool = False) -> list[str]:
        return [
            f"{subject(self.names[turn.seat - 1])}: "
            + ("" if is_brief else f"{tell_dice(turn.rolls)} → ")
            + tell_end(turn)
            for turn in self.game.turns[since:]
        ]

    def standing(self) -> str:
        game, (first, second) = self.game, map(subject, self.names)
        scores = f"{first} {game.scores[0]} · {second} {game.scores[1]} (first to {game.target})"
        if not game.rolls:
            return scores
        return f"This turn: {tell_dice(game.rolls)} → {game.in_hand} in hand\n{scores}"

    def choices(self) -> list[str]:
        if self.game.rolls:
            return ["roll", "bank"]
        return ["roll", f"roll to {self._suggested_points()}"]

    def result(self) -> str:
        game = self.game
        winner, loser, won, lost = _sides(game, self.names)
        if game.forfeit_reason:
            why = f"{loser} {forfeited(game.forfeit_reason)} ({won}–{lost})"
            return addressed(winner, f"{winner} wins: {why}.", f"You win: {why}.")
        score = f"{won}–{lost}"
        return addressed(winner, f"{winner} beats {loser} {score}.", f"You beat {loser} {score}.")

    def _suggested_points(self) -> int:
        return min(_SUGGESTED_POINTS, self.game.need(self.game.awaited or 1))


def _sides(game: Daisy, names: Sequence[str]) -> tuple[str, str, int, int]:
    """Return the winner, the loser and their scores."""
    assert game.winner is not None
    winner, loser = game.winner - 1, other(game.winner) - 1
    return names[winner], names[loser], game.scores[winner], game.scores[loser]


def card_title(game: Daisy) -> str:
    return f"Daisy, first to {game.target}"


def seat_note(game: Daisy, seat: Seat) -> str:
    if seat == game.winner:
        return "winner"
    return forfeited(game.forfeit_reason, is_brief=True) if game.forfeit_reason else ""


def turn_title(turn: Turn) -> str:
    title = "The winning turn" if turn.end is TurnEnd.WIN else "The last turn"
    if len(turn.rolls) > MOST_DICE_ON_CARD:
        return f"{title}, final {MOST_DICE_ON_CARD} of {len(turn.rolls)} rolls"
    return title


def turn_outcome(turn: Turn) -> str:
    points = count(points_held(turn), "point")
    match turn.end:
        case TurnEnd.WIN:
            return f"{points} in {count(len(turn.rolls), 'roll')}"
        case TurnEnd.BANK:
            return f"{points} banked"
        case TurnEnd.BUST:
            return f"{points} lost to a 1" if points_held(turn) else "a 1 at once"
        case TurnEnd.FORFEIT:
            return f"{points} left in hand"
        case _:
            assert_never(turn.end)


def alt_text(game: Daisy, names: Sequence[str]) -> str:
    winner, loser, won, lost = _sides(game, names)
    story = [f"{card_title(game)}."]
    if game.forfeit_reason:
        forfeit = forfeited(game.forfeit_reason, is_brief=True)
        story.append(f"{loser} {forfeit}, so {winner} wins, with the score {won} to {lost}.")
    else:
        story.append(f"{winner} beats {loser} {won} to {lost}.")
    if not game.turns:
        return " ".join([*story, "No die was rolled."])

    story.append(f"A chart follows the race over {count(len(game.turns), 'turn')}.")
    story += [_tell_seat(game, seat, names[seat - 1]) for seat in SEATS]
    last = game.turns[-1]
    dice = " ".join(map(str, last.rolls[-MOST_DICE_ON_CARD:]))
    story.append(f"{turn_title(last)}: {names[last.seat - 1]} rolled {dice}, {turn_outcome(last)}.")
    return " ".join(story)


def _tell_seat(game: Daisy, seat: Seat, name: str) -> str:
    turns = [turn for turn in game.turns if turn.seat == seat]
    if not turns:
        return f"{name} never rolled."
    busts = [turn for turn in turns if turn.end is TurnEnd.BUST]
    if not busts:
        return f"{name} never rolled a 1."
    lost = count(sum(map(points_held, busts)), "point")
    return f"{name} rolled a 1 in {len(busts)} of {count(len(turns), 'turn')}, losing {lost}."
