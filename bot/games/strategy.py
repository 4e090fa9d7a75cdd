"""Daisy solved exactly, and the bot's three levels."""

from dataclasses import dataclass
from enum import StrEnum

MAX_SOLVED_TARGET = 100
TIE = 1e-9
"""Two choices this close in chance are both best."""
_CONVERGED = 1e-14


class Level(StrEnum):
    EASY = "easy"
    STEADY = "steady"
    PERFECT = "perfect"


_BANKS_AT = {Level.EASY: 10, Level.STEADY: 20}


@dataclass(frozen=True, slots=True)
class Chances:
    """The mover's chance to win after each choice, with best play from there on."""

    roll: float
    bank: float | None
    """None with nothing in hand."""

    @property
    def should_bank(self) -> bool:
        return self.bank is not None and self.bank > self.roll

    @property
    def best(self) -> float:
        return max(self.roll, self.bank or 0.0)


class Solver:
    """A table of win chances by the points each side still needs, solved as far as it is asked."""

    def __init__(self) -> None:
        # _starts[mine][theirs] is the mover's chance at the start of a turn.
        size = MAX_SOLVED_TARGET + 1
        self._starts = [[0.5] * size for _ in range(size)]
        self._solved = 0

    def solve(self, target: int = MAX_SOLVED_TARGET) -> None:
        if target > MAX_SOLVED_TARGET:
            raise ValueError(f"Daisy is solved for targets up to {MAX_SOLVED_TARGET}")
        # Banking only ever lowers a need, so this order meets solved entries alone.
        for larger in range(self._solved + 1, target + 1):
            for smaller in range(1, larger + 1):
                self._solve_pair(larger, smaller)
            self._solved = larger

    def chances(self, my_need: int, their_need: int, in_hand: int) -> Chances:
        """Needs count banked points only, and `in_hand` is less than `my_need`."""
        self.solve(max(my_need, their_need))
        theirs = self._starts[their_need]
        roll, _ = self._roll(my_need, their_need, theirs[my_need], in_hand)
        return Chances(roll, 1 - theirs[my_need - in_hand] if in_hand else None)

    def _solve_pair(self, first: int, second: int) -> None:
        """Solve two positions that lead to each other by a bust.

        Each chance is piecewise linear in the other, so Newton's method lands on the exact
        answer as soon as it finds the right pieces.
        """
        guess = self._starts[second][first - 1]
        while True:
            mine, my_slope = self._roll(first, second, guess, 0)
            theirs, their_slope = self._roll(second, first, mine, 0)
            if abs(theirs - guess) < _CONVERGED:
                break
            guess += (theirs - guess) / (1 - my_slope * their_slope)
        self._starts[first][second] = mine
        self._starts[second][first] = theirs

    def _roll(
        self, my_need: int, their_need: int, after_bust: float, in_hand: int
    ) -> tuple[float, float]:
        """Return the chance to win by rolling, and the chance that the turn then ends in a 1."""
        theirs = self._starts[their_need]
        # The chances with 1 to 6 more in hand, working down from the totals that win.
        win1 = win2 = win3 = win4 = win5 = win6 = 1.0
        bust1 = bust2 = bust3 = bust4 = bust5 = bust6 = 0.0
        held = my_need - 1
        while True:
            win = (1 - after_bust + win2 + win3 + win4 + win5 + win6) / 6
            bust = (1 + bust2 + bust3 + bust4 + bust5 + bust6) / 6
            if held == in_hand:
                return win, bust
            if (bank := 1 - theirs[my_need - held]) > win:
                win, bust = bank, 0.0
            win1, win2, win3, win4, win5, win6 = win, win1, win2, win3, win4, win5
            bust1, bust2, bust3, bust4, bust5, bust6 = bust, bust1, bust2, bust3, bust4, bust5
            held -= 1


SOLVER = Solver()


def should_bank(level: Level, my_need: int, their_need: int, in_hand: int) -> bool:
    if level is Level.PERFECT:
        return SOLVER.chances(my_need, their_need, in_hand).should_bank
    return in_hand >= _BANKS_AT[level]


def follows_level(level: Level, my_need: int, their_need: int, in_hand: int, banked: bool) -> bool:
    """Say whether the bot at this level could have made this choice."""
    if level is Level.PERFECT:
        chances = SOLVER.chances(my_need, their_need, in_hand)
        if chances.bank is not None and abs(chances.bank - chances.roll) <= TIE:
            return True
    return banked == should_bank(level, my_need, their_need, in_hand)
