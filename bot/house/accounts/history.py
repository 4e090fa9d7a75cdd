"""A player's past matches in one league, and their record against another player."""

from math import ceil

from bot.games.table import other
from bot.house.transaction import Transaction
from bot.model.outcomes import Reason, RefusedError
from bot.model.pages import player_path
from bot.model.people import Origin, Person
from bot.model.stats import HeadToHeadShown, HistoryShown, PastMatch, ShowHeadToHead, ShowHistory

_PAGE, _PAGE_OF_A_POST = 8, 3
_LATEST = 3


async def show(tx: Transaction, origin: Origin, command: ShowHistory) -> HistoryShown:
    history, league, is_public = (
        tx.tables.history,
        origin.place.league,
        tx.on(origin.place).is_public,
    )
    person, against = _subject(origin, command), command.against
    played = (await history.tally(league, person, against)).played
    size = _PAGE_OF_A_POST if is_public else _PAGE
    pages = max(1, ceil(played / size))
    page = min(max(command.page, 1), pages)
    ids = await history.newest(league, person, against, size, (page - 1) * size)
    site = tx.settings.web.public_url
    url = site + player_path(person.key) if site and is_public and played else None
    matches = await _seen_by(tx, person, ids)
    is_own = person.is_same(origin.person)
    live = await tx.tables.matches.live_naming(person) if is_own and not matches else []
    is_playing = any(each.place.league == league and each.seat_of(person) for each in live)
    return HistoryShown(person, against, matches, page, pages, is_own, url, is_playing=is_playing)


async def show_head_to_head(
    tx: Transaction, origin: Origin, command: ShowHeadToHead
) -> HeadToHeadShown:
    tables, league = tx.tables, origin.place.league
    person, against = _subject(origin, command), command.against
    if person.is_bot:  # Only people have a history.
        person, against = against, person
    both = [await tables.standings.get(league, each) for each in (person, against)]
    own, theirs = (stats.rating if stats and stats.is_rated else None for stats in both)
    latest = await _seen_by(
        tx, person, await tables.history.newest(league, person, against, _LATEST)
    )
    tally = await tables.history.tally(league, person, against)
    return HeadToHeadShown(person, against, tally, (own, theirs), latest)


def _subject(origin: Origin, command: ShowHistory | ShowHeadToHead) -> Person:
    person = command.player or origin.person
    if person.is_same(command.against):
        raise RefusedError(Reason.AGAINST_ONESELF)
    return person


async def _seen_by(tx: Transaction, person: Person, ids: list[str]) -> list[PastMatch]:
    seen = []
    for match in sorted(await tx.tables.matches.among(ids), key=lambda each: ids.index(each.id)):
        if match.result and (seat := match.seat_of(person)):
            game = match.game
            scores = tuple(getattr(game, "scores", ()))
            seen.append(
                PastMatch(
                    match.id,
                    match.result.at,
                    game.terms,
                    match.player(other(seat)).person,
                    game.winner == seat if game.winner else None,
                    scores if seat == 1 else scores[::-1],
                    getattr(game, "forfeit_reason", None) is not None,
                    match.rating_changes[seat - 1],
                )
            )
    return seen
