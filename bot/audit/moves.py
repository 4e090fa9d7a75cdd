"""Which of a player's posts show that they took part."""

from bot.atproto.posts import TYPED_MENTION
from bot.model import commands
from bot.model.people import Person, Platform
from bot.model.talk import Introduce, Reply
from bot.model.tournaments import CheckIn
from bot.model.war import FlipCards
from bot.parsing.talk import read

_MOVES = (
    commands.Challenge,
    commands.Accept,
    commands.Rematch,
    commands.Ready,
    commands.Play,
    commands.Again,
    commands.Reveal,
    commands.Commit,
    FlipCards,
    CheckIn,
    Introduce,
    Reply,
)
_NO = Reply(is_yes=False)
_MOST_NAMES = 4


def move_in(text: str) -> commands.Command | None:
    """The house's handle may have changed since, so each name in turn is taken to be its."""
    names = list(dict.fromkeys(name.lower() for name in TYPED_MENTION.findall(text)))
    for house in (None, *names[:_MOST_NAMES]):
        talk = read(_without(text, house), _anyone)
        # A post may have been taken for a move under any post of the house's.
        for guess in [*talk.readings, *talk.guesses]:
            if guess.is_sure and isinstance(guess.command, _MOVES) and guess.command != _NO:
                return guess.command
    return None


def _without(text: str, name: str | None) -> str:
    return TYPED_MENTION.sub(lambda found: " " if found[1].lower() == name else found[0], text)


def _anyone(name: str) -> Person:
    return Person(Platform.BLUESKY, name, name)
