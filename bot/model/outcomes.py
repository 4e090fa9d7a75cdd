"""What the house answers. Outcomes are stored in the outbox, so `kind` values never change."""

from enum import StrEnum
from typing import Literal, TypeAlias

from bot.games.table import Foul, Terms
from bot.model.daily import DailyReport
from bot.model.frozen import Frozen
from bot.model.match import Match
from bot.model.people import Obstacle, Person, Publishing
from bot.model.refereeing import NamedFixture, Ruling
from bot.model.saving import SaveNews
from bot.model.schedule import WhenFault
from bot.model.stats import StatsReport
from bot.model.tournaments import TournamentChanged, TournamentReport
from bot.model.war import WarReport, WarUpdate


class Reason(StrEnum):
    SELF_CHALLENGE = "self-challenge"
    BOT_CHALLENGE = "bot-challenge"
    LEVEL_FOR_A_PERSON = "level-for-a-person"
    ALREADY_PLAYING = "already-playing"
    ANOTHER_THREAD = "another-thread"
    NO_MATCH = "no-match"
    NO_CHALLENGE = "no-challenge"
    NO_FINISHED_MATCH = "no-finished-match"
    NOTHING_TO_ANALYSE = "nothing-to-analyse"
    ONLY_DAISY_ANALYSED = "only-daisy-analysed"
    NOT_INVITED = "not-invited"
    OWN_CHALLENGE = "own-challenge"
    CHALLENGE_CLOSED = "challenge-closed"
    SEAT_GONE = "seat-gone"
    SEAT_BARRED = "seat-barred"
    NOTHING_TO_SHARE = "nothing-to-share"
    NOT_YOURS_TO_SHARE = "not-yours-to-share"
    CANNOT_SHARE = "cannot-share"
    TOO_LATE_TO_JOIN = "too-late-to-join"
    ONLY_TIME_FOR_ONE_DATE = "only-time-for-one-date"
    TOO_LATE_TO_CANCEL = "too-late-to-cancel"
    ON_THE_WAITLIST = "on-the-waitlist"
    TOO_LATE_TO_DISQUALIFY = "too-late-to-disqualify"
    ALREADY_SHARED = "already-shared"
    TOO_MANY_SHARES = "too-many-shares"
    NOT_STARTED = "not-started"
    NOT_SEATED = "not-seated"
    REMATCH_WAITING = "rematch-waiting"
    NOTHING_TO_STOP = "nothing-to-stop"
    UNKNOWN_GLAZE = "unknown-glaze"
    UNCLEAR = "unclear"
    NO_QUESTION = "no-question"
    ANSWER_THE_PLEDGE = "answer-the-pledge"
    PLEDGE_ON_ITS_WAY = "pledge-on-its-way"
    UNKNOWN_PERSON = "unknown-person"
    OPPONENT_MUTED = "opponent-muted"
    TOO_MANY_OPEN = "too-many-open"
    TOO_MANY_STARTS = "too-many-starts"
    TOO_MANY_UNPLAYED = "too-many-unplayed"
    TOO_MANY_CHALLENGES = "too-many-challenges"
    OPPONENT_BUSY = "opponent-busy"
    OPPONENT_GONE = "opponent-gone"
    NO_BLUESKY = "no-bluesky"
    NO_DISCORD = "no-discord"
    BAD_LINK_CODE = "bad-link-code"
    NO_LINK_CODE = "no-link-code"
    NOT_LINKED = "not-linked"
    NOTHING_TO_CHECK = "nothing-to-check"
    UNKNOWN_RULES = "unknown-rules"
    NOT_YOUR_WAR = "not-your-war"
    NO_WAR = "no-war"
    WAR_NOT_OVER = "war-not-over"
    WHICH_PROPOSAL = "which-proposal"
    NOTHING_TO_UNDO = "nothing-to-undo"
    NOT_A_REF = "not-a-ref"
    NOT_A_HOUSE_REF = "not-a-house-ref"
    NOT_A_SERVER_REF = "not-a-server-ref"
    NOT_A_RULES_MANAGER = "not-a-rules-manager"
    AGAINST_ONESELF = "against-oneself"
    NO_SUCH_PROPOSAL = "no-such-proposal"
    NO_SUCH_BUILD = "no-such-build"
    ONLY_A_WISH = "only-a-wish"
    ONE_CHANGE_AN_HOUR = "one-change-an-hour"
    NOT_A_SERVER_MANAGER = "not-a-server-manager"
    NOTHING_TO_EDIT = "nothing-to-edit"
    NO_TOURNAMENT = "no-tournament"
    WHICH_TOURNAMENT = "which-tournament"
    NOT_AN_ORGANISER = "not-an-organiser"
    NOT_A_SERVER_ORGANISER = "not-a-server-organiser"
    TOO_MANY_SCHEDULES = "too-many-schedules"
    BEST_OF_NOT_OFFERED = "best-of-not-offered"
    CAP_NOT_OFFERED = "cap-not-offered"
    CLOCK_NOT_OFFERED = "clock-not-offered"
    POSTED_CLOCK_NOT_OFFERED = "posted-clock-not-offered"
    OVER_WRITE_BUDGET = "over-write-budget"
    NO_WRITE_BUDGET = "no-write-budget"
    SIGN_UP_NOT_OPEN = "sign-up-not-open"
    ALREADY_OUT = "already-out"
    NEXT_DATE_NOT_OPEN = "next-date-not-open"
    TOO_EARLY_TO_START = "too-early-to-start"
    CHECK_IN_NOT_OPEN = "check-in-not-open"
    ALREADY_STARTED = "already-started"
    NAME_NOT_USABLE = "name-not-usable"
    NOT_A_SERIES = "not-a-series"
    NOT_A_REGULAR = "not-a-regular"
    TOO_FEW_CHECKED_IN = "too-few-checked-in"
    WAITLIST_FULL = "waitlist-full"
    NOTHING_TO_LEAVE = "nothing-to-leave"
    NOT_ENTERED = "not-entered"
    NO_WAR_EVENTS = "no-war-events"
    ARENA_TOO_FAST = "arena-too-fast"
    ARENA_HAS_SINGLE_GAMES = "arena-has-single-games"
    MINUTES_NOT_OFFERED = "minutes-not-offered"
    ROUNDS_NOT_OFFERED = "rounds-not-offered"
    ONLY_SWISS_HAS_ROUNDS = "only-swiss-has-rounds"
    ONLY_ARENA_HAS_MINUTES = "only-arena-has-minutes"
    ONLY_ARENA_PAUSES = "only-arena-pauses"
    NOT_PAUSED = "not-paused"
    PAST_HALF_WAY = "past-half-way"
    TOURNAMENT_FULL = "tournament-full"
    TAKEN_OUT = "taken-out"
    DROP_FROM_OWN_MATCH = "drop-from-own-match"
    WHICH_PLAYER = "which-player"
    REASON_TOO_LONG = "reason-too-long"
    NOT_UNDER_WAY = "not-under-way"
    NO_FIXTURE = "no-fixture"
    OWN_FIXTURE = "own-fixture"
    BRING_BACK_ONESELF = "bring-back-oneself"
    BRING_BACK_FIRST = "bring-back-first"
    ALREADY_WON = "already-won"
    LATER_MATCH_BEGUN = "later-match-begun"
    ARENA_IS_OVER = "arena-is-over"
    ALREADY_ENTERED = "already-entered"
    KNOCKED_OUT = "knocked-out"
    NO_BYE_LEFT = "no-bye-left"
    NOTHING_LEFT_TO_PLAY = "nothing-left-to-play"
    CANNOT_CALL_THEM = "cannot-call-them"
    ALREADY_PAUSED = "already-paused"
    NOTHING_TO_RESUME = "nothing-to-resume"
    TOO_FEW_PLAYERS = "too-few-players"
    NOTHING_TO_READY = "nothing-to-ready"
    NOT_A_HASH = "not-a-hash"
    COMMITMENT_SEEN = "commitment-seen"
    NO_OWN_CHAIN_IN_GAME = "no-own-chain-in-game"
    HOUSE_HOLDS_CHAIN = "house-holds-chain"
    WRONG_LINK = "wrong-link"
    LINK_NEEDED = "link-needed"
    LINK_AWAITED = "link-awaited"
    NOTHING_TO_REVEAL = "nothing-to-reveal"
    NOTHING_TO_COMMIT = "nothing-to-commit"
    COMMITMENT_NEEDED = "commitment-needed"
    BAD_DAILY_ENTRY = "bad-daily-entry"
    DAILY_IS_OFF = "daily-is-off"
    NO_DAILY_HERE = "no-daily-here"


class AccountChange(StrEnum):
    MUTED = "muted"
    UNMUTED = "unmuted"
    FORGOTTEN = "forgotten"
    LINKED = "linked"
    UNLINKED = "unlinked"
    SIGNED_OUT = "signed-out"


class MatchUpdate(Frozen):
    """A match has changed, and everyone at the table should see it."""

    match: Match
    seen_turns: int = 0
    """How many of the game's turns were over before this change."""
    is_start: bool = False
    is_timeout: bool = False
    is_departure: bool = False
    """A player has just asked to be forgotten."""
    is_rolled: bool = False
    """A link from a self-held chain has just settled the coin or a roll."""
    kind: Literal["match-update"] = "match-update"


class Nudge(Frozen):
    match: Match
    seconds_left: float
    kind: Literal["nudge"] = "nudge"


class BoardCheck(Frozen):
    """The platform is to see that this move's board can be played on. Its clocks wait for that."""

    match_id: str
    move: int
    kind: Literal["board-check"] = "board-check"


class MatchStatus(Frozen):
    """A match as it stands: the answer to `status` and to a stale button."""

    match: Match
    kind: Literal["standing"] = "standing"
    is_repeat: bool = False
    """It answers a second move on one board, which was not played."""


class SeatFound(Frozen):
    """The answer to someone for whom there is an open seat: where to take it."""

    match: Match
    kind: Literal["seat-found"] = "seat-found"


class SeatCall(Frozen):
    """Mentions someone under an open seat's pledge, since only a reply there can start it."""

    match: Match
    person: Person
    kind: Literal["seat-call"] = "seat-call"


class Refusal(Frozen):
    reason: Reason | Foul | WhenFault | Obstacle
    match: Match | None = None
    limit: int | None = None
    """The number that would have been taken."""
    choices: tuple[str, ...] = ()
    """What could be typed instead of words that read two ways."""
    kind: Literal["refusal"] = "refusal"
    fixture: NamedFixture | None = None


class GlazeShown(Frozen):
    glaze: str | None
    is_new: bool
    kind: Literal["glaze"] = "glaze"


class AccountChanged(Frozen):
    deed: AccountChange
    kind: Literal["done"] = "done"


class LinkCode(Frozen):
    code: str
    bot_handle: str
    seconds_valid: float
    linked_to: str | None
    kind: Literal["link-code"] = "link-code"


class PublishingShown(Frozen):
    choice: Publishing
    is_connected: bool
    kind: Literal["publishing"] = "publishing"


class CheckWanted(Frozen):
    """The platform is to check this link: that takes the network, so the house cannot."""

    link: str
    kind: Literal["check"] = "check"
    is_war: bool = False
    """Then the link is the id of the asker's own game of WAR."""


class AnalysisWanted(Frozen):
    """The platform is to analyse this Daisy match: that is too slow for a transaction."""

    match: Match
    kind: Literal["analysis"] = "analysis"


class Help(Frozen):
    game: str | None = None
    playing: Terms | None = None
    kind: Literal["help"] = "help"


class Question(Frozen):
    """The house asks whether something was meant. A yes does it."""

    id: str
    words: str
    kind: Literal["question"] = "question"


class LeftAlone(Frozen):
    """The answer to a no."""

    kind: Literal["left-alone"] = "left-alone"


class ResultShared(Frozen):
    kind: Literal["result-shared"] = "result-shared"


class Introduction(Frozen):
    kind: Literal["introduction"] = "introduction"


class Silence(Frozen):
    """Nothing to say, as for an event that was handled before."""

    kind: Literal["silence"] = "silence"


Remark: TypeAlias = (
    GlazeShown
    | AccountChanged
    | LinkCode
    | PublishingShown
    | Question
    | LeftAlone
    | Introduction
    | ResultShared
)
"""Outcomes that are the same sentence or two on every platform."""

Reported: TypeAlias = WarReport | TournamentReport | Ruling | StatsReport | SaveNews | DailyReport
"""Outcomes that are a few lines, cut to fit each platform."""
SeatNews: TypeAlias = SeatFound | SeatCall
"""Only where matches are posts."""
Outcome: TypeAlias = (
    MatchUpdate
    | SeatNews
    | Nudge
    | BoardCheck
    | MatchStatus
    | Refusal
    | Remark
    | Reported
    | WarUpdate
    | TournamentChanged
    | CheckWanted
    | AnalysisWanted
    | Help
    | Silence
)


class RefusedError(Exception):
    """Whatever the command has written or queued so far is undone."""

    def __init__(
        self,
        reason: Reason | Foul | WhenFault | Obstacle,
        match: Match | None = None,
        limit: int | None = None,
        choices: tuple[str, ...] = (),
        fixture: NamedFixture | None = None,
    ) -> None:
        super().__init__(reason)
        self.refusal = Refusal(reason, match, limit, choices, fixture=fixture)
