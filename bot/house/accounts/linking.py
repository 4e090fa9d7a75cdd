"""Tying a Discord account to a Bluesky one, at the word of both."""

from datetime import timedelta

from bot.house.accounts import saving
from bot.house.accounts.players import enrol
from bot.house.transaction import Transaction
from bot.model.commands import AskLinkCode, LinkAccount, UnlinkAccount
from bot.model.outcomes import AccountChange, AccountChanged, LinkCode, Reason, RefusedError
from bot.model.people import THE_HOUSE, Origin
from bot.model.platforms import CHAT_PLATFORMS, capabilities
from bot.records.ids import GUEST_HANDLE, handle_or_short_did, is_guest

_VALID_FOR = timedelta(minutes=15)
# Thirty-two signs, none of which can be taken for another.
_ALPHABET = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"
_LENGTH = 10


async def give_code(tx: Transaction, origin: Origin, command: AskLinkCode) -> LinkCode:
    accounts, bluesky = tx.tables.accounts, tx.settings.bluesky
    if not bluesky.is_on or not bluesky.handle:
        raise RefusedError(Reason.NO_BLUESKY)
    account = await enrol(tx, origin.person)
    code = "".join(_ALPHABET[byte % len(_ALPHABET)] for byte in tx.entropy(_LENGTH))
    await accounts.offer_link(account.id, code, tx.now + _VALID_FOR)
    house = await accounts.find(THE_HOUSE)
    return LinkCode(
        code,
        house.handle if house and house.handle != GUEST_HANDLE else bluesky.handle,
        _VALID_FOR.total_seconds(),
        None if is_guest(account.did) else handle_or_short_did(account.did, account.handle),
    )


async def link(tx: Transaction, origin: Origin, command: LinkAccount) -> AccountChanged:
    accounts = tx.tables.accounts
    code = "".join(filter(str.isalnum, command.code.upper()))
    if not code:
        chats = (capabilities(each, tx.settings) for each in CHAT_PLATFORMS)
        gives_codes = any(each.is_connected and not each.has_dids for each in chats)
        raise RefusedError(Reason.NO_LINK_CODE if gives_codes else Reason.NO_DISCORD)
    asker_id = await accounts.redeem_link(code, tx.now) if tx.on(origin.person).has_dids else None
    if asker_id is None:
        raise RefusedError(Reason.BAD_LINK_CODE)
    await accounts.link(asker_id, (await enrol(tx, origin.person)).id)
    return AccountChanged(AccountChange.LINKED)


async def unlink(tx: Transaction, origin: Origin, command: UnlinkAccount) -> AccountChanged:
    account = await tx.tables.accounts.find(origin.person)
    if account is None:
        raise RefusedError(Reason.NOT_LINKED)
    was_saving = await saving.withdraw(tx, account, origin.person)
    if await tx.tables.accounts.unlink(account.id):
        return AccountChanged(AccountChange.UNLINKED)
    if was_saving:
        return AccountChanged(AccountChange.SIGNED_OUT)
    raise RefusedError(Reason.NOT_LINKED)
