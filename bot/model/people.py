"""Who is speaking, and where."""

from dataclasses import dataclass
from enum import StrEnum

from bot.games.pledge import PostRef

HOUSE_NAME = "Daisychain"


class Platform(StrEnum):
    DISCORD = "discord"
    TERMINAL = "terminal"
    HOUSE = "house"
    """Where the bot's own account lives."""


@dataclass(frozen=True, slots=True)
class Person:
    """Someone as their platform reports them."""

    platform: Platform
    key: str
    """What stays when they change their name."""
    name: str
    is_bot: bool = False

    def is_same(self, other: "Person | None") -> bool:
        return other is not None and (self.platform, self.key) == (other.platform, other.key)


THE_HOUSE = Person(Platform.HOUSE, "bot", HOUSE_NAME, is_bot=True)


@dataclass(frozen=True, slots=True)
class Account:
    id: int
    did: str
    handle: str
    glaze: str | None


@dataclass(frozen=True, slots=True)
class Place:
    platform: Platform
    channel: str
    community: str = ""
    """The Discord server, where there is one."""


@dataclass(frozen=True, slots=True)
class Origin:
    """The facts of one click, post or typed line."""

    event_id: str
    person: Person
    place: Place
    post: PostRef | None = None
