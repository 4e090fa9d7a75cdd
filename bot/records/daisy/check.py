"""Every offline check of a Daisy record."""

from collections.abc import Mapping

from bot.games import chains
from bot.games.daisy import Daisy
from bot.games.strategy import MAX_SOLVED_TARGET, Level
from bot.games.table import BOT_SEAT, SEATS, other
from bot.records import fairness, titles
from bot.records.daisy.replay import bot_problem, rules_problem
from bot.records.daisy.shape import DaisyRecord, parse
from bot.records.lexicon import MisfitError, Proof
from bot.records.limits import count_rolls
from bot.records.verdict import Checked, Status, Verdict
from bot.text.plain import record_checks as words


def examine(value: Mapping[str, object]) -> Checked:
    rolls = count_rolls(value.get("turns"))
    verdict = Verdict.unproven()
    try:
        record = parse(value)
    except MisfitError as misfit:
        verdict.note("shape", str(misfit))
        return Checked(titles.match(words.DAISY, value.get("matchId")), verdict)
    verdict.note("shape", None)

    proof = record.get("daisychain")
    game = Daisy(record["target"], proof.get("level") if proof else None)
    verdict.note("rules", rules_problem(record, game))
    verdict.note("dice", _dice_problem(record, game.name, rolls))
    if proof:
        problem = _pledge_problem(record, proof, game, rolls)
        if problem or len(proof.get("selfHeld", ())) < len(SEATS):
            verdict.note("pledge", problem)
    if "bot" in record["players"][other(record["seat"]) - 1]:
        verdict.checks["bot"] = Status.NOT_PROVABLE
        if game.level and verdict.checks["rules"] is Status.PASSED and _is_solved(game):
            verdict.note("bot", bot_problem(game, game.level))
    return Checked(_title(record, game if verdict.ok else None), verdict)


def _dice_problem(record: DaisyRecord, game: str, rolls: int) -> str | None:
    match_id = record["matchId"]
    try:
        links1, links2 = fairness.links_after_coin(
            record, rolls, game, match_id, record["firstPlayer"]
        )
    except fairness.BrokenChainError as broken:
        return str(broken)
    thrown = chains.first_faces(game, match_id, links1, links2)
    start = 0
    for turn_number, turn in enumerate(record["turns"], 1):
        end = start + len(turn["rolls"])
        if turn["rolls"] != thrown[start:end]:
            number, recorded = next(
                (number, face)
                for number, face in enumerate(turn["rolls"], start + 1)
                if face != thrown[number - 1]
            )
            return words.WRONG_DIE.format(
                roll=number, turn=turn_number, recorded=recorded, thrown=thrown[number - 1]
            )
        start = end
    return None


def _pledge_problem(record: DaisyRecord, proof: Proof, game: Daisy, rolls: int) -> str | None:
    first, second = record["players"]
    if "bot" in first:
        return words.BOT_IN_SEAT_1.format(seat=BOT_SEAT)
    if ("bot" in second) != ("level" in proof):
        return words.LEVEL_WITHOUT_BOT
    if "bot" in second and BOT_SEAT in proof.get("selfHeld", ()):
        return words.BOT_SELF_HELD
    problem = fairness.pledge_problem(
        proof, game.name, game.pledge_terms, record["matchId"], first["did"]
    )
    return problem or fairness.custody_problem(proof, record, rolls)


def _is_solved(game: Daisy) -> bool:
    return game.level is not Level.PERFECT or game.target <= MAX_SOLVED_TARGET


def _title(record: DaisyRecord, finished: Daisy | None) -> str:
    """Name the match, and its result only if the record bears that out."""
    match = titles.match(words.DAISY, record["matchId"])
    names = {seat: titles.player(record["players"], seat) for seat in SEATS}
    if finished is None:
        return words.NO_RESULT.format(match=match, one=names[1], another=names[2])
    winner, loser = record["winner"], other(record["winner"])
    title = words.WON_BY_FORFEIT if finished.forfeit_reason else words.WON
    won, lost = finished.scores[winner - 1], finished.scores[loser - 1]
    return title.format(match=match, winner=names[winner], loser=names[loser], won=won, lost=lost)
