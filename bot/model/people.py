"""Who is speaking, and where."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum

from bot.games.pledge import PostRef
from bot.records.ids import GUEST_HANDLE, SHORT_DID_PREFIX, handle_or_short_did, short_did

HOUSE_NAME = "Daisychain"
POSTS_KEPT = timedelta(days=400)
"""A post can turn up again for as long as its thread is read, unlike a click."""


class Platform(StrEnum):
    DISCORD = "discord"
    BLUESKY = "bluesky"
    TERMINAL = "terminal"
    WEB = "web"
    """Where players sign in, and from where their own repos are written."""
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
    username: str = field(default="", compare=False)
    """Stands in for a name that cannot be shown. Only Discord has one apart from the name."""

    def __post_init__(self) -> None:
        # Here, so that it holds for people read from the store as well.
        if self.platform is Platform.BLUESKY:
            object.__setattr__(self, "name", handle_or_short_did(self.key, self.name))

    @property
    def uid(self) -> str:
        """One string for this person on any platform. A DID is that already."""
        return self.key if self.platform is Platform.BLUESKY else f"{self.platform}:{self.key}"

    def is_same(self, other: "Person | None") -> bool:
        return other is not None and (self.platform, self.key) == (other.platform, other.key)


THE_HOUSE = Person(Platform.HOUSE, "bot", HOUSE_NAME, is_bot=True)
NOBODY = Person(Platform.HOUSE, "", "a former player")
"""Stands in for someone who asked to be forgotten."""


@dataclass(frozen=True, slots=True)
class Account:
    id: int
    did: str
    handle: str
    """As a record needs it, so never the short DID that stands in for an invalid one."""
    glazes: list[str]
    """Those chosen, newest first."""

    def __post_init__(self) -> None:
        if self.handle.startswith(SHORT_DID_PREFIX) and self.handle == short_did(self.did):
            object.__setattr__(self, "handle", GUEST_HANDLE)


NEVER_INVITE = "-"
"""`Contact.invited_to` of someone who asked to be forgotten."""


@dataclass(frozen=True, slots=True)
class Contact:
    """What decides whether the bot may mention someone."""

    has_spoken: bool = False
    invited_to: str = ""
    """The challenge in which a follower who has not spoken may be mentioned."""
    is_muted: bool = False


class Publishing(StrEnum):
    """Which of a server's results go to Bluesky."""

    ALL = "all"
    LINKED = "linked"
    NONE = "none"


@dataclass(frozen=True, slots=True)
class Place:
    platform: Platform
    channel: str
    community: str = ""
    """The Discord server, where there is one."""

    @property
    def league(self) -> str:
        """What shares ratings and tournaments: a Discord server, or all of another platform."""
        return f"{self.platform} {self.community}"


class Obstacle(StrEnum):
    """Why the bot can show nothing in a place."""

    BOT_REMOVED = "bot-removed"
    CHANNEL_GONE = "channel-gone"
    THREAD_LOCKED = "thread-locked"
    CANNOT_VIEW = "cannot-view"
    CANNOT_SEND = "cannot-send"
    CANNOT_SEND_IN_THREADS = "cannot-send-in-threads"
    REFUSED = "refused"
    """The platform gave no cause that we know."""


@dataclass(frozen=True, slots=True)
class Origin:
    """The facts of one click, post or typed line."""

    event_id: str
    person: Person
    place: Place
    post: PostRef | None = None
    """The post to answer. Its answer goes through the outbox, so that it is given once."""
    root: PostRef | None = None
    pledge_seen: str | None = None
    """The nearest pledge of ours that the post descends from."""
    manages_events: bool = False
    manages_server: bool = False
    pressed: str | None = None
    """The id of the message whose button was pressed."""
    is_from_repo: bool = False
    """The post was read from its author's repo, so it exists though the AppView may hide it."""
    is_in_thread: bool = False
    """On Discord, where a match that starts in a thread needs none of its own."""
    pressed_sent_at: datetime | None = None
    """When the pressed message was sent, by the platform's clock."""
    reachable_seats: tuple[str, ...] = ()
    """The open seats in whose threads the platform has found that this person can play."""
    blocked_seats: tuple[str, ...] = ()
    """The open seats whose players block this person, or are blocked by them."""
