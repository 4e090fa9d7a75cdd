"""What every two-seat dice game has in common."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, Literal, Protocol, Self, runtime_checkable

from bot.games.strategy import Level

Seat = Literal[1, 2]
SEATS: tuple[Seat, Seat] = (1, 2)
BOT_SEAT: Seat = 2


def other(seat: Seat) -> Seat:
    return 2 if seat == 1 else 1


class Verb(StrEnum):
    """Posted buttons hold these values, so they never change."""

    ROLL = "roll"
    """The word: whatever one post should play of the game."""
    THROW = "throw"
    """The dice, exactly once."""
    ROLL_TO = "roll-to"
    ROLL_OUT = "roll-out"
    FINISH = "finish"
    """To the end of the turn, keeping hold of the dice."""
    PLAY_OUT = "play-out"
    """This turn and all of the seat's later ones, in a game that has no choices."""
    PASS = "pass"
    BANK = "bank"
    RESIGN = "resign"

    @property
    def is_roll(self) -> bool:
        return self not in (Verb.PASS, Verb.BANK, Verb.RESIGN)


@dataclass(frozen=True, slots=True)
class Move:
    verb: Verb
    points: int = 0
    """Where `ROLL_TO` stops."""


@dataclass(frozen=True, slots=True)
class Terms:
    """What a challenger asks for. A game ignores the terms that it does not have."""

    game: str
    target: int | None = None
    level: Level | None = None


class ForfeitReason(StrEnum):
    TURN_TIMEOUT = "turn-timeout"
    AWAY = "away"
    NO_REVEAL = "no-reveal"


class Foul(StrEnum):
    MATCH_OVER = "match-over"
    NOT_YOUR_TURN = "not-your-turn"
    NOTHING_TO_BANK = "nothing-to-bank"
    NO_RESIGNING = "no-resigning"
    NO_SUCH_MOVE = "no-such-move"
    TARGET_NOT_OFFERED = "target-not-offered"


class Feat(StrEnum):
    """Figures of which a player's best is kept."""

    BEST_TURN = "best-turn"
    LONGEST = "longest"
    QUICKEST = "quickest"
    SPECIALS = "specials"

    def better(self, one: int, another: int) -> int:
        return min(one, another) if self is Feat.QUICKEST else max(one, another)


class IllegalMoveError(Exception):
    """A well-formed move that the rules refuse. The game is unchanged."""

    def __init__(self, foul: Foul) -> None:
        super().__init__(foul)
        self.foul = foul


class DiceGame(Protocol):
    """A game in progress, as the house drives it.

    A move only calls a roll. The house resolves it once it has both seats' links, and goes on
    resolving for as long as `is_roll_called` holds, so one move can play a whole turn.
    """

    glazes: ClassVar[tuple[str, ...]]
    """Those that its record knows. The first two are the defaults."""
    shares_glazes: ClassVar[bool]
    is_rated: ClassVar[bool]
    """There is one rating, and it is Daisy's."""
    has_choices: ClassVar[bool]

    @property
    def name(self) -> str:
        """The word that goes into the pledge and into every roll's hash."""

    @property
    def pledge_terms(self) -> tuple[str, str]: ...

    @property
    def awaited(self) -> Seat | None:
        """The seat that must act, or None before the coin and after the end."""

    @property
    def is_roll_called(self) -> bool: ...

    @property
    def is_over(self) -> bool: ...

    @property
    def winner(self) -> Seat | None: ...

    @property
    def advancing(self) -> Seat:
        """Who takes a game in a bracket, where even a game with no winner needs one."""

    @property
    def turns_played(self) -> int: ...

    @property
    def typical_moves(self) -> int:
        """About how many posts both players need for a game, for the write budget."""

    def feats(self, seat: Seat) -> dict[Feat, int]: ...

    @property
    def own_allowance(self) -> float | None:
        """The seconds that the rules give for this step, in place of the platform's clock."""

    @property
    def terms(self) -> Terms: ...

    @classmethod
    def offer(cls, terms: Terms, *, against_bot: bool) -> Self:
        """Return an unstarted game, or raise `IllegalMoveError` for terms we do not play."""

    def begin(self, first: Seat) -> None: ...

    def play(self, seat: Seat, move: Move) -> None:
        """Make a move, or raise `IllegalMoveError`."""

    def resolve(self, faces: Iterator[int]) -> None:
        """Settle the called roll, taking as many faces as the game throws dice."""

    def bot_move(self) -> Move: ...

    def abandon(self, seat: Seat) -> None:
        """End the game, or set it to play itself out, because a seat has left for good."""

    def time_out(self) -> None:
        """Do what the rules say when the awaited seat's clock runs out."""


@runtime_checkable
class Forfeitable(Protocol):
    """Only such a game lets a seat hold its own chain, since a withheld link must cost it."""

    def forfeit(self, loser: Seat, reason: ForfeitReason) -> None: ...
