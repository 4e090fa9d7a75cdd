"""Which of a player's posts show that they took part."""

from bot.atproto.posts import TYPED_MENTION
from bot.model import commands
from bot.model.people import Person, Platform
from bot.model.war import FlipCards
from bot.parsing.commands import parse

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
)
_MOST_NAMES = 4


def move_in(text: str) -> commands.Command | None:
    """The house's handle may have changed since, so each name in turn is taken to be its."""
    names = list(dict.fromkeys(name.lower() for name in TYPED_MENTION.findall(text)))
    for house in (None, *names[:_MOST_NAMES]):
        if isinstance(command := parse(_without(text, house), _anyone), _MOVES):
            return command
    return None


def _without(text: str, name: str | None) -> str:
    return TYPED_MENTION.sub(lambda found: " " if found[1].lower() == name else found[0], text)


def _anyone(name: str) -> Person:
    return Person(Platform.BLUESKY, name, name)
