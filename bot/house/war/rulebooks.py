"""Whose WAR rules hold in a place, and who referees them: the house, or a server."""

from bot.house.accounts.players import is_referee, referees
from bot.house.transaction import Transaction
from bot.model.people import Origin, Place
from bot.model.war import RulesOwner
from bot.store.war import Rulebook


async def in_use(tx: Transaction, origin: Origin, is_for_house: bool = False) -> Rulebook:
    house, community = tx.tables.house_rules, origin.place.community
    if community and not is_for_house and await (own := house.of(community)).is_kept():
        return own
    return house


async def owner_seen_from(place: Place, book: Rulebook) -> RulesOwner:
    if book.community:
        return RulesOwner.SERVER
    is_apart = place.community and await book.of(place.community).is_kept()
    return RulesOwner.HOUSE_ELSEWHERE if is_apart else RulesOwner.HOUSE


def may_decide(tx: Transaction, origin: Origin, book: Rulebook) -> bool:
    if book.community:
        return origin.manages_server and origin.place.community == book.community
    return is_referee(tx, origin.person)


def has_referees(tx: Transaction, origin: Origin, book: Rulebook) -> bool:
    return bool(book.community or referees(tx)) or is_referee(tx, origin.person)


def is_manager(origin: Origin) -> bool:
    return bool(origin.place.community) and origin.manages_server
