"""Deleting a person's data, without breaking anyone else's history."""

from dataclasses import replace

from bot.games.table import SEATS
from bot.house.accounts import saving
from bot.house.matches import forfeits, lifecycle
from bot.house.tournaments import entries
from bot.house.transaction import Sitting
from bot.house.war import proposals
from bot.model.commands import Forget
from bot.model.match import Match, Phase
from bot.model.outcomes import Deed, Done, MatchUpdate
from bot.model.people import NEVER_INVITE, NOBODY, Contact, Origin, Person
from bot.model.repo_tasks import Retract
from bot.records.ids import GUEST_HANDLE

RETRACTIONS_LANE = "retractions"
_NO_ACCOUNT = 0


async def forget(sitting: Sitting, origin: Origin, command: Forget) -> Done:
    tables, person = sitting.tables, origin.person
    await tables.outbox.drop_naming(person)
    if account := await tables.accounts.find(person):
        await saving.withdraw(sitting, account, person)
    subjects = await tables.parties.take_naming(person.ref)
    for subject in subjects:
        if match := await tables.matches.get(subject):
            await _take_out_of(sitting, match, person)
    for subject in subjects:
        if tournament := await tables.tournaments.get(subject):
            await entries.forget_in(sitting, tournament, person)
    for uri in await tables.repo.take_naming(person.ref):
        await sitting.send_errand(Retract(uri), RETRACTIONS_LANE)
    await proposals.forget_author(sitting, person)
    await tables.accounts.remove(person)
    is_muted = (await tables.accounts.contact(person.ref)).is_muted
    await tables.accounts.set_contact(
        person.ref, Contact(invited_to=NEVER_INVITE, is_muted=is_muted)
    )
    return Done(Deed.FORGOTTEN)


async def _take_out_of(sitting: Sitting, match: Match, person: Person) -> None:
    tables = sitting.tables
    if match.phase is Phase.CHALLENGE and person.is_same(match.invited):
        match.invited, match.phase = NOBODY, Phase.DECLINED
        await lifecycle.commit(sitting, MatchUpdate(match, is_departure=True), is_answer=False)
        return
    if match.dice is None and match.phase is not Phase.READY:
        await tables.memos.remove(match.place.platform, match.id)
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
    await forfeits.leave(sitting, match, own_seat)
    await lifecycle.commit(sitting, update, is_answer=False)
