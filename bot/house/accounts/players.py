"""Accounts, glazes, taking a seat, and who is a referee."""

from bot.config import Settings
from bot.games.glazes import GLAZES
from bot.games.table import DiceGame
from bot.house.transaction import Transaction
from bot.model.commands import ChooseGlaze
from bot.model.match import Player
from bot.model.outcomes import GlazeShown, Reason, RefusedError
from bot.model.people import THE_HOUSE, Account, Origin, Person
from bot.model.platforms import CHAT_PLATFORMS, capabilities
from bot.records.ids import GUEST_HANDLE, guest_did


async def enrol(tx: Transaction, person: Person) -> Account:
    accounts = tx.tables.accounts
    await accounts.rename(person)
    if (account := await accounts.find(person)) is None:
        if tx.on(person).has_dids:
            account = await accounts.add(person, person.key, person.name)
        else:
            account = await accounts.add(person, guest_did(tx.entropy(32)), GUEST_HANDLE)
    if tx.origin and tx.origin.person == person and tx.on(person).has_servers:
        await accounts.note_nickname(tx.origin.place.league, person)
    return account


async def name_the_house(tx: Transaction, did: str, handle: str) -> None:
    await tx.tables.accounts.add(THE_HOUSE, did, handle)


async def take_seat(
    tx: Transaction, person: Person, game: DiceGame, facing: Player | None = None
) -> Player:
    """Seat a person. Where glazes must differ, whoever sat down first keeps theirs."""
    account = await enrol(tx, person)
    free = [glaze for glaze in game.glazes if not facing or glaze != facing.glaze]
    allowed = game.glazes if game.shares_glazes else free
    glaze = next((glaze for glaze in account.glazes if glaze in allowed), free[0])
    return Player(account.id, person, account.did, account.handle, glaze)


async def choose_glaze(tx: Transaction, origin: Origin, command: ChooseGlaze) -> GlazeShown:
    if command.glaze is None:
        known = await tx.tables.accounts.find(origin.person)
        return GlazeShown(known.glazes[0] if known and known.glazes else None, is_new=False)
    if command.glaze not in GLAZES:
        raise RefusedError(Reason.UNKNOWN_GLAZE)
    account = await enrol(tx, origin.person)
    newest = list(dict.fromkeys([command.glaze, *account.glazes]))
    await tx.tables.accounts.set_glazes(account.id, newest[:2])
    return GlazeShown(command.glaze, is_new=True)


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
    return referees_under(tx.settings, person)


def referees_under(settings: Settings, person: Person) -> bool:
    on = capabilities(person.platform, settings)
    # A handle is proven by its domain, whereas anyone can take any name on Discord.
    names = {person.key, person.name} if on.has_dids else {person.key}
    return on.is_one_screen or not names.isdisjoint(settings.war.refs)
