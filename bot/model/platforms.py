"""What each platform can do. The house goes by this, and never by a platform's name."""

from dataclasses import dataclass
from typing import assert_never

from bot.config import Settings
from bot.model.people import Platform

PUBLISHER = Platform.BLUESKY
"""Where records and results are published, and where a linked player's identity is from."""
REPO_SYNC = Platform.WEB
CHAT_PLATFORMS = (Platform.DISCORD, Platform.BLUESKY)


@dataclass(frozen=True, slots=True)
class Capabilities:
    is_connected: bool = False
    has_dids: bool = False
    """A person's key is a DID, and their name a handle that a domain proves."""
    is_public: bool = False
    """Matches are posts in threads: anyone can read them, and the write budget pays for them."""
    has_servers: bool = False
    """It is made of communities, each with its own staff and its own choice of what to publish."""
    is_one_screen: bool = False
    """Everyone shares a keyboard, so they see every answer and are all trusted."""
    uses_beacon: bool = False
    """Its presses prove nothing, but it dates each message, so the beacon salts a pledge."""
    calls_per_message: int = 50
    flood_limit: tuple[int, float] | None = None
    """How many acts one person gets, and in how many seconds."""


def capabilities(platform: Platform, settings: Settings) -> Capabilities:
    match platform:
        case Platform.DISCORD:
            limit = settings.discord.presses_per_minute, 60
            return Capabilities(
                bool(settings.discord.token), has_servers=True, uses_beacon=True, flood_limit=limit
            )
        case Platform.BLUESKY:
            return Capabilities(
                settings.bluesky.is_on,
                has_dids=True,
                is_public=True,
                calls_per_message=6,
                flood_limit=(settings.bluesky.posts_per_hour, 3600),
            )
        case Platform.TERMINAL:
            return Capabilities(is_one_screen=True)
        case Platform.WEB | Platform.HOUSE:
            return Capabilities()
    assert_never(platform)
