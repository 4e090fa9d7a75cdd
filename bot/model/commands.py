"""What a person can ask of the house."""

from dataclasses import field

from bot.games.strategy import Level
from bot.games.table import Move, Terms
from bot.model.frozen import Frozen
from bot.model.people import Person, Publishing

FIRST_GAME = Terms("daisy", 20, Level.EASY)
"""What a newcomer is dealt."""


class Command(Frozen):
    pass


class Challenge(Command):
    terms: Terms
    opponent: Person | None
    """`THE_HOUSE` for a solo match, and None for an open seat."""
    commitment: str | None = None
    opponent_follows: bool = False
    """Whether they follow the bot, which may then mention them."""
    takes_any_seat: bool = False
    """Whether someone else's open seat will do, in place of a new one."""


class MatchCommand(Command, kw_only=True):
    """A button names its match and move. Words leave the house to find the match."""

    match_id: str | None = None
    seen_move: int | None = None


class Accept(MatchCommand):
    phrase: str | None = field(default=None, repr=False)
    commitment: str | None = None


class TakeSeat(MatchCommand):
    """Ask, from outside its thread, for an open seat."""


class Share(Command):
    """Post a result on its own."""

    game_id: str | None = None


class Decline(MatchCommand):
    """Turn a challenge down or, from its challenger, withdraw it."""

    is_withdrawal: bool = False
    """Which is meant by someone who has both made a challenge and received one."""


class Play(MatchCommand):
    move: Move
    phrase: str | None = field(default=None, repr=False)


class Ready(MatchCommand):
    phrase: str | None = field(default=None, repr=False)
    commitment: str | None = None


class Reveal(MatchCommand):
    """Give the next link of one's own chain."""

    link: str
    is_roll: bool
    """Whether it calls one's own roll, as against answering for the coin or the other seat's."""


class Commit(MatchCommand):
    commitment: str


class Again(MatchCommand):
    """Roll during a match, and rematch after one."""


class Stop(MatchCommand):
    """Bank during one's own turn. At any other time it is not a move."""


class Rematch(MatchCommand):
    commitment: str | None = None
    target: int | None = None
    """None keeps the last match's, as it does for `level`."""
    level: Level | None = None


class ShowStatus(MatchCommand):
    is_repeat: bool = False
    """It stands for a second move on one board."""


class ShowAnalysis(MatchCommand):
    """Show how luck and choices decided a finished Daisy match."""


class ChooseGlaze(Command):
    glaze: str | None
    """None asks what there is."""


class AskHelp(Command):
    game: str | None = None
    """The dice game whose rules are wanted, if one was named."""
    playing: Terms | None = None
    """The terms of the match in which it was asked."""


class Unclear(Command):
    """Words that are no command."""

    is_addressed: bool = True
    """False for a reply that does not mention the bot, which is more likely talk."""


class NameStranger(Command):
    """A command about someone whom the platform cannot find."""


class Check(Command):
    link: str | None


class Mute(Command):
    is_on: bool


class Forget(Command):
    pass


class AskLinkCode(Command):
    pass


class LinkAccount(Command):
    code: str = field(repr=False)


class UnlinkAccount(Command):
    pass


class ChoosePublishing(Command):
    choice: Publishing | None
