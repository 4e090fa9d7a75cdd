"""What a person can ask of the house."""

from dataclasses import dataclass, field

from bot.games.table import Move, Terms
from bot.model.people import Person, Publishing


@dataclass(frozen=True, slots=True)
class Command:
    pass


@dataclass(frozen=True, slots=True)
class Challenge(Command):
    terms: Terms
    opponent: Person | None
    """`THE_HOUSE` for a solo match, and None for an open seat."""
    commitment: str | None = None
    opponent_follows: bool = False
    """Whether they follow the bot, which may then mention them."""


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchCommand(Command):
    """A button names its match and move. Words leave the house to find the match."""

    match_id: str | None = None
    seen_move: int | None = None


@dataclass(frozen=True, slots=True)
class Accept(MatchCommand):
    phrase: str | None = field(default=None, repr=False)
    commitment: str | None = None


@dataclass(frozen=True, slots=True)
class Decline(MatchCommand):
    """Turn a challenge down or, from its challenger, withdraw it."""

    is_withdrawal: bool = False
    """Which is meant by someone who has both made a challenge and received one."""


@dataclass(frozen=True, slots=True)
class Play(MatchCommand):
    move: Move
    phrase: str | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Ready(MatchCommand):
    phrase: str | None = field(default=None, repr=False)
    commitment: str | None = None


@dataclass(frozen=True, slots=True)
class Reveal(MatchCommand):
    """Give the next link of one's own chain."""

    link: str
    is_roll: bool
    """Whether it calls one's own roll, as against answering for the coin or the other seat's."""


@dataclass(frozen=True, slots=True)
class Commit(MatchCommand):
    commitment: str


@dataclass(frozen=True, slots=True)
class Again(MatchCommand):
    """Roll during a match, and rematch after one."""


@dataclass(frozen=True, slots=True)
class Stop(MatchCommand):
    """Bank during one's own turn. At any other time it is not a move."""


@dataclass(frozen=True, slots=True)
class Rematch(MatchCommand):
    commitment: str | None = None


@dataclass(frozen=True, slots=True)
class ShowStatus(MatchCommand):
    pass


@dataclass(frozen=True, slots=True)
class ChooseGlaze(Command):
    glaze: str | None
    """None asks what there is."""


@dataclass(frozen=True, slots=True)
class AskHelp(Command):
    pass


@dataclass(frozen=True, slots=True)
class Unclear(Command):
    """Words that are no command."""

    is_addressed: bool = True
    """False for a reply that does not mention the bot, which is more likely talk."""


@dataclass(frozen=True, slots=True)
class NameStranger(Command):
    """A command about someone whom the platform cannot find."""


@dataclass(frozen=True, slots=True)
class Check(Command):
    link: str | None


@dataclass(frozen=True, slots=True)
class Mute(Command):
    is_on: bool


@dataclass(frozen=True, slots=True)
class Forget(Command):
    pass


@dataclass(frozen=True, slots=True)
class AskLinkCode(Command):
    pass


@dataclass(frozen=True, slots=True)
class LinkAccount(Command):
    code: str = field(repr=False)


@dataclass(frozen=True, slots=True)
class UnlinkAccount(Command):
    pass


@dataclass(frozen=True, slots=True)
class ChoosePublishing(Command):
    choice: Publishing | None
