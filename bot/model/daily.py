"""The daily game's days, entries and standings, and what is asked and told of them."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from typing import Literal, TypeAlias

from bot.games import daily
from bot.games.beacon import due_at, first_round_from
from bot.model.commands import Command
from bot.model.frozen import Frozen
from bot.model.people import Person

RESULTS_LANE = "daily results"
RECEIPTS_LANE = "daily receipts"


def close_of(day: date, closes: time) -> datetime:
    """A day is named by the UTC date on which it closes."""
    return datetime.combine(day, closes, UTC)


def round_of(closes_at: datetime) -> int:
    """Return the beacon's round that rolls a day's dice."""
    return first_round_from(closes_at.timestamp() + daily.ROLLED_AFTER_SECONDS)


def next_close(now: datetime, closes: time, after: date = date.min) -> datetime:
    """Return the first close that is still ahead, on a later date than `after`."""
    close = close_of(max(now.astimezone(UTC).date(), after + timedelta(days=1)), closes)
    return close if close > now else close + timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Day:
    number: int
    """Counts this house's games from 1. A date on which it held none has no number."""
    closes_at: datetime
    round: int
    signature: str | None = None
    """The round's, once every entry has been scored."""

    @property
    def date(self) -> date:
        return self.closes_at.astimezone(UTC).date()

    @property
    def week(self) -> int:
        """Goes up by one each Monday."""
        return (self.date.toordinal() - 1) // 7

    @property
    def rolled_at(self) -> datetime:
        return datetime.fromtimestamp(due_at(self.round), UTC)

    @property
    def turns(self) -> daily.Turns:
        assert self.signature is not None
        return daily.roll_turns(self.signature)

    @property
    def best_score(self) -> int:
        return daily.best_score(self.turns)


@dataclass(frozen=True, slots=True)
class DailyRecord:
    """What someone's scored entries add up to, as of their last."""

    last_day: int = 0
    week: int = 0
    week_score: int = 0
    week_days: int = 0
    streak: int = 0

    def after(self, day: Day, score: int, must_have_played: int) -> "DailyRecord":
        """A streak goes on if it reaches back to the day numbered `must_have_played`."""
        week = self if self.week == day.week else DailyRecord()
        streak = self.streak if self.last_day >= must_have_played else 0
        return DailyRecord(
            day.number, day.week, week.week_score + score, week.week_days + 1, streak + 1
        )


@dataclass(frozen=True, slots=True)
class DailyResult:
    day: Day
    entry: tuple[int, ...]
    rank: int
    players: int
    """Both count everyone who entered, on any platform."""

    @property
    def turn_scores(self) -> tuple[int, ...]:
        return daily.turn_scores(self.day.turns, self.entry)

    @property
    def score(self) -> int:
        return sum(self.turn_scores)


class DailyPeriod(StrEnum):
    DAY = "day"
    WEEK = "week"
    STREAKS = "streaks"


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    person: Person | None
    """None for a guest, who has no name outside their server."""
    value: int
    """Points, or the days of a streak."""
    entry: tuple[int, ...] = ()
    """Only in a day's standings."""
    days: int = 0
    """How many were played. Only in a week's standings."""


@dataclass(frozen=True, slots=True)
class Winners:
    """The top of a day's public table."""

    players: int
    score: int
    count: int
    named: tuple[Person, ...]
    """The first few who may be named."""


def post_subject(day: Day) -> str:
    """Return what the post that opens a day is noted as being about."""
    return f"daily {day.number}"


class EnterDaily(Command):
    numbers: tuple[int, ...]
    """As typed. Any that are no entry, or none at all, get the range and an example."""
    meant_for: int | None = None
    """The day whose post it answers. It goes to the open day all the same."""


class ShowDaily(Command):
    is_taking_back: bool = False
    """They asked to withdraw or change their entry, so must hear that it stands."""


class ShowDailyStandings(Command):
    period: DailyPeriod = DailyPeriod.DAY
    page: int = 1


class ChooseDailyChannel(Command):
    channel: str | None
    """None stops the server's daily post."""


class DailyStatus(Frozen):
    """Where one person stands."""

    today: Day
    entry: tuple[int, ...] | None = None
    last: DailyResult | None = None
    streak: int = 0
    awaited: Day | None = None
    """A day that they entered, which has closed and has no dice yet."""
    kind: Literal["daily-status"] = "daily-status"


class DailyEntered(Frozen):
    """On Bluesky the receipt is a like of the post that it answers."""

    status: DailyStatus
    is_change: bool = False
    missed: int | None = None
    """The day whose post it answers, if that has closed."""
    kind: Literal["daily-entered"] = "daily-entered"


class DailyScored(Frozen):
    """The result of an entry that was a post. These wait in one lane, a few at a time."""

    result: DailyResult
    streak: int
    kind: Literal["daily-scored"] = "daily-scored"


class DailyStandings(Frozen):
    period: DailyPeriod
    day: Day | None
    """The day shown, or for the other periods the last that counts. None before any result."""
    lines: tuple[Standing, ...] = ()
    players: int = 0
    page: int = 1
    pages: int = 1
    own: Standing | None = None
    is_of_server: bool = False
    top: int = 0
    winners: int = 0
    """How many have the top value. Like `players`, it counts those who may not be listed."""


class DailyStandingsWanted(Frozen):
    """The platform reads the table as it answers, since that is too slow for a transaction."""

    period: DailyPeriod
    page: int
    kind: Literal["daily-standings-wanted"] = "daily-standings-wanted"


class DailyPost(Frozen):
    """A place's one post of the day. It names nobody: its table is read when it is sent."""

    today: Day
    last: Day | None
    kind: Literal["daily-post"] = "daily-post"


class DailyChannelChosen(Frozen):
    channel: str | None
    kind: Literal["daily-channel"] = "daily-channel"


DailyReport: TypeAlias = (
    DailyStatus | DailyEntered | DailyScored | DailyStandingsWanted | DailyPost | DailyChannelChosen
)
