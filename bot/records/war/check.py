"""Every offline check of a WAR state."""

from collections.abc import Mapping

from bot.games.war.cards import deal
from bot.games.war.play import play
from bot.records import fairness
from bot.records.lexicon import MisfitError
from bot.records.verdict import Checked, Status, Verdict
from bot.records.war.read import ImpossibleError, read_state
from bot.records.war.shape import COLLECTION, parse
from bot.records.war.state import DealProof, WarResult, WarState

_TITLE = "WAR state"


def examine(value: Mapping[str, object]) -> Checked:
    verdict = Verdict(dict.fromkeys(("shape", "rules", "pledge"), Status.NOT_PROVABLE))
    try:
        record = parse(value)
        verdict.note("shape", None)
        state = read_state(record, "")
    except (MisfitError, ImpossibleError) as error:
        verdict.note("shape" if isinstance(error, MisfitError) else "rules", str(error))
        return Checked(_TITLE, verdict)

    title = f"{_TITLE}: {state.wins} won, {state.losses} lost, {state.draws} drawn"
    result, recorded = state.last_result, record.get("lastResult")
    if result and result.proof and recorded:
        proof = result.proof
        verdict.note("rules", _replay_problem(result, proof))
        terms = result.rules.pledge_terms
        verdict.note(
            "pledge",
            fairness.pledge_problem(
                recorded["daisychain"], "war", terms, proof.match_id, proof.did
            ),
        )
        title += f"; its last game is {proof.match_id}"
    return Checked(title, verdict)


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
            return f"the last result's {name} is {recorded}, but the pledged deal gives {true}"
    return None


def take_state(value: object, game_id: str) -> WarState:
    """Take over a state that was written elsewhere, or raise `ImpossibleError` with the cause."""
    if not isinstance(value, dict) or value.get("$type", COLLECTION) != COLLECTION:
        raise ImpossibleError(f"it is not a {COLLECTION} record")
    if problem := examine(value).verdict.problem:
        raise ImpossibleError(problem)
    return read_state(parse(value), game_id)
