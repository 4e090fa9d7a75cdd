"""Every offline check of a WAR state."""

from collections.abc import Mapping
from dataclasses import replace

from bot.games.war.cards import deal
from bot.games.war.play import play
from bot.records import fairness, titles
from bot.records.beacon import check_beacon
from bot.records.lexicon import MisfitError
from bot.records.signature import BadSignatureError, signer
from bot.records.verdict import Checked, Status, Verdict
from bot.records.war.read import ImpossibleError, read_state
from bot.records.war.shape import COLLECTION, parse
from bot.records.war.state import DealProof, WarResult, WarState
from bot.records.war.write import write_state
from bot.text.plain import record_checks as words


def examine(value: Mapping[str, object]) -> Checked:
    verdict = Verdict(dict.fromkeys(("shape", "rules", "pledge"), Status.NOT_PROVABLE))
    try:
        record = parse(value)
        verdict.note("shape", None)
        state = read_state(record, "")
    except (MisfitError, ImpossibleError) as error:
        verdict.note("shape" if isinstance(error, MisfitError) else "rules", str(error))
        return Checked(words.WAR_STATE, verdict)

    score = {"wins": state.wins, "losses": state.losses, "draws": state.draws}
    title, caveat = words.WAR_SCORE.format(**score), words.NO_DEAL
    result, recorded = state.last_result, record.get("lastResult")
    if result and result.proof and recorded:
        proof = result.proof
        verdict.note("rules", _replay_problem(result, proof))
        terms = result.rules.pledge_terms
        given = recorded["daisychain"]
        verdict.note(
            "pledge", fairness.pledge_problem(given, "war", terms, proof.match_id, proof.did)
        )
        title = words.WAR_SCORE_AND_GAME.format(**score, id=proof.match_id)
        if verdict.ok:
            title += words.WAR_ENDINGS[result.winner].format(did=titles.shown_did(proof.did))
        caveat = words.DEAL_HOLDERS_WORD
    return Checked(title, verdict, caveat=caveat, bare_outline=words.WAR_STATE)


def _replay_problem(result: WarResult, proof: DealProof) -> str | None:
    story = play(result.rules, deal(result.rules, proof.secret, proof.salt.value))
    assert story.ending is not None
    figures = {
        "winner": (result.winner, story.ending.winner),
        "reason": (result.reason, story.ending.reason),
        "rounds": (result.rounds, story.round),
        "playerCards": (result.player_cards, len(story.decks.player)),
        "computerCards": (result.computer_cards, len(story.decks.computer)),
    }
    for name, (recorded, true) in figures.items():
        if recorded != true:
            return words.WRONG_RESULT.format(figure=name, recorded=recorded, true=true)
    return None


def take_state(value: object, game_id: str) -> WarState:
    """Take over a state that was written elsewhere, or raise `ImpossibleError` with the cause."""
    if not isinstance(value, dict) or value.get("$type", COLLECTION) != COLLECTION:
        raise ImpossibleError(words.NOT_WAR.format(collection=COLLECTION))
    checked = examine(value)
    check_beacon(checked, value | {"$type": COLLECTION}, None)
    if problem := checked.verdict.problem:
        raise ImpossibleError(problem)
    state = read_state(parse(value), game_id)
    if (result := state.last_result) and result.proof:
        try:
            signer(write_state(state))
        except BadSignatureError:
            # Kept, it would fail every state that we write until the player's next game ends.
            state.last_result = replace(result, proof=replace(result.proof, signature=None))
    return state
