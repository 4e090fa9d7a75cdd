"""A player's state as a record, with no null in it."""

from dataclasses import asdict
from typing import Any

from bot.games.war.cards import label, rank, suit
from bot.games.war.play import FLIPS_KEPT, Flip
from bot.records.ids import timestamp
from bot.records.parts import present, proof_of
from bot.records.war.shape import COLLECTION
from bot.records.war.state import WarGame, WarResult, WarState
from bot.text.plain import rounds as words


def write_state(state: WarState) -> dict[str, Any]:
    game = state.game
    return {"$type": COLLECTION} | present(
        wins=state.wins,
        losses=state.losses,
        draws=state.draws,
        gamesPlayed=state.wins + state.losses + state.draws,
        current=_current(game) if game and game.is_under_way else None,
        lastResult=_result(state.last_result) if state.last_result else None,
        asks=[{"kind": ask.kind, "text": ask.text, "at": timestamp(ask.at)} for ask in state.asks],
        updatedAt=timestamp(state.updated_at),
    )


def log_line(flip: Flip) -> str:
    pairs = [(label(mine), label(theirs)) for mine, theirs in flip.face_up[-4:]]
    return words.war_log_line(flip.round, pairs, flip.taker, flip.pot)


def _current(game: WarGame) -> dict[str, Any]:
    story = game.story(game.round)
    final = story.flips[-1].face_up[-1] if story.flips else game.imported_final
    return present(
        rules=asdict(game.rules),
        player=list(map(_card, story.decks.player)),
        computer=list(map(_card, story.decks.computer)),
        round=story.round,
        log=[*map(log_line, reversed(story.flips)), *game.imported_log][:FLIPS_KEPT],
        final={"player": _card(final[0]), "computer": _card(final[1])} if final else None,
        startedAt=timestamp(game.started_at),
    )


def _card(card: int) -> dict[str, Any]:
    return present(rank=rank(card), suit=suit(card), label=label(card))


def _result(result: WarResult) -> dict[str, Any]:
    recorded = {
        "winner": result.winner,
        "reason": result.reason,
        "playerCards": result.player_cards,
        "computerCards": result.computer_cards,
        "rounds": result.rounds,
        "rules": asdict(result.rules),
        "at": timestamp(result.at),
    }
    if proof := result.proof:
        game = present(matchId=proof.match_id, did=proof.did, signature=proof.signature)
        recorded["daisychain"] = proof_of(proof.pledge, proof.secret, proof.salt) | game
    return recorded
