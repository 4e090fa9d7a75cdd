"""A tournament, what can be asked about one, and the news of it."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from enum import Enum, StrEnum, auto
from typing import Literal, TypeAlias

from bot.games.brackets import Bracket, Format, How
from bot.games.table import Terms
from bot.model.commands import Command
from bot.model.frozen import Frozen
from bot.model.next_steps import NextStep
from bot.model.people import Obstacle, Person, Place
from bot.model.schedule import Schedule
from bot.model.time_control import TimeControl

SIGN_UP_LASTS = timedelta(days=3)
CHECK_IN_LASTS = timedelta(minutes=15)
SHORTEST_CHECK_IN = timedelta(minutes=5)
BEST_OF = (1, 3, 5)
LONGEST_NAME = 50
MOST_MISSED = 3
ARENA_MINUTES, SHORTEST_ARENA, LONGEST_ARENA = 30, 1, 240
ARENA_READY_SECONDS = 30


class Stage(StrEnum):
    SCHEDULED = "scheduled"
    SIGN_UP = "sign-up"
    CHECK_IN = "check-in"
    RUNNING = "running"
    FINISHED = "finished"
    CALLED_OFF = "called-off"

    @property
    def is_open(self) -> bool:
        return self in (Stage.SIGN_UP, Stage.CHECK_IN)

    @property
    def is_upcoming(self) -> bool:
        return self.is_open or self is Stage.SCHEDULED

    @property
    def is_live(self) -> bool:
        return self.is_upcoming or self is Stage.RUNNING


@dataclass(frozen=True, slots=True)
class Plan:
    """What the organiser chose. Each tournament of a schedule hands it on to the next."""

    schedule: Schedule
    terms: Terms
    format: Format
    best_of: int
    cap: int
    role: str | None = None
    rounds: int | None = None
    """A Swiss's. None is enough to find a winner."""
    minutes: int | None = None
    """An arena's."""
    clock: TimeControl | None = None
    """None in a plan of the first release, which has the platform's limit for a move alone."""
    name: str = ""
    """An organiser's own words."""


@dataclass(slots=True)
class Entrant:
    person: Person
    is_here: bool = False


@dataclass(frozen=True, slots=True)
class Regular:
    """Someone who is signed up for every date of a series."""

    person: Person
    missed: int = 0
    """How many in a row they have not checked in for."""


@dataclass(slots=True)
class Tournament:
    id: str
    number: int
    """Its schedule's, by which people name it."""
    place: Place
    creator: Person
    plan: Plan
    slot: datetime
    """The start that the schedule gave it."""
    starts_at: datetime
    stage: Stage = Stage.SCHEDULED
    entrants: list[Entrant] = field(default_factory=list)
    """In the order they joined, and from the start on in the order of their seeds."""
    bracket: Bracket | None = None
    playing: dict[int, str] = field(default_factory=dict)
    """The current match of each open fixture."""
    paused_by: Obstacle | None = None
    moved_from: date | None = None
    """The day in its series that it was moved from, on its own."""
    table_numbers: dict[int, int] = field(default_factory=dict)
    """Where each fixture in `playing` is played."""
    ends_at: datetime | None = None
    """An arena's, once it has started."""
    held_since: datetime | None = None
    """When an organiser paused it. No fixture opens until they resume."""
    finished_at: datetime | None = None
    disqualified: list[str] = field(default_factory=list)
    """The uids of those who cannot join again by themselves."""
    edition: int = 0
    """How many of its series have been played, with itself. 0 in one of the first release."""
    regulars: list[Regular] = field(default_factory=list)
    """Only a series' next tournament has them."""
    byes_told: list[int] = field(default_factory=list)
    """The last round whose byes were told, and then their seeds."""
    invited_to: str = ""
    """A digest of what its invitation says, while sign-up is open on a public platform."""

    @property
    def champion(self) -> Person | None:
        seed = self.bracket.champion if self.bracket else None
        return self.people[seed - 1] if seed else None

    @property
    def people(self) -> list[Person]:
        return [entrant.person for entrant in self.entrants]

    @property
    def uids(self) -> set[str]:
        return {person.uid for person in (self.creator, *self.people) if person.key}

    @property
    def next_starts(self) -> list[datetime]:
        starts = [self.starts_at]
        while len(starts) < 3 and (following := self.following(starts[-1])):
            starts.append(following)
        return starts

    def has_regular(self, person: Person) -> bool:
        return any(person.is_same(each.person) for each in self.regulars)

    def drop_regular(self, person: Person) -> None:
        self.regulars = [each for each in self.regulars if not person.is_same(each.person)]

    def has_match(self, person: Person) -> bool:
        seed, fixtures = self.place_of(person), self.bracket.open() if self.bracket else []
        return any(seed in each.seeds and each.number in self.playing for each in fixtures)

    def next_for(self, person: Person) -> NextStep:
        bracket, seed = self.bracket, self.place_of(person)
        if bracket is None or not self.stage.is_live:
            return NextStep.OVER
        if seed is None or seed in bracket.dropped:
            return NextStep.WITHDRAWN
        if self.has_match(person):
            return NextStep.PLAYING
        if seed in bracket.resting:
            return NextStep.PAUSED if bracket.format is Format.ARENA else NextStep.WITHDRAWN
        if bracket.format is Format.SWISS and any(
            (each.how, each.winner, each.round) == (How.BYE, seed, bracket.rounds[0])
            for each in bracket.fixtures()
        ):
            return NextStep.BYE
        if not bracket.is_out(seed):
            return NextStep.WAITING
        return NextStep.OUT if bracket.format in (Format.SINGLE, Format.DOUBLE) else NextStep.DONE

    def unnamed(self) -> "Tournament":
        """Return it without its organiser's words, which must not leave their server."""
        return replace(self, plan=replace(self.plan, name=""))

    def following(self, after: datetime) -> datetime | None:
        """Return the first start in its series that is later than both it and that moment."""
        schedule = self.plan.schedule
        given_up = [schedule.start_on(self.moved_from)] if self.moved_from else []
        return schedule.next_after(max(self.slot, after, *given_up))

    def place_of(self, person: Person) -> int | None:
        """Return where someone stands in `entrants`, from 1. After the start that is their seed."""
        return next((n for n, each in enumerate(self.people, 1) if person.is_same(each)), None)


@dataclass(frozen=True, slots=True)
class Options:
    """None leaves an option as it is, or at its default."""

    when: str | None = None
    zone: str | None = None
    game: str | None = None
    target: int | None = None
    format: Format | None = None
    best_of: int | None = None
    cap: int | None = None
    channel: str | None = None
    role: str | None = None
    """Empty stops the pings."""
    rounds: int | None = None
    minutes: int | None = None
    clock: str | None = None
    """As it was typed."""
    name: str | None = None
    """Empty takes the name away."""


class CreateTournament(Command):
    options: Options


class ListTournaments(Command):
    wants_help: bool = False


class TournamentCommand(Command, kw_only=True):
    """A button gives the id. People give the number, or leave the house to find it."""

    tournament_id: str | None = None
    number: int | None = None


class Join(TournamentCommand):
    is_return: bool = False
    """It is only for coming back, and never signs anyone up."""


class Leave(TournamentCommand):
    is_pause: bool = False
    """It is only for an arena, where it costs nothing."""


class JoinSeries(TournamentCommand):
    pass


class LeaveSeries(TournamentCommand):
    pass


class ShowWinners(TournamentCommand):
    pass


class ShowNext(TournamentCommand):
    pass


class CheckIn(TournamentCommand):
    pass


class ShowBracket(TournamentCommand):
    pass


class EditTournament(TournamentCommand):
    options: Options


class StartTournament(TournamentCommand):
    pass


class SkipTournament(TournamentCommand):
    pass


class EndTournament(TournamentCommand):
    asks_first: bool = False
    """If it would delete a repeating schedule, do nothing and answer with `ABOUT_TO_END`."""
    is_confirmed: bool = False
    """It answers that question, so it never stops a bracket that has begun since."""


class DropPlayer(TournamentCommand):
    player: Person


class DatesMoved(Enum):
    """What a change of time does to a series."""

    NEXT = auto()
    EVERY = auto()
    ENDS_SERIES = auto()


class Event(StrEnum):
    CREATED = "created"
    EDITED = "edited"
    SIGN_UP = "sign-up"
    CHECK_IN = "check-in"
    STARTED = "started"
    FINISHED = "finished"
    NO_PODIUM = "no-podium"
    TOO_FEW = "too-few"
    MISSED = "missed"
    SKIPPED = "skipped"
    ENDED = "ended"
    CLOSED_EARLY = "closed-early"
    ABOUT_TO_END = "about-to-end"
    JOINED = "joined"
    HERE = "here"
    LEFT = "left"
    DROPPED = "dropped"
    PROMOTED = "promoted"
    MOVED = "moved"
    BYE = "bye"
    PLACE_GAINED = "place-gained"
    PLACE_LOST = "place-lost"
    LEFT_OUT = "left-out"
    JOINED_ALL = "joined-all"
    LEFT_ALL = "left-all"
    MISSED_TOO_MANY = "missed-too-many"
    WINNERS = "winners"
    NEXT = "next"
    NO_ROOM = "no-room"
    SHOWN = "shown"
    PAUSED = "paused"

    @property
    def shows_bracket(self) -> bool:
        return self in (Event.STARTED, Event.FINISHED, Event.SHOWN)


class TournamentNews(Frozen):
    tournament: Tournament
    event: Event
    person: Person | None = None
    next_start: datetime | None = None
    is_muted: bool = False
    """Whether `person` has muted the bot, and so gets no call."""
    about: tuple[Person, ...] = ()
    winners: tuple[tuple[int, Person], ...] = ()
    """By edition, the newest first."""
    kind: Literal["tournament-news"] = "tournament-news"
    reader: int | None = None
    """The seed of whoever asked to see it."""

    @property
    def thread(self) -> str | None:
        """Answers to one player are not where the tournament's own posts go on from."""
        is_personal = self.person is not None or self.event in (Event.SHOWN, Event.WINNERS)
        return None if is_personal else f"tournament {self.tournament.id}"


class TournamentsShown(Frozen):
    tournaments: list[Tournament]
    kind: Literal["tournaments"] = "tournaments"
    is_help: bool = False


class TournamentChanged(Frozen):
    """For a platform that edits a tournament's messages: they are behind."""

    tournament_id: str
    kind: Literal["tournament-changed"] = "tournament-changed"


TournamentReport: TypeAlias = TournamentNews | TournamentsShown
