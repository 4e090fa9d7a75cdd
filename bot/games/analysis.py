"""How much of a finished Daisy match was luck and how much was choice, by the exact solver.

Every chance assumes best play by both sides from there on. So a choice can only lower the
chooser's chance, and whatever else moves it is luck.
"""

from dataclasses import dataclass

from bot.games.daisy import DAISY_FACE, Daisy, Turn, TurnEnd
from bot.games.strategy import SOLVER, TIE
from bot.games.table import SEATS, ForfeitReason, Seat, other

EVEN = 0.5


@dataclass(frozen=True, slots=True)
class Decision:
    """A choice to roll or bank, with points in hand."""

    turn: int
    """Counted from 1 over both players' turns."""
    step: int
    """Where in `Analysis.chances` it was faced."""
    scores: tuple[int, int]
    """The chooser's banked points, then the opponent's."""
    in_hand: int
    banked: bool
    cost: float
    """The chance to win that it gave away."""

    @property
    def is_best(self) -> bool:
        return self.cost <= TIE


@dataclass(frozen=True, slots=True)
class PlayerAnalysis:
    """One seat's decisions."""

    decisions: tuple[Decision, ...]

    @property
    def best_count(self) -> int:
        return sum(decision.is_best for decision in self.decisions)

    @property
    def best_share(self) -> float | None:
        return self.best_count / len(self.decisions) if self.decisions else None

    @property
    def given_away(self) -> float:
        return sum((decision.cost for decision in self.decisions if not decision.is_best), 0.0)

    @property
    def costliest(self) -> Decision | None:
        mistakes = (decision for decision in self.decisions if not decision.is_best)
        return max(mistakes, key=lambda decision: decision.cost, default=None)


@dataclass(frozen=True, slots=True)
class Analysis:
    chances: tuple[float, ...]
    """Seat 1's: before the coin, after it, and after every roll and bank.

    A forfeit is neither luck nor a choice to roll or bank, so these end where play stopped.
    """
    plays: tuple[PlayerAnalysis, PlayerAnalysis]
    luck: float
    """What the coin and the dice added to seat 1's chance."""
    turns: int
    winner: Seat
    forfeit_reason: ForfeitReason | None

    def chances_of(self, seat: Seat) -> list[float]:
        return [_seen_from(seat, chance) for chance in self.chances]

    def shifts(self, seat: Seat) -> tuple[int, int]:
        """Return what luck and both sides' choices added to a seat's chance, in whole percent.

        They are rounded so as to lead exactly from 50 to the last chance as it is shown.
        """
        choices = self.plays[other(seat) - 1].given_away - self.plays[seat - 1].given_away
        by_choice = round(100 * choices)
        return round(100 * self.chances_of(seat)[-1]) - 50 - by_choice, by_choice


def analyse(game: Daisy) -> Analysis:
    """Raises `ValueError` if the match is not over, or its target is beyond the solver."""
    if game.winner is None:
        raise ValueError("the match is not over")
    SOLVER.solve(game.target)
    replay = _Replay(game.target)
    if game.first:
        replay.land(game.first, SOLVER.chances(game.target, game.target, 0).roll, EVEN)
    for number, turn in enumerate(game.turns, 1):
        replay.play(number, turn)
    first, second = (PlayerAnalysis(tuple(replay.decisions[seat])) for seat in SEATS)
    return Analysis(
        tuple(replay.chances),
        (first, second),
        replay.luck,
        len(game.turns),
        game.winner,
        game.forfeit_reason,
    )


class _Replay:
    def __init__(self, target: int) -> None:
        self._target = target
        self._scores = dict.fromkeys(SEATS, 0)
        self.chances = [EVEN]
        self.luck = 0.0
        self.decisions: dict[Seat, list[Decision]] = {seat: [] for seat in SEATS}

    def land(self, seat: Seat, chance: float, expected: float) -> None:
        """Follow a coin or a die, given the seat's chance after it and before."""
        self.chances.append(_seen_from(seat, chance))
        self.luck += _seen_from(seat, chance) - _seen_from(seat, expected)

    def play(self, number: int, turn: Turn) -> None:
        seat, in_hand = turn.seat, 0
        scores = self._scores[seat], self._scores[other(seat)]
        my_need, their_need = (self._target - score for score in scores)
        options = SOLVER.chances(my_need, their_need, in_hand)

        def decide(chosen: float, *, banked: bool) -> None:
            step, cost = len(self.chances) - 1, options.best - chosen
            self.decisions[seat].append(Decision(number, step, scores, in_hand, banked, cost))

        for face in turn.rolls:
            if in_hand:
                decide(options.roll, banked=False)
            expected = options.roll
            in_hand += face
            if face == DAISY_FACE:
                self.land(seat, 1 - SOLVER.chances(their_need, my_need, 0).roll, expected)
            elif in_hand >= my_need:
                self.land(seat, 1.0, expected)
            else:
                options = SOLVER.chances(my_need, their_need, in_hand)
                self.land(seat, options.best, expected)
        if turn.end is TurnEnd.BANK:
            assert options.bank is not None
            decide(options.bank, banked=True)
            self.chances.append(_seen_from(seat, options.bank))
            self._scores[seat] += in_hand


def _seen_from(seat: Seat, chance: float) -> float:
    """Turn seat 1's chance into this seat's, or back."""
    return chance if seat == 1 else 1 - chance
