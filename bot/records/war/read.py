"""A state record as a player's state, unless no game could have led to it."""

from collections import Counter
from datetime import datetime

from bot.games.beacon import BeaconRound
from bot.games.pledge import PostRef, Salt
from bot.games.war.cards import FIRST_JOKER, JOKER, Decks, card_of, label
from bot.games.war.rules import Rules
from bot.records.war.shape import Card, Current, LastResult, StateRecord
from bot.records.war.state import Ask, DealProof, WarGame, WarResult, WarState
from bot.text.plain import record_checks as words

_time = datetime.fromisoformat


class ImpossibleError(Exception):
    """A state that no game could have led to."""


def read_state(record: StateRecord, game_id: str) -> WarState:
    wins, losses, draws = record["wins"], record["losses"], record["draws"]
    if record["gamesPlayed"] != wins + losses + draws:
        raise ImpossibleError(
            words.WRONG_TOTAL.format(played=record["gamesPlayed"], total=wins + losses + draws)
        )
    current, result = record.get("current"), record.get("lastResult")
    if result and not {"player": wins, "computer": losses, "draw": draws}[result["winner"]]:
        raise ImpossibleError(words.RESULT_NOT_SCORED)
    return WarState(
        _time(record["updatedAt"]),
        wins,
        losses,
        draws,
        _game(current, game_id) if current else None,
        _result(result) if result else None,
        [Ask(ask["kind"], ask["text"], _time(ask["at"])) for ask in record.get("asks") or ()],
    )


def _game(current: Current, game_id: str) -> WarGame:
    rules, number, final = Rules(**current["rules"]), current["round"], current.get("final")
    decks = Decks(list(map(_card, current["player"])), list(map(_card, current["computer"])))
    held = Counter(decks.player + decks.computer)
    due = Counter(min(card, FIRST_JOKER) for card in range(rules.deck_size))
    for card in held - due:
        if due[card]:
            raise ImpossibleError(words.CARD_REPEATED.format(card=label(card)))
        raise ImpossibleError(words.STRAY_JOKER)
    for card in due - held:
        raise ImpossibleError(words.CARD_MISSING.format(card=label(card)))
    if not decks.player or not decks.computer:
        raise ImpossibleError(words.DECK_EMPTY)
    if rules.cap is not None and number >= rules.cap:
        raise ImpossibleError(words.PAST_CAP.format(round=number))
    return WarGame(
        game_id,
        rules,
        _time(current["startedAt"]),
        decks=decks,
        from_round=number,
        round=number,
        imported_log=current["log"],
        imported_final=(_card(final["player"]), _card(final["computer"])) if final else None,
    )


def _card(card: Card) -> int:
    suit = card.get("suit")
    if (card["rank"] == JOKER) != (suit is None):
        raise ImpossibleError((words.HAS_SUIT if suit else words.NO_SUIT).format(rank=card["rank"]))
    return card_of(card["rank"], suit) if suit else FIRST_JOKER


def _result(result: LastResult) -> WarResult:
    rules, mine, theirs = Rules(**result["rules"]), result["playerCards"], result["computerCards"]
    by_count = "draw" if mine == theirs else "player" if mine > theirs else "computer"
    if result["reason"] == "war-bust":
        is_possible = result["winner"] != "draw"
    else:
        is_possible = result["winner"] == by_count
        is_possible &= (by_count == "draw") == (result["reason"] == "round-cap-tie")
    if not is_possible or mine + theirs > rules.deck_size:
        raise ImpossibleError(words.RESULT_DISAGREES)
    proof = None
    if given := result.get("daisychain"):
        salt = given["salt"]
        post = PostRef(**salt["post"]) if "post" in salt else None
        proof = DealProof(
            given["matchId"],
            given["did"],
            given["pledge"],
            given["secret"],
            Salt(salt["kind"], salt["value"], post, BeaconRound.from_json(salt.get("beacon"))),
            given.get("signature"),
        )
    at = _time(result["at"])
    return WarResult(
        result["winner"], result["reason"], mine, theirs, result["rounds"], rules, at, proof
    )
