"""Who the operator's refs are."""

from bot.config import Settings
from bot.model.people import Person, Platform


def referees_on(settings: Settings, platform: Platform) -> list[Person]:
    """A Discord ref is an id, and a Bluesky ref a DID or a handle."""
    is_on = {
        Platform.DISCORD: bool(settings.discord.token),
        Platform.BLUESKY: settings.bluesky.is_on,
    }
    refs = [ref for ref in settings.war.refs if ref.isdecimal() == (platform is Platform.DISCORD)]
    return [Person(platform, ref, ref) for ref in refs if is_on[platform]]


def is_referee(settings: Settings, person: Person) -> bool:
    # A handle is proven by its domain, whereas anyone can take any name on Discord.
    names = {person.key, person.name} if person.platform is Platform.BLUESKY else {person.key}
    return person.platform is Platform.TERMINAL or not names.isdisjoint(settings.war.refs)
