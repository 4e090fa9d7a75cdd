"""A state record as a player's state, unless no game could have led to it."""

from collections import Counter
from datetime import datetime

from bot.games.pledge import PostRef, Salt
from bot.games.war.cards import FIRST_JOKER, JOKER, Decks, card_of, label
from bot.games.war.rules import Rules
from bot.records.war.shape import Card, Current, LastResult, StateRecord
from bot.records.war.state import Ask, DealProof, WarGame, WarResult, WarState


class ImpossibleError(Exception):
    pass


def read_state(record: StateRecord, game_id: str) -> WarState:
    wins, losses, draws = record["wins"], record["losses"], record["draws"]
    if record["gamesPlayed"] != wins + losses + draws:
        raise ImpossibleError(
            f"the score does not add up: gamesPlayed is {record['gamesPlayed']}, "
            f"but wins, losses and draws make {wins + losses + draws}"
        )
    current, result = record.get("current"), record.get("lastResult")
    if result and not {"player": wins, "computer": losses, "draw": draws}[result["winner"]]:
        raise ImpossibleError("the score does not add up: it leaves out the last result")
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
            raise ImpossibleError(f"the card {label(card)} is repeated")
        raise ImpossibleError("there is a joker, but the jokers rule is off")
    for card in due - held:
        raise ImpossibleError(f"the card {label(card)} is missing")
    if not decks.player or not decks.computer:
        raise ImpossibleError("the game in progress is already over: a deck is empty")
    if rules.cap is not None and number >= rules.cap:
        raise ImpossibleError(f"the game in progress is at round {number}, past its round cap")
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
        raise ImpossibleError(f"a card of rank {card['rank']} {'has a' if suit else 'has no'} suit")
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
        raise ImpossibleError("the last result's winner, reason and cards do not agree")
    proof = None
    if given := result.get("daisychain"):
        salt = given["salt"]
        post = PostRef(**salt["post"]) if "post" in salt else None
        proof = DealProof(
            given["matchId"],
            given["did"],
            given["pledge"],
            given["secret"],
            Salt(salt["kind"], salt["value"], post),
        )
    at = _time(result["at"])
    return WarResult(
        result["winner"], result["reason"], mine, theirs, result["rounds"], rules, at, proof
    )


def _time(text: str) -> datetime:
    return datetime.fromisoformat(text)
