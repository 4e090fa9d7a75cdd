"""A match as anyone may see it. Its secret joins it only with the result."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Generic

from pydantic import Field
from typing_extensions import TypeVar

from bot.games.dice import Dice, OwnChain
from bot.games.pledge import BeaconPromise
from bot.games.registry import Game
from bot.games.table import SEATS, Move, Seat
from bot.model.next_steps import NextStep
from bot.model.people import Person, Place, Platform
from bot.model.stats import RatingChange, Unrated
from bot.model.time_control import TimeControl
from bot.records.ids import is_guest
from bot.records.verdict import Verdict

# So that the store can give msgspec one game at a time.
_Game = TypeVar("_Game", bound=Game, default=Game, covariant=True)


class Phase(StrEnum):
    CHALLENGE = "challenge"
    """Pledged, and waiting for someone to accept."""
    SOLO = "solo"
    """Pledged against the bot, and waiting for the player's first move."""
    READY = "ready"
    """Pledged for a bracket, and waiting for both players to sit down."""
    BEACON = "beacon"
    """Agreed by its players, and waiting for the round of the beacon that was promised."""
    COIN = "coin"
    """Salted, and waiting for the links of the seats that hold their own chains."""
    PLAYING = "playing"
    FINISHED = "finished"
    DECLINED = "declined"
    CANCELLED = "cancelled"
    LAPSED = "lapsed"
    WALKOVER = "walkover"
    ABANDONED = "abandoned"
    """A seat left before the coin, so there is no record to write."""
    SCRAPPED = "scrapped"
    """Its tournament was ended or corrected before it began."""
    CALLED_OFF = "called-off"
    """It could be shown nowhere, its round never came, or an organiser ended it. No record."""

    @property
    def is_pending(self) -> bool:
        return self in (Phase.CHALLENGE, Phase.SOLO, Phase.READY)

    @property
    def is_under_way(self) -> bool:
        return self in (Phase.COIN, Phase.PLAYING)

    @property
    def is_before_play(self) -> bool:
        """Whether a bracket's match in this phase is still to begin."""
        return self in (Phase.READY, Phase.BEACON)

    @property
    def is_live(self) -> bool:
        return self.is_pending or self is Phase.BEACON or self.is_under_way


class Overruled(StrEnum):
    """How an organiser's correction ended a match."""

    AWARDED = "awarded"
    """To the seat that `walks_over`."""
    REPLAYED = "replayed"
    REDRAWN = "redrawn"


@dataclass(frozen=True, slots=True)
class Player:
    """A taken seat. It is fixed from that moment, unless its player asks to be forgotten."""

    account_id: int
    person: Person
    did: str
    handle: str
    glaze: str
    is_forgotten: bool = False
    commitment: str | None = None
    """The first one of a seat that holds its own chain."""

    @property
    def name(self) -> str:
        return self.person.name

    @property
    def is_guest(self) -> bool:
        return is_guest(self.did)


@dataclass(frozen=True, slots=True)
class Result:
    secret: str
    verdict: Verdict
    at: datetime


@dataclass(frozen=True, slots=True)
class BracketSlot:
    """Where a match stands in a bracket."""

    tournament_id: str
    fixture: int
    title: str
    best_of: int
    wins: tuple[int, int] = (0, 0)
    """Each seat's, before this game."""
    earlier: tuple[str, ...] = ()
    """The ids of the fixture's games so far. They all share the first one's thread."""
    ready_seconds: float = 0
    withdrawn: Seat | None = None
    table: int = 0
    """From 1. A tournament's next fixture takes the lowest that is free."""
    is_arena: bool = False
    """Then a walkover scores nothing, and whoever did not come is paused."""
    clock: TimeControl | None = None
    """None is the platform's limit for a move, and no bank."""
    first_move_seconds: float = 0
    """A shorter limit for each player's first move. 0 is none."""
    is_paused: bool = False
    """An organiser has stopped the clocks. Moves are still taken."""
    next_steps: tuple[NextStep, ...] = ()
    """Each seat's, once the fixture is decided."""
    event_name: str = ""
    """Kept only where matches are not public posts."""

    def wins_after(self, winner: Seat) -> tuple[int, int]:
        return self.wins[0] + (winner == 1), self.wins[1] + (winner == 2)

    def is_decided_by(self, winner: Seat) -> bool:
        return self.withdrawn is not None or 2 * max(self.wins_after(winner)) > self.best_of


@dataclass(slots=True)
class Match(Generic[_Game]):
    id: str
    place: Place
    game: Annotated[_Game, Field(discriminator="name")]
    pledge: str
    phase: Phase
    players: list[Player]
    opened_at: datetime
    invited: Person | None = None
    """None for an open seat."""
    move: int = 0
    """Goes up with every change, so that a stale button or deadline can be told."""
    dice: Dice | None = None
    result: Result | None = None
    rematch_id: str | None = None
    record_url: str | None = None
    post_url: str | None = None
    """The result post of a match that was not played on Bluesky."""
    berth: BracketSlot | None = None
    ready: list[Seat] = field(default_factory=list)
    renewed_at_move: int | None = None
    """The last move whose clock began again because its board had been deleted."""
    removed: Seat | None = None
    """Whom an organiser took out of it."""
    ended_event_size: int = 0
    """How many played in its tournament, if it goes on after an organiser has ended that."""
    timed_out: Seat | None = None
    """Whose time for a move last ran out."""
    unrated: Unrated | None = None
    began_in_thread: bool = False
    is_result_kept: bool = False
    """A player was forgotten after the result, which stays public for the other."""
    overruled: Overruled | None = None
    banked: list[float] = field(default_factory=list)
    """Each seat's bank in seconds as this move began. Empty until one has been charged."""
    moved: list[Seat] = field(default_factory=list)
    """Who has made a move of their own, where a bank or a first move's limit asks."""
    warned: list[Seat] = field(default_factory=list)
    """Who has had the one reminder for a low bank."""
    rating_changes: tuple[RatingChange | None, RatingChange | None] = (None, None)
    head_to_head: tuple[int, int] | None = None
    """How often each seat has beaten the other in this league, this match included."""
    promise: BeaconPromise | None = None
    """It goes if a lucky phrase salts the match instead."""
    was_beacon_down: bool = False
    """At the pledge, which therefore promised nothing."""
    held_move: Move | None = None
    """A first move against the bot that came before the promised round."""
    waited_from: datetime | None = None
    """When it last began to wait for the promised round."""
    missed_beacon: bool = False
    """It was called off because the promised round did not come."""
    unplayed_secret: str | None = None
    """Shown if it is called off after a promise, so that anyone can work out its dice."""

    @property
    def lane(self) -> str:
        """Matches that share a thread share this, so that a result comes before the next board."""
        if self.berth and self.berth.table:
            return f"{self.berth.tournament_id} table {self.berth.table}"
        return self.berth.earlier[0] if self.berth and self.berth.earlier else self.id

    @property
    def walks_over(self) -> Seat:
        """Whoever came, or else seat 1, which is the higher seed."""
        return self.ready[0] if self.ready else 1

    @property
    def may_publish(self) -> bool:
        is_checked = self.result is not None and self.result.verdict.ok
        return is_checked and (
            self.is_result_kept or not any(each.is_forgotten for each in self.players)
        )

    @property
    def is_pledge_unanswered(self) -> bool:
        """Then the pledge's message is never edited, so that its time proves when it was made."""
        return self.promise is not None and self.phase.is_pending

    @property
    def is_open_seat(self) -> bool:
        return self.phase is Phase.CHALLENGE and self.invited is None

    @property
    def is_solo(self) -> bool:
        return self.players[-1].person.is_bot

    @property
    def awaited(self) -> Player | None:
        seat = self.owing.seat if self.owing else self.game.awaited
        return self.player(seat) if seat and self.phase.is_live else None

    @property
    def is_paused(self) -> bool:
        return self.berth is not None and self.berth.is_paused

    @property
    def banks(self) -> list[float] | None:
        """Each seat's seconds as this move began, or None in a game with no bank."""
        clock = self.berth.clock if self.berth else None
        if clock is None or not clock.bank_seconds:
            return None
        return list(self.banked or [clock.bank_seconds] * len(SEATS))

    @property
    def on_the_clock(self) -> Seat | None:
        """The seat that pays for this step. A wait that the rules impose is free."""
        if not self.phase.is_under_way or self.game.own_allowance:
            return None
        return self.owing.seat if self.owing else self.game.awaited

    @property
    def owes_first_move(self) -> bool:
        """Whether the shorter limit for a first move is running."""
        is_limited = self.berth is not None and self.berth.first_move_seconds > 0
        return is_limited and self.on_the_clock not in (None, *self.moved)

    @property
    def owing(self) -> OwnChain | None:
        """The self-held chain whose link or fresh commitment holds everything else up."""
        if self.dice is None or not self.dice.own or self.game.is_over:
            return None
        if self.phase is Phase.COIN:
            return self.dice.owing(1)
        return self.dice.owing(self.game.awaited if self.game.is_roll_called else None)

    @property
    def uids(self) -> set[str]:
        """Everyone whom the match names, by DID and by `Person.uid`."""
        people = [each for each in self.players if not each.person.is_bot and not each.is_forgotten]
        uids = {uid for each in people for uid in (each.did, each.person.uid)}
        return uids | {self.invited.uid} if self.invited and self.invited.key else uids

    @property
    def dids_to_reply(self) -> list[str]:
        """The people on Bluesky who must be able to post in its thread."""
        people = [*(each.person for each in self.players), *filter(None, [self.invited])]
        return [each.key for each in people if each.platform is Platform.BLUESKY]

    def player(self, seat: Seat) -> Player:
        return self.players[seat - 1]

    def seat_of(self, person: Person) -> Seat | None:
        for seat, player in zip(SEATS, self.players, strict=False):
            if person.is_same(player.person):
                return seat
        return None

    def is_waiting_for(self, person: Person) -> bool:
        if self.phase is Phase.CHALLENGE:
            return person.is_same(self.invited)
        if self.phase is Phase.READY:
            return self.seat_of(person) not in (None, *self.ready)
        player = self.player(1) if self.phase is Phase.SOLO else self.awaited
        return player is not None and person.is_same(player.person)
