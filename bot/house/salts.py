"""What salts a pledge: a post, a lucky phrase, the round that was promised, or else the click."""

from dataclasses import replace
from datetime import datetime

from bot.games.beacon import BeaconRound
from bot.games.pledge import BeaconPromise, Salt, WithdrawnPledge, pledge
from bot.house.transaction import Transaction
from bot.model.match import Match
from bot.model.outcomes import Reason, RefusedError
from bot.model.people import Origin, Place
from bot.records.war.state import WarGame

# Discord drops a repeat for "a few minutes", and answers with the first message.
_SECONDS_A_KEY_HOLDS = 60


def pledge_for(pledged: Match | WarGame, secret: str) -> str:
    if isinstance(pledged, WarGame):
        return pledge("war", pledged.id, pledged.rules.pledge_terms, pledged.did, secret)
    game, did = pledged.game, pledged.players[0].did
    return pledge(game.name, pledged.id, game.pledge_terms, did, secret)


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


def is_harmless_repeat(tx: Transaction, promise: BeaconPromise, key: str) -> bool:
    first_key, at = promise.sent or (None, 0)
    return key == first_key and 0 <= tx.now.timestamp() - at < _SECONDS_A_KEY_HOLDS


def note_sending(tx: Transaction, pledged: Match | WarGame, key: str) -> None:
    assert pledged.promise
    pledged.promise = replace(pledged.promise, sent=(key, tx.now.timestamp()))


def pledge_anew(tx: Transaction, pledged: Match | WarGame, secret: str) -> str:
    """Withdraw a pledge whose message may be lost, and return the new secret to store.

    That message's time would have fixed its round. On another message it would get a second one.
    """
    assert pledged.promise and pledged.pledge
    withdrawn = (*pledged.promise.withdrawn, WithdrawnPledge(pledged.pledge, secret))
    pledged.promise = BeaconPromise(withdrawn=withdrawn, has_other_boards=True)
    secret = tx.entropy(32).hex()
    pledged.pledge = pledge_for(pledged, secret)
    return secret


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
    if pledged.promise and pledged.promise.has_other_boards and pledged.promise.awaits_showing:
        raise RefusedError(Reason.PLEDGE_ON_ITS_WAY)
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
