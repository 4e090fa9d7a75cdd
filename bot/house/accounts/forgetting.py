"""Deleting a person's data, without breaking anyone else's history."""

from dataclasses import replace

from bot.house.accounts import saving
from bot.house.accounts.retractions import Retractions
from bot.house.matches import forfeits, lifecycle
from bot.house.tournaments import entries, running
from bot.house.transaction import Transaction
from bot.house.war import proposals
from bot.model.commands import Forget
from bot.model.match import Match, Phase
from bot.model.outbox import Notice
from bot.model.outcomes import AccountChange, AccountChanged, MatchUpdate, Reported
from bot.model.people import NEVER_INVITE, NOBODY, Contact, Origin, Person
from bot.model.refereeing import Ruling
from bot.model.stats import HeadToHeadShown, HistoryShown, StatsShown
from bot.model.tournaments import TournamentNews
from bot.model.war import BuildAnnounced, ProposalNews
from bot.records.ids import GUEST_HANDLE

_NO_ACCOUNT = 0


async def forget(tx: Transaction, origin: Origin, command: Forget) -> AccountChanged:
    """Linked accounts are one person, so both go."""
    tables = tx.tables
    people = [origin.person, *await tables.accounts.linked_with(origin.person)]
    # The DID goes last: it finds the other account's matches too, which must have been left.
    people.sort(key=lambda person: tx.on(person).has_dids)
    retractions = await Retractions.begin(tx)
    # Taken before any match is ended, since that drops its waiting news.
    untold = [each for person in people for each in await _clear_outbox(tx, person)]
    newest = await tables.outbox.newest_id()
    for person in people:
        await _erase(tx, person, retractions)
    await running.move_on(tx)
    await _tell_results(tx, untold)
    await tables.outbox.drop_calls_after(newest)
    await retractions.queue(being_told={update.match.id for update in untold})
    await tables.erasures.ask()
    return AccountChanged(AccountChange.FORGOTTEN)


async def _erase(tx: Transaction, person: Person, retractions: Retractions) -> None:
    tables = tx.tables
    await tables.set_aside.remove_naming(person)
    await tables.conversations.remove_naming(person)
    retractions.own_uids.add(person.uid)
    if account := await tables.accounts.find(person):
        retractions.own_dids.add(account.did)
        await saving.withdraw(tx, account, person)
    subjects = await tables.participants.take_naming(person.uid)
    matches = await tables.matches.among(subjects)
    for match in matches:
        if match.seat_of(person) or person.uid in match.uids:
            await _take_out_of(tx, match, person, retractions)
    for subject in sorted({*subjects} - {match.id for match in matches}):
        if tournament := await tables.tournaments.get(subject):
            retractions.note_tournament(tournament, person)
            await entries.forget_in(tx, tournament, person)
        else:
            await tables.set_aside.blank(subject)
            await tables.records.erase_handles(subject, retractions.own_dids | {person.key})
    await proposals.forget_author(tx, person)
    await tables.accounts.remove(person)
    is_muted = (await tables.accounts.contact(person.uid)).is_muted
    await tables.accounts.set_contact(
        person.uid, Contact(invited_to=NEVER_INVITE, is_muted=is_muted)
    )


async def _clear_outbox(tx: Transaction, person: Person) -> list[MatchUpdate]:
    """Take a person out of all that waits, and return the results that were yet to be told."""
    untold = []
    for entry in await tx.tables.outbox.naming(person):
        outcome = entry.notice.outcome
        if _is_for_others(entry.notice, person):
            # A reason is either their words, or about them.
            told = replace(outcome, reason=None) if isinstance(outcome, Ruling) else outcome
            kept = replace(entry, notice=replace(entry.notice, outcome=told))
            await tx.tables.outbox.requeue_without(kept, person)
            tx.has_queued = True
        elif isinstance(outcome, MatchUpdate) and outcome.match.result:
            untold.append(outcome)
    await tx.tables.outbox.drop_naming(person)
    return untold


def _is_for_others(notice: Notice, person: Person) -> bool:
    outcome = notice.outcome
    is_theirs = notice.answers is not None and person.is_same(notice.answers.person)
    if notice.calls and all(map(person.is_same, notice.calls)):
        is_theirs = not (isinstance(outcome, TournamentNews) and outcome.event.shows_bracket)
    match outcome:
        case TournamentNews() | StatsShown():
            is_theirs |= person.is_same(outcome.person)
        case HistoryShown() | HeadToHeadShown():
            is_theirs |= person.is_same(outcome.person) or person.is_same(outcome.against)
        case ProposalNews(proposal):
            is_theirs |= person.is_same(proposal.author)
        case BuildAnnounced():
            is_theirs = False
    return isinstance(outcome, Reported) and not is_theirs


async def _tell_results(tx: Transaction, untold: list[MatchUpdate]) -> None:
    for update in {each.match.id: each for each in untold}.values():
        match = await tx.tables.matches.get(update.match.id)
        if match and match.uids and match.place.platform in tx.adapters:
            await tx.announce(replace(update, match=match, is_departure=True), is_answer=False)


async def _take_out_of(
    tx: Transaction, match: Match, person: Person, retractions: Retractions
) -> None:
    tables, own_seat = tx.tables, match.seat_of(person)
    if match.phase is Phase.CHALLENGE and person.is_same(match.invited):
        match.invited, match.phase = NOBODY, Phase.DECLINED
        await lifecycle.commit(tx, MatchUpdate(match, is_departure=True), is_answer=False)
        return
    had_handle = was_linked = False
    if own_seat:
        first, second = match.rating_changes
        match.rating_changes = (None, second) if own_seat == 1 else (first, None)
        match.head_to_head = None
    for index, player in enumerate(match.players):
        is_own = index + 1 == own_seat
        # By DID too: a player who was once linked has their Bluesky handle in matches on Discord.
        if is_own or player.did == person.key:
            retractions.own_dids.add(player.did)
            had_handle |= player.handle != GUEST_HANDLE
            was_linked |= not player.is_guest
            await tables.records.erase_handles(match.id, {player.did})
            # The DID stays, because the opponent's record cannot be checked without it.
            player = replace(player, handle=GUEST_HANDLE, is_forgotten=True)
            if is_own:
                player = replace(player, person=NOBODY, account_id=_NO_ACCOUNT)
            match.players[index] = player if match.game.first else replace(player, did="")
    # A linked DID that is not public yet is not made so.
    is_known = bool(match.record_url) or tx.on(match.place).is_public or not was_linked
    has_stood = match.is_result_kept or match.id in retractions.unwritten or bool(match.record_url)
    match.is_result_kept = has_stood and is_known and bool(match.uids)
    await retractions.note_match(match, had_handle)
    has_not_begun = match.dice is None and not match.phase.is_before_play
    if has_not_begun or (match.is_solo and own_seat):
        await tables.outbox.drop_outdated(match.id)
        await tables.platform_state.remove_about(match.place.platform, match.id)
        await tables.deadlines.clear(match.id)
        await tables.records.remove(match.id)
        await tables.matches.remove(match.id)
    elif not match.phase.is_live or own_seat is None:
        await tables.matches.save(match)
        if match.phase.is_live and match.place.platform in tx.adapters:
            # Its board may have been waiting, with their handle in it.
            await lifecycle.announce_again(tx, match)
    else:
        update = MatchUpdate(match, match.game.turns_played, is_departure=True)
        await forfeits.leave(tx, match, own_seat)
        await lifecycle.commit(tx, update, is_answer=False)
