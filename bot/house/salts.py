"""What salts a pledge: a post, a lucky phrase, the round that was promised, or else the click."""

from datetime import datetime

from bot.games.beacon import BeaconRound
from bot.games.pledge import BeaconPromise, Salt
from bot.house.transaction import Transaction
from bot.model.match import Match
from bot.model.outcomes import Reason, RefusedError
from bot.model.people import Origin, Place
from bot.records.war.state import WarGame


def promise_beacon(tx: Transaction, place: Place, pledged: Match | WarGame) -> None:
    """Choose between the beacon and the click with the pledge, and so before any dice are known."""
    if tx.beacon and tx.on(place).uses_beacon:
        if tx.beacon.is_up():
            pledged.promise = BeaconPromise()
        else:
            pledged.was_beacon_down = True


def fix_round(tx: Transaction, pledged: Match | WarGame, shown_at: datetime) -> None:
    """The caller saves it."""
    if pledged.promise:
        pledged.promise = pledged.promise.shown(shown_at.timestamp())
        ask_for_round(tx, pledged)


def ask_for_round(tx: Transaction, pledged: Match | WarGame) -> BeaconRound | None:
    """Return the promised round if it is here. If not, it is fetched as soon as it is due."""
    number = pledged.promise.round if pledged.promise else None
    return tx.beacon.ask(number) if tx.beacon and number else None


def take(
    tx: Transaction, origin: Origin, pledged: Match | WarGame, phrase: str | None
) -> Salt | int | None:
    """Return the salt for the act that starts play, or the round that it must wait for.

    None means that the act does not answer the pledge.
    """
    phrase = phrase and phrase.strip()
    if origin.post:
        # Only descent from the pledge proves that the salt came after it.
        return Salt.of_post(origin.post) if origin.pledge_seen == pledged.pledge else None
    if phrase:
        pledged.promise = None
        return Salt.of_phrase(phrase)
    if pledged.promise is None:
        return Salt.of_click(origin.event_id)
    if origin.pressed_sent_at:
        # The press may have overtaken the report of its own message, or that was lost in a crash.
        fix_round(tx, pledged, origin.pressed_sent_at)
    given = ask_for_round(tx, pledged)
    return Salt.of_beacon(given) if given else pledged.promise.round


def take_for_match(tx: Transaction, origin: Origin, match: Match, phrase: str | None) -> Salt | int:
    if salt := take(tx, origin, match, phrase):
        return salt
    raise RefusedError(Reason.ANSWER_THE_PLEDGE, match)
