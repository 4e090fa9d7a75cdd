"""Who the operator's referees are. The setting and the players' words call them refs."""

from bot.house.transaction import Transaction
from bot.model.people import Person
from bot.model.platforms import CHAT_PLATFORMS, capabilities


def referees(tx: Transaction) -> list[Person]:
    """Where people have DIDs a referee is a DID or a handle, and elsewhere a number."""
    return [
        Person(platform, key, key)
        for platform in CHAT_PLATFORMS
        if (can := capabilities(platform, tx.settings)).is_connected
        for key in tx.settings.war.refs
        if key.isdecimal() != can.has_dids
    ]


def is_referee(tx: Transaction, person: Person) -> bool:
    # A handle is proven by its domain, whereas anyone can take any name on Discord.
    names = {person.key, person.name} if tx.on(person).has_dids else {person.key}
    return tx.on(person).is_one_screen or not names.isdisjoint(tx.settings.war.refs)
