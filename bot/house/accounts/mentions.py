"""Who may be mentioned: someone who has spoken to the bot or follows it, and has not muted it."""

from dataclasses import replace

from bot.house.transaction import Transaction
from bot.model.commands import Mute
from bot.model.match import Match, Phase
from bot.model.outcomes import AccountChange, AccountChanged
from bot.model.people import NEVER_INVITE, Origin, Person
from bot.store import Tables


async def may_mention(
    tables: Tables, person: Person, *, about: Match | None = None, follows: bool = False
) -> bool:
    """A follower is known from the caller's look-up, or from the one made for their challenge."""
    contact = await tables.accounts.contact(person.uid)
    is_invited = about and about.phase is Phase.CHALLENGE and contact.invited_to == about.id
    return not contact.is_muted and bool(contact.has_spoken or follows or is_invited)


async def note_speaker(tx: Transaction, person: Person) -> None:
    if not (contact := await tx.tables.accounts.contact(person.uid)).has_spoken:
        await tx.tables.accounts.set_contact(person.uid, replace(contact, has_spoken=True))


async def note_invited_follower(tx: Transaction, person: Person, match: Match) -> None:
    if (contact := await tx.tables.accounts.contact(person.uid)).invited_to != NEVER_INVITE:
        await tx.tables.accounts.set_contact(person.uid, replace(contact, invited_to=match.id))


async def mute(tx: Transaction, origin: Origin, command: Mute) -> AccountChanged:
    accounts, uid = tx.tables.accounts, origin.person.uid
    await accounts.set_contact(uid, replace(await accounts.contact(uid), is_muted=command.is_on))
    return AccountChanged(AccountChange.MUTED if command.is_on else AccountChange.UNMUTED)
