"""WAR's commands and outcomes, and the history of its house rules."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Literal, TypeAlias

from bot.games.war.play import Story
from bot.games.war.rules import Changes, Rules
from bot.model.commands import Command
from bot.model.frozen import Frozen
from bot.model.people import Person, Place
from bot.records.verdict import Verdict
from bot.records.war.state import WarGame, WarResult


class ShowWar(Command):
    """Show the speaker's game, or pledge one if they have none."""


class WarStatus(Command):
    """`status` of a WAR game. It shows a finished one too, and never starts another."""

    game_id: str | None = None
    """None means the speaker's latest."""


class CheckWar(Command):
    """`verify` of a WAR game."""

    game_id: str | None = None
    """None means the speaker's latest."""


class NewWar(Command):
    changes: Changes | None = field(default_factory=dict)
    """To the house rules, for this game alone. None if they were not understood."""


class FlipCards(Command):
    rounds: int | None
    """None flips to the end."""
    game_id: str | None = None
    seen_round: int | None = None
    phrase: str | None = field(default=None, repr=False)


class RulesCommand(Command, kw_only=True):
    """It is about the rules that hold where it is said."""

    is_for_house: bool = False
    """About the house's, even in a server that keeps its own."""


class ChooseRules(Command):
    """Have a server keep rules of its own, or follow the house's."""

    is_own: bool
    changes: Changes | None = None
    """A first change to make to its own."""


class Propose(RulesCommand):
    text: str
    changes: Changes | None
    """None unless the whole text was understood."""


class Revert(RulesCommand):
    text: str
    build: int | None


class Undo(RulesCommand):
    """Go back to the rules from before the last change."""

    text: str


class Decide(RulesCommand):
    number: int | None
    """None means the proposal that the reply is under, or else the only one that waits."""
    is_approved: bool


class ShowRules(RulesCommand):
    pass


class ShowBuilds(RulesCommand):
    page: int = 1


class ShowProposals(RulesCommand):
    page: int = 1
    is_wishes_only: bool = False


Ask: TypeAlias = Propose | Revert | Undo


@dataclass(frozen=True, slots=True)
class Build:
    """Build 0 is the default rules. It is not stored."""

    number: int
    rules: Rules
    before: Rules
    author: Person
    handle: str
    at: datetime
    reverts_to: int | None = None
    league: str | None = None
    """Where it was asked for. The first release did not note that."""
    community: str = ""
    """The server whose own build it is. Empty for one of the house's."""
    is_copy: bool = False
    """It holds the house rules as they were when the server took up its own."""


class RulesOwner(StrEnum):
    """Whose rules an answer speaks of, seen from where it is read."""

    HOUSE = "house"
    SERVER = "server"
    HOUSE_ELSEWHERE = "house-elsewhere"
    """The house's, in a server that keeps its own."""


@dataclass(frozen=True, slots=True)
class Proposal:
    number: int
    author: Person
    place: Place
    text: str
    changes: Changes | None
    """None for a wish, which only a person can make sense of."""
    reverts_to: int | None = None
    wanted_by: int = 1
    """How many people have asked for the same. It is counted when the proposal is read."""

    @property
    def thread(self) -> str:
        return f"proposal {self.number}"


class ProposalStatus(StrEnum):
    APPLIED = "applied"
    WAITING = "waiting"
    WISHED = "wished"
    REJECTED = "rejected"
    NEEDLESS = "needless"


class WarUpdate(Frozen):
    person: Person
    game: WarGame
    score: tuple[int, int, int]
    story: Story | None = None
    """None before the deal."""
    flipped: int = 0
    """How many rounds this update played."""
    result: WarResult | None = None
    verdict: Verdict | None = None
    cut_short: WarResult | None = None
    """The game that was flipped to its end to make way for this one."""
    kind: Literal["war-update"] = "war-update"
    is_new_promise: bool = False
    """The first showing of a pledge that the beacon is to salt. Its time fixes the round."""
    board: str | None = None
    """The message to show it on, if it answers nobody."""
    unplayed_secret: str | None = None
    """The game is called off, because the promised round did not come."""


class ProposalNews(Frozen):
    proposal: Proposal
    fate: ProposalStatus
    before: Rules
    build: int | None = None
    joins: int | None = None
    """The number of an equal proposal that was made first."""
    has_referees: bool = True
    kind: Literal["proposal-news"] = "proposal-news"
    owner: RulesOwner = RulesOwner.HOUSE
    may_take_up: bool = False
    """Its author could make the change for their server alone."""
    has_taken_up: bool = False
    """With this change, the server has stopped following the house."""

    @property
    def number(self) -> int:
        return self.joins or self.proposal.number

    @property
    def thread(self) -> str | None:
        return self.proposal.thread if self.proposal.number else None


class RulesShown(Frozen):
    rules: Rules
    build: int
    can_change: bool = True
    """False where there is no referee, and one is needed."""
    kind: Literal["war-rules"] = "war-rules"
    owner: RulesOwner = RulesOwner.HOUSE
    is_for_manager: bool = False


class RulesChosen(Frozen):
    rules: Rules
    is_own: bool
    is_new: bool
    dropped: int = 0
    """How many of the server's proposals and wishes were closed."""
    kind: Literal["war-rules-chosen"] = "war-rules-chosen"


class BuildsShown(Frozen):
    builds: list[Build]
    page: int = 1
    pages: int = 1
    kind: Literal["war-builds"] = "war-builds"
    owner: RulesOwner = RulesOwner.HOUSE


class ProposalsShown(Frozen):
    proposals: list[Proposal]
    total: int
    is_for_ref: bool
    page: int = 1
    pages: int = 1
    is_wishes_only: bool = False
    has_referees: bool = True
    own: list[int] = field(default_factory=list)
    """The numbers of those that the reader made."""
    kind: Literal["war-proposals"] = "war-proposals"
    owner: RulesOwner = RulesOwner.HOUSE
    waiting_at_house: int = 0
    """Counted only for a referee of the house who is shown a server's list."""


class BuildAnnounced(Frozen):
    build: Build
    kind: Literal["war-build"] = "war-build"


class RefsDigest(Frozen):
    waiting: int
    kind: Literal["war-digest"] = "war-digest"
    owner: RulesOwner = RulesOwner.HOUSE


WarReport: TypeAlias = (
    ProposalNews
    | RulesShown
    | RulesChosen
    | BuildsShown
    | ProposalsShown
    | BuildAnnounced
    | RefsDigest
)
