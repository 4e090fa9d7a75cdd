"""Words whose meaning depends on the moment, and on the post that they answer."""

from dataclasses import dataclass
from enum import StrEnum

from bot.model.commands import Command


class Subject(StrEnum):
    """What one of our posts is about. The values are stored."""

    MATCH = "match"
    RESULT = "result"
    QUESTION = "question"
    HELP = "help"
    TOURNAMENT = "tournament"
    WAR_GAME = "war-game"
    WAR_RULES = "war-rules"
    PROPOSAL = "proposal"


@dataclass(frozen=True, slots=True)
class Topic:
    subject: Subject
    key: str = ""
    """The id of a match, a WAR game or a tournament, or a proposal's number."""
    move: int = 0


@dataclass(frozen=True, slots=True)
class Guess:
    """One thing that a post may mean."""

    command: Command
    is_sure: bool = True
    """Whether it may be done without asking first."""
    under: frozenset[Subject] = frozenset()
    """If any are given, it is meant only in answer to a post on one of these subjects."""


class Talk(Command):
    """What someone typed. The house takes the first meaning that fits the moment."""

    plain: Command | None = None
    """The command that the whole text is, if it is one. It comes before any guess."""
    guesses: tuple[Guess, ...] = ()
    is_addressed: bool = True
    """False for a reply that does not mention the bot, or a post that is for someone else."""
    is_overheard: bool = False
    """It neither mentions the bot nor answers it, so it is acted on or left alone."""

    @property
    def meanings(self) -> list[Command]:
        return [*filter(None, [self.plain]), *(guess.command for guess in self.guesses)]


class AskFirst(Command):
    """Ask whether this was meant, and do it on a yes."""

    command: Command


class Reply(Command):
    """A yes or a no to the question that the house last asked."""

    is_yes: bool


class Introduce(Command):
    """Say how to play, and deal a first game."""
