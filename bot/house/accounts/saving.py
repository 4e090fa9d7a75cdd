"""Who has let the house write to their repo, and what it owes them."""

from datetime import timedelta

from bot.house.accounts.players import enrol
from bot.house.matches.publishing import is_shared
from bot.house.transaction import Transaction
from bot.model.match import Match
from bot.model.pages import match_path
from bot.model.people import Account, Origin, Person, Place
from bot.model.repo_tasks import Revoke, SaveCopy, SaveEarlier, SaveWar
from bot.model.saving import Grant, KeepWar, Save, SaveNews, SaveStatus, Step, Ticket, WarCopy
from bot.records.ids import is_guest

LINK_LASTS = timedelta(hours=1)
# A long history must leave the player most of their PDS's write limit.
_BETWEEN_EARLIER_COPIES = timedelta(seconds=40)


async def save(tx: Transaction, origin: Origin, command: Save) -> SaveNews:
    tables, person, is_for_war = tx.tables, origin.person, command.is_for_war
    public_url = tx.settings.web.public_url
    if not tx.settings.web.can_sign_in or tx.on(person).is_one_screen:
        last = None if is_for_war else await tables.matches.last_finished(None, person)
        is_public = public_url and last and await is_shared(tables, last) and last.record_url
        page = f"{public_url}{match_path(last.id)}" if last and is_public else None
        return SaveNews(SaveStatus.OFF, is_for_war, page)

    account = await enrol(tx, person)
    grant = await tables.grants.get(account.did)
    if grant and grant.sealed:
        if is_for_war and grant.war and grant.war.account_id == account.id:
            is_asked = grant.war.step is Step.ASK
            return SaveNews(SaveStatus.MOVED_ON if is_asked else SaveStatus.ALREADY, is_for_war)
        if not is_for_war and grant.saves_matches:
            return SaveNews(SaveStatus.ALREADY)

    code = tx.entropy(16).hex()
    ticket = Ticket(person, None if is_guest(account.did) else account.did, is_for_war)
    await tables.tickets.forget_old(tx.now - LINK_LASTS)
    await tables.tickets.add(code, account.id, ticket, tx.now + LINK_LASTS)
    return SaveNews(SaveStatus.SIGN_IN, is_for_war, f"{public_url}/save/{code}")


async def count_try(tx: Transaction, code: str) -> int:
    """Return how many sign-ins have been begun from a link in the last minute."""
    return await tx.tables.events.tally(f"sign-in {code}", tx.now + timedelta(minutes=1))


async def admit(tx: Transaction, ticket: Ticket, signer: Person, sealed: str) -> bool:
    """Take a finished sign-in, unless whoever asked for it has since been forgotten."""
    tables = tx.tables
    if (asker := await tables.accounts.find(ticket.asker)) is None:
        await _revoke(tx, sealed)
        return False
    await tables.tickets.void(asker.id)
    if not tx.on(ticket.asker).has_dids:
        await tables.accounts.link(asker.id, (await enrol(tx, signer)).id)

    grant = await tables.grants.get(signer.key) or Grant(signer.key, ticket.asker, None)
    await _revoke(tx, grant.sealed)
    grant.contact, grant.sealed, grant.is_told_of_outage = ticket.asker, sealed, False
    if not ticket.is_for_war:
        grant.saves_matches = True
    elif grant.war is None or grant.war.account_id != asker.id:
        grant.war = WarCopy(asker.id)
    await tables.grants.save(grant)
    if grant.saves_matches:
        await go_on_with_earlier(tx, grant.did, is_first=True)
    if grant.war:
        await _queue_war(tx, grant)
    return True


async def withdraw(tx: Transaction, account: Account, person: Person) -> bool:
    """Give up the grants that someone plays under or signed in for, and say if there were any."""
    grants, had_any = tx.tables.grants, False
    await tx.tables.tickets.void(account.id)
    for did in {account.did, *await grants.asked_by(person)}:
        if grant := await grants.get(did):
            await grants.remove(did)
            await _revoke(tx, grant.sealed)
            had_any = True
    return had_any


async def offer(tx: Transaction, match: Match) -> None:
    for player in match.players:
        grant = None if player.is_guest else await tx.tables.grants.get(player.did)
        if grant and grant.sealed and grant.saves_matches and not player.person.is_bot:
            await tx.send_to_repo(SaveCopy(grant.did, match.id), f"{grant.did} {match.id}")


async def go_on_with_earlier(tx: Transaction, did: str, is_first: bool = False) -> None:
    wait = timedelta() if is_first else _BETWEEN_EARLIER_COPIES
    await tx.send_to_repo(SaveEarlier(did), f"{did} earlier", wait)


async def offer_war(tx: Transaction, account: Account) -> None:
    grant = await tx.tables.grants.get(account.did)
    if grant and grant.war and grant.war.account_id == account.id:
        await _queue_war(tx, grant)


async def keep_war(tx: Transaction, origin: Origin, command: KeepWar) -> SaveNews:
    account = await tx.tables.accounts.find(origin.person)
    grant = await tx.tables.grants.get(account.did) if account else None
    if not grant or not grant.war or grant.war.step is not Step.ASK:
        return SaveNews(SaveStatus.NOTHING_TO_CHOOSE)
    grant.war.step = Step.ADOPT if command.keeps_web else Step.OVERWRITE
    await tx.tables.grants.save(grant)
    await _queue_war(tx, grant)
    return SaveNews(SaveStatus.KEEPING_WEB if command.keeps_web else SaveStatus.KEEPING_BOT)


async def tell(tx: Transaction, grant: Grant, status: SaveStatus) -> None:
    news = SaveNews(status, is_for_war=not grant.saves_matches)
    await tx.tell(Place(grant.contact.platform, ""), news, [grant.contact])


async def _queue_war(tx: Transaction, grant: Grant) -> None:
    await tx.send_to_repo(SaveWar(grant.did), f"{grant.did} war")


async def _revoke(tx: Transaction, sealed: str | None) -> None:
    if sealed:
        await tx.send_to_repo(Revoke(sealed), f"revoke {tx.entropy(8).hex()}")
