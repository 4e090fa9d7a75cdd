"""Which open seats the author of a post could take: what blocks and reply gates allow."""

from dataclasses import replace

from bot.bluesky import threads
from bot.bluesky.session import Session
from bot.house import House
from bot.model.commands import Accept, Challenge
from bot.model.match import Match
from bot.model.people import Origin, Platform
from bot.model.talk import Reply, Subject, Talk

# As many posts as the AppView gives at once.
_MOST_SEATS = 25
_BLOCKS = ("blocking", "blockedBy", "blockingByList", "blockedByList")


def seeks_a_seat(talk: Talk) -> bool:
    is_a_yes = talk.topic and talk.topic.subject is Subject.QUESTION and talk.may_mean(Reply)
    commands = (each.command for each in talk.readings)
    return bool(is_a_yes) or any(isinstance(c, Challenge) and c.takes_any_seat for c in commands)


async def with_seats(house: House, session: Session, origin: Origin, talk: Talk) -> Origin:
    seats = await _in_question(house, origin, talk)
    if not seats:
        return origin
    did, players = origin.person.key, sorted({each.player(1).person.key for each in seats})
    found = await session.query("app.bsky.graph.getRelationships", actor=did, others=players)
    blocked = {each.get("did") for each in found["relationships"] if any(map(each.get, _BLOCKS))}
    free = [each for each in seats if each.player(1).person.key not in blocked]
    roots = await threads.views_of(session, [each.place.channel for each in free]) if free else {}
    reachable = [
        each.id
        for each in free
        if (root := roots.get(each.place.channel))
        and not await threads.shuts_out(session, root, [did])
    ]
    barred = tuple(each.id for each in seats if each not in free)
    return replace(origin, reachable_seats=tuple(reachable), blocked_seats=barred)


async def _in_question(house: House, origin: Origin, talk: Talk) -> list[Match]:
    matches, is_seeking = house.views.matches, seeks_a_seat(talk)
    found: list[Match] = []
    if talk.topic and talk.topic.subject is Subject.SEAT:
        found += await matches.among([talk.topic.key])
    if is_seeking or talk.may_mean(Accept):
        found += await matches.live_at(origin.place)
    if is_seeking:
        found += await matches.open_seats(Platform.BLUESKY, _MOST_SEATS)
    others = {e.id: e for e in found if e.is_open_seat and not e.seat_of(origin.person)}
    return list(others.values())[:_MOST_SEATS]
