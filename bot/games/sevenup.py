"""Seven-Up: roll two dice until they total 7. Three rounds each, no choices and no winner."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import ClassVar, Literal, Self, TypeAlias

from bot.games.table import SEATS, Feat, Foul, IllegalMoveError, Move, Seat, Terms, Verb, other

Roll: TypeAlias = tuple[int, int]

ROUNDS = 6
SEVEN = 7
HOLD_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Special:
    name: str
    emoji: str


_SPECIALS = {
    (1, 1): Special("snake eyes", "🐍"),
    (2, 2): Special("ballerina", "🩰"),
    (3, 3): Special("brooklyn forest", "🌳"),
    (4, 4): Special("square pair", "☐"),
    (5, 5): Special("puppy paws", "🐕"),
    (6, 6): Special("boxcars", "🚃"),
    (5, 6): Special("yo-leven", "🪀"),
}


def special(roll: Roll) -> Special | None:
    return _SPECIALS.get((min(roll), max(roll)))


class Handoff(StrEnum):
    GRANTED = "granted"
    AUTO = "auto"


@dataclass(slots=True)
class Round:
    seat: Seat
    rolls: list[Roll]


@dataclass(frozen=True, slots=True)
class Summary:
    longest: int
    quickest: int
    specials: int


@dataclass(slots=True)
class SevenUp:
    glazes: ClassVar[tuple[str, ...]] = ("jade", "casino", "bone", "midnight", "glow", "brick")
    shares_glazes: ClassVar[bool] = True
    is_rated: ClassVar[bool] = False
    has_choices: ClassVar[bool] = False

    name: Literal["sevenup"] = "sevenup"
    first: Seat | None = None
    awaited: Seat | None = None
    rounds: list[Round] = field(default_factory=list)
    handoffs: list[Handoff] = field(default_factory=list)
    rolls: list[Roll] = field(default_factory=list)
    """The round in progress."""
    is_roll_called: bool = False
    is_rolling_out: bool = False
    then: Handoff | None = None
    """How the dice pass as soon as this round ends, if they do."""
    gone: list[Seat] = field(default_factory=list)
    playing_out: list[Seat] = field(default_factory=list)
    """The seats that have asked for all their rounds to be rolled."""

    @property
    def pledge_terms(self) -> tuple[str, str]:
        return "", ""

    @property
    def terms(self) -> Terms:
        return Terms(self.name)

    @property
    def is_over(self) -> bool:
        return len(self.rounds) == ROUNDS

    @property
    def winner(self) -> None:
        return None

    @property
    def turns_played(self) -> int:
        return len(self.rounds)

    @property
    def is_holding(self) -> bool:
        """Whether the awaited seat has ended its round and has yet to pass the dice."""
        return not self.is_over and len(self.handoffs) < len(self.rounds)

    @property
    def own_allowance(self) -> float | None:
        return HOLD_SECONDS if self.is_holding else None

    @property
    def advancing(self) -> Seat:
        return max(SEATS, key=self.merit)

    def merit(self, seat: Seat) -> tuple[int, int, int, bool]:
        summary = self.summary(seat)
        return summary.longest, summary.specials, sum(self.lengths(seat)), seat != self.first

    @property
    def typical_moves(self) -> int:
        return ROUNDS

    def feats(self, seat: Seat) -> dict[Feat, int]:
        summary = self.summary(seat)
        return {
            Feat.LONGEST: summary.longest,
            Feat.QUICKEST: summary.quickest,
            Feat.SPECIALS: summary.specials,
        }

    def lengths(self, seat: Seat) -> list[int]:
        return [len(each.rolls) for each in self.rounds if each.seat == seat]

    def summary(self, seat: Seat) -> Summary:
        lengths = self.lengths(seat)
        rolls = (roll for each in self.rounds if each.seat == seat for roll in each.rolls)
        specials = sum(special(roll) is not None for roll in rolls)
        return Summary(max(lengths, default=0), min(lengths, default=0), specials)

    @classmethod
    def offer(cls, terms: Terms, *, against_bot: bool) -> Self:
        return cls()

    def begin(self, first: Seat) -> None:
        self.first = self.awaited = first

    def play(self, seat: Seat, move: Move) -> None:
        if self.is_over:
            raise IllegalMoveError(Foul.MATCH_OVER)
        if move.verb is Verb.RESIGN:
            raise IllegalMoveError(Foul.NO_RESIGNING)
        if move.verb is Verb.BANK:
            raise IllegalMoveError(Foul.NO_SUCH_MOVE)
        if seat != self.awaited:
            raise IllegalMoveError(Foul.NOT_YOUR_TURN)
        if move.verb is Verb.PLAY_OUT:
            self.playing_out.append(seat)
        if move.verb not in (Verb.THROW, Verb.FINISH, Verb.PASS):
            self._see_round_out(Handoff.GRANTED)
        elif self.is_holding != (move.verb is Verb.PASS):
            raise IllegalMoveError(Foul.NO_SUCH_MOVE)
        elif move.verb is Verb.PASS:
            self._pass(Handoff.GRANTED)
        else:
            self.is_roll_called, self.is_rolling_out = True, move.verb is Verb.FINISH

    def resolve(self, faces: Iterator[int]) -> None:
        assert self.awaited is not None
        self.rolls.append(roll := (next(faces), next(faces)))
        if sum(roll) != SEVEN:
            self.is_roll_called = self.is_rolling_out
            return
        self.rounds.append(Round(self.awaited, self.rolls))
        handoff, self.then, self.rolls = self.then, None, []
        self.is_roll_called = self.is_rolling_out = False
        if self.is_over:
            self.awaited = None
        elif handoff:
            self._pass(handoff)

    def bot_move(self) -> Move:
        return Move(Verb.ROLL)

    def abandon(self, seat: Seat) -> None:
        self.gone.append(seat)
        if seat == self.awaited:
            self.time_out()

    def time_out(self) -> None:
        self._see_round_out(Handoff.AUTO)

    def _see_round_out(self, handoff: Handoff) -> None:
        if self.is_holding:
            self._pass(handoff)
        else:
            self.is_roll_called = self.is_rolling_out = True
            self.then = handoff

    def _pass(self, handoff: Handoff) -> None:
        assert self.awaited is not None
        self.handoffs.append(handoff)
        self.awaited = other(self.awaited)
        if self.awaited in self.playing_out:
            self._see_round_out(Handoff.GRANTED)
        elif self.awaited in self.gone:
            self.time_out()
