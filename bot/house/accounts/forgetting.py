"""Deleting a person's data, without breaking anyone else's history."""

from dataclasses import replace

from bot.games.table import SEATS
from bot.house.accounts import saving
from bot.house.matches import forfeits, lifecycle
from bot.house.tournaments import entries
from bot.house.transaction import Transaction
from bot.house.war import proposals
from bot.model.commands import Forget
from bot.model.match import Match, Phase
from bot.model.outcomes import AccountChange, AccountChanged, MatchUpdate
from bot.model.people import NEVER_INVITE, NOBODY, Contact, Origin, Person
from bot.model.repo_tasks import RETRACTIONS_LANE, Retract
from bot.records.ids import GUEST_HANDLE

_NO_ACCOUNT = 0


async def forget(tx: Transaction, origin: Origin, command: Forget) -> AccountChanged:
    tables, person = tx.tables, origin.person
    await tables.outbox.drop_naming(person)
    if account := await tables.accounts.find(person):
        await saving.withdraw(tx, account, person)
    subjects = await tables.participants.take_naming(person.uid)
    for subject in subjects:
        if match := await tables.matches.get(subject):
            await _take_out_of(tx, match, person)
    for subject in subjects:
        if tournament := await tables.tournaments.get(subject):
            await entries.forget_in(tx, tournament, person)
    for uri in await tables.repo.take_naming(person.uid):
        await tx.queue_repo_task(Retract(uri), RETRACTIONS_LANE)
    await proposals.forget_author(tx, person)
    await tables.accounts.remove(person)
    is_muted = (await tables.accounts.contact(person.uid)).is_muted
    await tables.accounts.set_contact(
        person.uid, Contact(invited_to=NEVER_INVITE, is_muted=is_muted)
    )
    return AccountChanged(AccountChange.FORGOTTEN)


async def _take_out_of(tx: Transaction, match: Match, person: Person) -> None:
    tables = tx.tables
    if match.phase is Phase.CHALLENGE and person.is_same(match.invited):
        match.invited, match.phase = NOBODY, Phase.DECLINED
        await lifecycle.commit(tx, MatchUpdate(match, is_departure=True), is_answer=False)
        return
    if match.dice is None and match.phase is not Phase.READY:
        await tables.platform_state.remove(match.place.platform, match.id)
        await tables.deadlines.clear(match.id)
        await tables.matches.remove(match.id)
        return
    own_seat = match.seat_of(person)
    for seat in SEATS:
        player = match.player(seat)
        # By DID too: a linked player's matches on Discord carry their Bluesky handle.
        if seat == own_seat or player.did == person.key:
            # The DID stays, because the opponent's record cannot be checked without it.
            player = replace(player, handle=GUEST_HANDLE, is_forgotten=True)
            if seat == own_seat:
                player = replace(player, person=NOBODY, account_id=_NO_ACCOUNT)
            match.players[seat - 1] = player if match.game.first else replace(player, did="")
            await tables.records.set_handle(match.id, seat, GUEST_HANDLE)
    match.record_url = None
    if not match.phase.is_live or own_seat is None:
        await tables.matches.save(match)
        return
    update = MatchUpdate(match, match.game.turns_played, is_departure=True)
    await forfeits.leave(tx, match, own_seat)
    await lifecycle.commit(tx, update, is_answer=False)
