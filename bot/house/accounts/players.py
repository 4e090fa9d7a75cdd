"""Accounts, glazes and taking a seat."""

from bot.games.glazes import GLAZES
from bot.games.table import DiceGame
from bot.house.transaction import Sitting
from bot.model.commands import ChooseGlaze
from bot.model.match import Player
from bot.model.outcomes import GlazeShown, Reason, RefusedError
from bot.model.people import THE_HOUSE, Account, Origin, Person, Platform
from bot.records.ids import GUEST_HANDLE, guest_did


async def enrol(sitting: Sitting, person: Person) -> Account:
    accounts = sitting.tables.accounts
    await accounts.rename(person)
    if known := await accounts.find(person):
        return known
    if person.platform is Platform.BLUESKY:
        return await accounts.add(person, person.key, person.name)
    return await accounts.add(person, guest_did(sitting.entropy(32)), GUEST_HANDLE)


async def name_the_house(sitting: Sitting, did: str, handle: str) -> None:
    await sitting.tables.accounts.add(THE_HOUSE, did, handle)


async def take_seat(
    sitting: Sitting, person: Person, game: DiceGame, facing: Player | None = None
) -> Player:
    """Seat a person. Where glazes must differ, whoever sat down first keeps theirs."""
    account = await enrol(sitting, person)
    free = [glaze for glaze in game.glazes if not facing or glaze != facing.glaze]
    allowed = game.glazes if game.shares_glazes else free
    glaze = next((glaze for glaze in account.glazes if glaze in allowed), free[0])
    return Player(account.id, person, account.did, account.handle, glaze)


async def choose_glaze(sitting: Sitting, origin: Origin, command: ChooseGlaze) -> GlazeShown:
    if command.glaze is None:
        known = await sitting.tables.accounts.find(origin.person)
        return GlazeShown(known.glazes[0] if known and known.glazes else None, is_new=False)
    if command.glaze not in GLAZES:
        raise RefusedError(Reason.UNKNOWN_GLAZE)
    account = await enrol(sitting, origin.person)
    newest = list(dict.fromkeys([command.glaze, *account.glazes]))
    await sitting.tables.accounts.set_glazes(account.id, newest[:2])
    return GlazeShown(command.glaze, is_new=True)
