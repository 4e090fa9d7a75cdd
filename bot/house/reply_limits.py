"""In public, the bot answers each post once at most, and knows when to stop."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import timedelta

from bot.house.transaction import Transaction
from bot.model.commands import (
    Challenge,
    Command,
    Forget,
    MatchCommand,
    Mute,
    Rematch,
    Unclear,
    UnlinkAccount,
)
from bot.model.outcomes import AccountChange, AccountChanged, MatchUpdate, Outcome, Silence
from bot.model.people import NEVER_INVITE, Origin
from bot.model.tournaments import Event, TournamentCommand, TournamentNews
from bot.model.war import Decide, FlipCards, ProposalNews, WarUpdate

# Replies that are not moves, per author and thread, since that author's last move.
_MOST_REPLIES = 8
_MOST_HINTS = 3
_COUNTED_FOR = timedelta(days=1)
_ALWAYS_HEARD = (
    MatchCommand | TournamentCommand | FlipCards | Decide | Mute | Forget | UnlinkAccount
)


async def reply_within_limits(
    tx: Transaction, origin: Origin, command: Command, act: Callable[[], Awaitable[Outcome]]
) -> Outcome:
    """Act on a post and queue its reply, unless its author may be a bot that never tires."""
    accounts, events, person = tx.tables.accounts, tx.tables.events, origin.person
    await accounts.rename(person)
    if not (contact := await accounts.contact(person.uid)).has_spoken:
        await accounts.set_contact(person.uid, replace(contact, has_spoken=True))

    talk, hints, wishes = (
        f"{kind} {person.uid} {origin.place.channel}" for kind in ("talk", "hints", "wishes")
    )
    key, most = talk, _MOST_REPLIES
    if isinstance(command, Unclear):
        key, most = hints, _MOST_HINTS
    elif isinstance(command, Mute | Forget):
        key = wishes
    is_always_heard = isinstance(command, _ALWAYS_HEARD) and not isinstance(command, Rematch)
    if not is_always_heard and await events.tallied(key) >= most:
        return Silence()

    outcome = await act()
    is_to_a_follower = isinstance(command, Challenge) and command.opponent_follows
    if is_to_a_follower and isinstance(outcome, MatchUpdate) and (invited := outcome.match.invited):
        contact = await accounts.contact(invited.uid)
        if contact.invited_to != NEVER_INVITE:
            await accounts.set_contact(invited.uid, replace(contact, invited_to=outcome.match.id))
    if _is_move(command, outcome):
        await events.reset_tally(talk)
        await events.reset_tally(hints)
        if not tx.is_answered:
            await tx.answer(origin, outcome)
    elif not isinstance(outcome, Silence):
        count = await events.tally(key, tx.now + _COUNTED_FOR)
        if count <= most and not tx.is_answered:
            await tx.answer(origin, outcome)
    return outcome


def _is_move(command: Command, outcome: Outcome) -> bool:
    match outcome:
        case MatchUpdate(match):
            return match.dice is not None
        case TournamentNews():
            return outcome.event in (Event.STARTED, Event.DROPPED)
        case WarUpdate():
            return outcome.flipped > 0
    return isinstance(command, Decide) and isinstance(outcome, ProposalNews)


async def mute(tx: Transaction, origin: Origin, command: Mute) -> AccountChanged:
    accounts, ref = tx.tables.accounts, origin.person.uid
    await accounts.set_contact(ref, replace(await accounts.contact(ref), is_muted=command.is_on))
    return AccountChanged(AccountChange.MUTED if command.is_on else AccountChange.UNMUTED)
