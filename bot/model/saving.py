"""Keeping players' records in their own repos."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from bot.model.commands import Command
from bot.model.frozen import Frozen
from bot.model.people import Person


class Save(Command):
    is_for_war: bool = False


class KeepWar(Command):
    keeps_web: bool


@dataclass(frozen=True, slots=True)
class Ticket:
    """What a sign-in link stands for."""

    asker: Person
    did: str | None
    """The one account that may sign in. None for a Discord player who has yet to link."""
    is_for_war: bool


class Step(StrEnum):
    """What happens next to a player's WAR record."""

    ADOPT = "adopt"
    OVERWRITE = "overwrite"
    SWAP = "swap"
    ASK = "ask"
    """Nothing, until they say which state to keep."""


@dataclass(slots=True)
class WarCopy:
    account_id: int
    step: Step = Step.ADOPT
    cid: str | None = None
    unconfirmed: list[str] = field(default_factory=list)
    """The CIDs of writes that got no answer, and so may have landed."""


@dataclass(slots=True)
class Grant:
    did: str
    contact: Person
    sealed: str | None = field(repr=False)
    """The encrypted tokens. None once the PDS has refused them."""
    saves_matches: bool = False
    war: WarCopy | None = None
    is_told_of_outage: bool = False


class SaveStatus(StrEnum):
    SIGN_IN = "sign-in"
    OFF = "off"
    ALREADY = "already"
    REVOKED = "revoked"
    OUT_OF_REACH = "out-of-reach"
    ADOPTED = "adopted"
    MOVED_ON = "moved-on"
    UNREADABLE = "unreadable"
    KEEPING_WEB = "keeping-web"
    KEEPING_BOT = "keeping-bot"
    NOTHING_TO_CHOOSE = "nothing-to-choose"


class SaveNews(Frozen):
    tidings: SaveStatus
    is_for_war: bool = False
    url: str | None = None
    kind: Literal["save-news"] = "save-news"
