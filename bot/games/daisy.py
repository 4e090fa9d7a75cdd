"""Daisy: roll one die as often as you dare, and bank before a 1 takes the turn's points."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar, Literal, Self

from bot.games.strategy import Level, should_bank
from bot.games.table import (
    Feat,
    ForfeitReason,
    Foul,
    IllegalMoveError,
    Move,
    Seat,
    Terms,
    Verb,
    other,
)

OFFERED_TARGETS = range(10, 101)
DAISY_FACE = 1


class TurnEnd(StrEnum):
    BANK = "bank"
    BUST = "bust"
    WIN = "win"
    FORFEIT = "forfeit"


@dataclass(slots=True)
class Turn:
    seat: Seat
    rolls: list[int]
    end: TurnEnd


@dataclass(slots=True)
class Daisy:
    glazes: ClassVar[tuple[str, ...]] = ("jade", "marigold", "bone", "midnight", "glow", "brick")
    shares_glazes: ClassVar[bool] = False
    is_rated: ClassVar[bool] = True
    has_choices: ClassVar[bool] = True

    target: int
    level: Level | None = None
    """Set exactly when the bot has seat 2."""
    name: Literal["daisy"] = "daisy"
    first: Seat | None = None
    awaited: Seat | None = None
    scores: list[int] = field(default_factory=lambda: [0, 0])
    turns: list[Turn] = field(default_factory=list)
    rolls: list[int] = field(default_factory=list)
    """The dice of the turn in progress."""
    is_roll_called: bool = False
    bank_at: int | None = None
    """A standing order for this turn: roll until this much is in hand."""
    winner: Seat | None = None
    forfeit_reason: ForfeitReason | None = None

    @property
    def pledge_terms(self) -> tuple[str, str]:
        return str(self.target), self.level or ""

    @property
    def is_over(self) -> bool:
        return self.winner is not None

    @property
    def turns_played(self) -> int:
        return len(self.turns)

    @property
    def own_allowance(self) -> None:
        return None

    @property
    def in_hand(self) -> int:
        return sum(self.rolls)

    @property
    def advancing(self) -> Seat:
        assert self.winner is not None
        return self.winner

    @property
    def typical_moves(self) -> int:
        # A turn banks 8 points on average, and takes two posts for a mix of styles.
        return 2 * 2 * (self.target // 8 + 1)

    def feats(self, seat: Seat) -> dict[Feat, int]:
        kept = (TurnEnd.BANK, TurnEnd.WIN)
        turns = [sum(turn.rolls) for turn in self.turns if turn.seat == seat and turn.end in kept]
        return {Feat.BEST_TURN: max(turns)} if turns else {}

    def need(self, seat: Seat) -> int:
        """Return how far a seat's banked points are from the target."""
        return self.target - self.scores[seat - 1]

    @property
    def terms(self) -> Terms:
        return Terms(self.name, self.target, self.level)

    @classmethod
    def offer(cls, terms: Terms, *, against_bot: bool) -> Self:
        if terms.target is None or terms.target not in OFFERED_TARGETS:
            raise IllegalMoveError(Foul.TARGET_NOT_OFFERED)
        return cls(terms.target, (terms.level or Level.PERFECT) if against_bot else None)

    def begin(self, first: Seat) -> None:
        self.first = self.awaited = first

    def play(self, seat: Seat, move: Move) -> None:
        if self.winner is not None:
            raise IllegalMoveError(Foul.MATCH_OVER)
        if move.verb is Verb.RESIGN:
            self.abandon(seat)
        elif seat != self.awaited:
            raise IllegalMoveError(Foul.NOT_YOUR_TURN)
        elif move.verb in (Verb.ROLL, Verb.THROW):
            self.is_roll_called = True
        elif move.verb in (Verb.PASS, Verb.PLAY_OUT):
            raise IllegalMoveError(Foul.NO_SUCH_MOVE)
        elif move.verb is Verb.BANK:
            if not self.rolls:
                raise IllegalMoveError(Foul.NOTHING_TO_BANK)
            self._end_turn(seat, TurnEnd.BANK)
        else:
            self.bank_at = max(move.points, 1) if move.verb is Verb.ROLL_TO else self.target
            self._follow_order(seat, self.bank_at)

    def resolve(self, faces: Iterator[int]) -> None:
        seat = self._roller()
        face = next(faces)
        self.is_roll_called = False
        self.rolls.append(face)
        if face == DAISY_FACE:
            self._end_turn(seat, TurnEnd.BUST)
        elif self.scores[seat - 1] + sum(self.rolls) >= self.target:
            self._end_turn(seat, TurnEnd.WIN)
        elif self.bank_at is not None:
            self._follow_order(seat, self.bank_at)

    def bot_move(self) -> Move:
        seat = self._roller()
        level = self.level or Level.PERFECT
        banks = should_bank(level, self.need(seat), self.need(other(seat)), self.in_hand)
        return Move(Verb.BANK if banks else Verb.ROLL)

    def abandon(self, seat: Seat) -> None:
        # The web game's checker knows no other reason that fits a resignation.
        self.forfeit(seat, ForfeitReason.AWAY)

    def time_out(self) -> None:
        self.forfeit(self._roller(), ForfeitReason.TURN_TIMEOUT)

    def forfeit(self, loser: Seat, reason: ForfeitReason) -> None:
        if self.rolls:
            self._end_turn(self._roller(), TurnEnd.FORFEIT)
        self.is_roll_called = False
        self.awaited = None
        self.winner = other(loser)
        self.forfeit_reason = reason

    def _roller(self) -> Seat:
        if self.awaited is None:
            raise IllegalMoveError(Foul.MATCH_OVER)
        return self.awaited

    def _follow_order(self, seat: Seat, bank_at: int) -> None:
        if self.in_hand >= bank_at:
            self._end_turn(seat, TurnEnd.BANK)
        else:
            self.is_roll_called = True

    def _end_turn(self, seat: Seat, end: TurnEnd) -> None:
        if end is TurnEnd.BANK or end is TurnEnd.WIN:
            self.scores[seat - 1] += self.in_hand
        self.turns.append(Turn(seat, self.rolls, end))
        self.rolls = []
        self.bank_at = None
        if end is TurnEnd.WIN:
            self.winner, self.awaited = seat, None
        else:
            self.awaited = other(seat)
