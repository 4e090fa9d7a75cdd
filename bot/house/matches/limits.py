"""How much of a server one person may take up. It is read from their matches, cancelled or not."""

from datetime import timedelta
from itertools import takewhile

from bot.house.transaction import Transaction
from bot.model.match import Match
from bot.model.outcomes import Reason, RefusedError
from bot.model.people import Origin, Person
from bot.records.ids import make_tid

MOST_OPEN = 8
MOST_UNANSWERED = 3
_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)


async def vet_start(tx: Transaction, origin: Origin, opponent: Person | None) -> None:
    person, matches = origin.person, tx.tables.matches
    if not tx.on(origin.place).has_servers:
        return

    def is_theirs(match: Match) -> bool:
        is_casual = match.berth is None and not match.ended_event_size
        return (
            is_casual and match.place.league == origin.place.league and match.seat_of(person) == 1
        )

    if sum(map(is_theirs, await matches.live_naming(person))) >= MOST_OPEN:
        raise RefusedError(Reason.TOO_MANY_OPEN, limit=MOST_OPEN)
    is_call = opponent is not None and not opponent.is_bot
    recent = await matches.naming_since(person, make_tid(tx.now - (_DAY if is_call else _HOUR), 0))
    if opponent and is_call:
        since_they_played = takewhile(lambda match: not match.seat_of(opponent), recent)
        if sum(opponent.is_same(match.invited) for match in since_they_played) >= MOST_UNANSWERED:
            raise RefusedError(Reason.TOO_MANY_CHALLENGES, limit=MOST_UNANSWERED)
    started = [each for each in recent if is_theirs(each) and each.opened_at > tx.now - _HOUR]
    if origin.is_in_thread:
        # No thread is made there, so only what nobody wanted to play counts.
        started = [each for each in started if each.dice is None]
    else:
        started = [each for each in started if not each.began_in_thread]
    if len(started) >= (most := tx.settings.discord.matches_per_hour):
        reason = Reason.TOO_MANY_UNPLAYED if origin.is_in_thread else Reason.TOO_MANY_STARTS
        raise RefusedError(reason, limit=most)
