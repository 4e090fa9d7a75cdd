"""In public, the bot answers each post once at most, and knows when to stop."""

from collections.abc import Awaitable, Callable
from datetime import timedelta

from bot.house.accounts import mentions
from bot.house.matches import lookup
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
from bot.model.daily import EnterDaily
from bot.model.outcomes import MatchUpdate, Outcome, Silence
from bot.model.people import Origin
from bot.model.refereeing import Ruling
from bot.model.tournaments import Event, TournamentCommand, TournamentNews
from bot.model.war import Decide, FlipCards, NewWar, ProposalNews, ShowWar, WarUpdate

# Replies that are not moves, per author and thread, since that author's last move.
_MOST_REPLIES = 8
_MOST_HINTS = 3
# Someone who is waited for is always answered, short of this sign that they are a bot in a loop.
_MOST_WHILE_AWAITED = 20
_COUNTED_FOR = timedelta(days=1)
# Someone who has used up their replies by looking around may still start one game.
_STARTS = Challenge | Rematch | ShowWar | NewWar
# These are acted on past the cap, though not answered. A rematch would be a new pledge post.
_ALWAYS_ACTED_ON = (
    MatchCommand
    | TournamentCommand
    | FlipCards
    | Decide
    | EnterDaily
    | Mute
    | Forget
    | UnlinkAccount
)
# An organiser who got no answer would say it again, and so skip or end another date.
_ORGANISED = (
    Event.CREATED,
    Event.EDITED,
    Event.STARTED,
    Event.SKIPPED,
    Event.ENDED,
    Event.DROPPED,
)


async def reply_within_limits(
    tx: Transaction, origin: Origin, command: Command, act: Callable[[], Awaitable[Outcome]]
) -> Outcome:
    """Act on a post and queue its reply, unless its author may be a bot that never tires."""
    events, person = tx.tables.events, origin.person
    await tx.tables.accounts.rename(person)
    await mentions.note_speaker(tx, person)

    talk, hints, privacy, starts = (
        f"{kind} {person.uid} {origin.place.channel}"
        for kind in ("talk", "hints", "wishes", "starts")
    )
    key, most = talk, _MOST_REPLIES
    if isinstance(command, Unclear):
        key, most = hints, _MOST_HINTS
    elif isinstance(command, Mute | Forget):
        key = privacy
    elif isinstance(command, _STARTS) and await events.tallied(talk) >= most:
        key, most = starts, 1
    match = await lookup.own_match(tx, origin, MatchCommand())
    if key not in (privacy, starts) and match and match.is_waiting_for(person):
        most = _MOST_WHILE_AWAITED
    is_always_acted_on = isinstance(command, _ALWAYS_ACTED_ON) and not isinstance(command, Rematch)
    if not is_always_acted_on and await events.tallied(key) >= most:
        return Silence()

    outcome = await act()
    if _is_progress(command, outcome):
        for each in (talk, hints, starts):
            await events.reset_tally(each)
    elif isinstance(outcome, Silence) or await events.tally(key, tx.now + _COUNTED_FOR) > most:
        return outcome
    if not tx.is_answered:
        await tx.answer(origin, outcome)
    return outcome


def _is_progress(command: Command, outcome: Outcome) -> bool:
    match outcome:
        case MatchUpdate(match):
            return match.dice is not None  # A challenge is only talk until it is taken up.
        case TournamentNews():
            return outcome.event in _ORGANISED
        case Ruling():
            return True
        case WarUpdate():
            return outcome.flipped > 0
    return isinstance(command, Decide) and isinstance(outcome, ProposalNews)
