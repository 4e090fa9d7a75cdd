"""All that a seat knows of a match. Reading it again, in order, brings the match back."""

from enum import StrEnum
from typing import Any

from pydantic import BaseModel, Field

from bot.games import chains
from bot.games.pledge import PostRef
from bot.games.strategy import Level


class Mode(StrEnum):
    SOLO = "solo"
    CHALLENGE = "challenge"
    OPEN = "open"
    ACCEPT = "accept"


class MatchRequest(BaseModel, frozen=True):
    """The match that the command line asks for."""

    way: Mode = Mode.SOLO
    subject: str = ""
    """The handle to challenge, or the link to accept."""
    target: int | None = None
    level: Level | None = None


class SeatAction(StrEnum):
    """The word that a post starts with."""

    OFFER = "daisy"
    ACCEPT = "accept"
    READY = "ready"
    ROLL = "roll"
    REVEAL = "reveal"
    BANK = "bank"
    COMMIT = "commit"
    RESIGN = "resign"
    CANCEL = "cancel"


class OwnPost(BaseModel):
    """A post of the player's, written down whole before it is sent."""

    deed: SeatAction
    hash: str
    """The link or commitment that it gives, if any."""
    ref: PostRef
    record: dict[str, Any]
    is_sent: bool = False


class HousePost(BaseModel):
    """A post of the house's."""

    ref: PostRef
    root: PostRef
    parent: PostRef | None
    text: str
    mentions: list[str]
    answers: str | None = None
    """The words of the parent, as its author's own repo has them."""


class Journal(BaseModel):
    wish: MatchRequest
    player: str
    house: str
    invited: str | None = None
    seed: str = Field(pattern="^[0-9a-f]{64}$", repr=False)
    cursor: str
    """The key of a post of the house's after which the match's next one will come."""
    entries: list[OwnPost | HousePost] = []

    def commitment(self, roll: int) -> str:
        return chains.commitment(self._chain_seed(roll)).hex()

    def link(self, roll: int) -> str:
        return chains.link_at(self._chain_seed(roll), roll % chains.CHAIN_LENGTH).hex()

    def _chain_seed(self, roll: int) -> bytes:
        # A chain's last link is its seed, which must say nothing of the next chain.
        return chains.digest("daisychain", "own", self.seed, roll // chains.CHAIN_LENGTH)
