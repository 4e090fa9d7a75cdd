"""Words whose meaning depends on the moment, and on the post that they answer."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.model.commands import Command


class Subject(StrEnum):
    """What one of our posts is about. The values are stored."""

    MATCH = "match"
    SEAT = "seat"
    """It points to an open seat in another thread."""
    RESULT = "result"
    QUESTION = "question"
    HELP = "help"
    TOURNAMENT = "tournament"
    WAR_GAME = "war-game"
    WAR_RULES = "war-rules"
    PROPOSAL = "proposal"
    DAILY = "daily"


@dataclass(frozen=True, slots=True)
class Topic:
    subject: Subject
    key: str = ""
    """The id of a match, a WAR game, a tournament or a question, or a proposal's number.

    A day's post of the daily game has the number of the day that it opens.
    """
    move: int = 0
    """Or the score that a daily result gives."""


@dataclass(frozen=True, slots=True)
class Guess:
    """One thing that a post may mean."""

    command: Command
    is_sure: bool = True
    """Whether it may be done without asking first."""
    under: frozenset[Subject] = frozenset()
    """If any are given, it is meant only in answer to a post on one of these subjects."""
    may_name_target: bool = False
    """Before the first roll, "make it 50" more likely asks for a game to 50."""
    is_for_entrants: bool = False
    """It is meant only by someone who has entered an event, and has no match in that thread."""


class Audience(StrEnum):
    """Whom a post speaks to."""

    THE_BOT = "the-bot"
    THE_TABLE = "the-table"
    """It answers the bot or speaks of it, and may be meant for anyone."""
    OTHERS = "others"
    """It neither mentions the bot nor answers it."""


class Talk(Command):
    """What someone typed. The house takes the first meaning that fits the moment."""

    plain: Command | None = None
    """The command that the whole text is, if it is one."""
    guesses: tuple[Guess, ...] = ()
    audience: Audience = Audience.THE_BOT
    answers: str | None = None
    """The URI of our post that it replies to."""
    topic: Topic | None = None

    @property
    def readings(self) -> list[Guess]:
        """In order: what its topic gives it, the plain command, and the other guesses."""
        subject = self.topic.subject if self.topic else None
        return [
            *(guess for guess in self.guesses if subject in guess.under),
            *([Guess(self.plain)] if self.plain else []),
            *(guess for guess in self.guesses if not guess.under),
        ]

    def may_mean(self, *kinds: type[Command]) -> bool:
        return any(isinstance(guess.command, kinds) for guess in self.readings)

    def only(self, *kinds: type[Command]) -> "Talk":
        """Keep the readings that are sure, and of these kinds."""
        sure = (each for each in self.guesses if each.is_sure and isinstance(each.command, kinds))
        plain = self.plain if isinstance(self.plain, kinds) else None
        return replace(self, plain=plain, guesses=tuple(sure))


class AskFirst(Command):
    """Ask whether this was meant, and do it on a yes."""

    command: Command


@dataclass(frozen=True, slots=True)
class OpenQuestion:
    id: str
    command: Command


class Reply(Command):
    """A yes or a no. The house puts what it had asked about in the place of a yes."""

    is_yes: bool


class Introduce(Command):
    """Say how to play, and deal a first game."""
