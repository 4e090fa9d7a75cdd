"""What the house answers. Outcomes are stored in the outbox, so `kind` values never change."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeAlias

from bot.games.table import Foul
from bot.model.match import Match


class Reason(StrEnum):
    SELF_CHALLENGE = "self-challenge"
    BOT_CHALLENGE = "bot-challenge"
    ALREADY_PLAYING = "already-playing"
    NO_MATCH = "no-match"
    NO_CHALLENGE = "no-challenge"
    NO_FINISHED_MATCH = "no-finished-match"
    NOT_INVITED = "not-invited"
    OWN_CHALLENGE = "own-challenge"
    CHALLENGE_CLOSED = "challenge-closed"
    NOT_STARTED = "not-started"
    NOT_SEATED = "not-seated"
    REMATCH_WAITING = "rematch-waiting"
    NOTHING_TO_STOP = "nothing-to-stop"
    UNKNOWN_GLAZE = "unknown-glaze"
    UNCLEAR = "unclear"


@dataclass(frozen=True, slots=True)
class MatchUpdate:
    """A match has changed, and everyone at the table should see it."""

    match: Match
    seen_turns: int = 0
    """How many of the game's turns were over before this change."""
    is_start: bool = False
    is_timeout: bool = False
    kind: Literal["match-update"] = "match-update"


@dataclass(frozen=True, slots=True)
class Nudge:
    match: Match
    seconds_left: float
    kind: Literal["nudge"] = "nudge"


@dataclass(frozen=True, slots=True)
class Standing:
    """A match as it stands: the answer to `status` and to a stale button."""

    match: Match
    kind: Literal["standing"] = "standing"


@dataclass(frozen=True, slots=True)
class Refusal:
    reason: Reason | Foul
    match: Match | None = None
    kind: Literal["refusal"] = "refusal"


@dataclass(frozen=True, slots=True)
class GlazeShown:
    glaze: str | None
    is_new: bool
    kind: Literal["glaze"] = "glaze"


@dataclass(frozen=True, slots=True)
class Help:
    kind: Literal["help"] = "help"


@dataclass(frozen=True, slots=True)
class Silence:
    """Nothing to say, as for an event that was handled before."""

    kind: Literal["silence"] = "silence"


Outcome: TypeAlias = MatchUpdate | Nudge | Standing | Refusal | GlazeShown | Help | Silence


class RefusedError(Exception):
    """Raised before anything is saved, so a refused command changes nothing."""

    def __init__(self, reason: Reason | Foul, match: Match | None = None) -> None:
        super().__init__(reason)
        self.refusal = Refusal(reason, match)
