"""All that one player has of WAR: what a `net.bisks.war.state` record holds."""

from dataclasses import dataclass, field
from datetime import datetime

from bot.games.pledge import BeaconPromise, Salt
from bot.games.war.cards import Decks
from bot.games.war.play import Reason, Side, Story, play
from bot.games.war.rules import Rules
from bot.records.lexicon import Signature

ASKS_KEPT = 5


@dataclass(frozen=True, slots=True)
class Ask:
    kind: str
    text: str
    at: datetime


@dataclass(frozen=True, slots=True)
class DealProof:
    match_id: str
    did: str
    pledge: str
    secret: str
    salt: Salt
    signature: Signature | None = None


@dataclass(frozen=True, slots=True)
class WarResult:
    winner: Side
    reason: Reason
    player_cards: int
    computer_cards: int
    rounds: int
    rules: Rules
    at: datetime
    proof: DealProof | None = None


@dataclass(slots=True)
class WarGame:
    id: str
    rules: Rules
    started_at: datetime
    pledge: str | None = None
    """None for an imported game."""
    did: str = ""
    salt: Salt | None = None
    decks: Decks | None = None
    """As they were dealt or imported. None until the first flip."""
    from_round: int = 0
    round: int = 0
    is_over: bool = False
    imported_log: list[str] = field(default_factory=list)
    imported_final: tuple[int, int] | None = None
    promise: BeaconPromise | None = None
    was_beacon_down: bool = False
    """At the pledge, which therefore promised nothing."""
    awaits_beacon: bool = False
    """Its first flip has come before the promised round."""

    @property
    def is_under_way(self) -> bool:
        return self.decks is not None and not self.is_over

    def story(self, until: int | None, counts: list[int] | None = None) -> Story:
        assert self.decks is not None
        return play(self.rules, self.decks, self.from_round, until, counts)


@dataclass(slots=True)
class WarState:
    updated_at: datetime
    wins: int = 0
    losses: int = 0
    draws: int = 0
    game: WarGame | None = None
    """A finished game stays, so that its board can be drawn again."""
    last_result: WarResult | None = None
    asks: list[Ask] = field(default_factory=list)

    def score(self, result: WarResult) -> None:
        self.wins += result.winner == "player"
        self.losses += result.winner == "computer"
        self.draws += result.winner == "draw"
        self.last_result = result
