"""Every offline check of a Daisy record."""

import re
from collections.abc import Mapping

from bot.games import chains
from bot.games.daisy import Daisy
from bot.games.strategy import MAX_SOLVED_TARGET, Level
from bot.games.table import BOT_SEAT, SEATS, Seat, other
from bot.records import fairness
from bot.records.daisy.replay import bot_problem, rules_problem
from bot.records.daisy.shape import DaisyRecord, parse
from bot.records.ids import GUEST_HANDLE
from bot.records.lexicon import TID_PATTERN, MisfitError, Proof
from bot.records.limits import MAX_ROLLS, TOO_MANY_ROLLS
from bot.records.verdict import Checked, RefusedError, Status, Verdict

_UNPROVEN = dict.fromkeys(("shape", "rules", "dice", "pledge"), Status.NOT_PROVABLE)


def examine(value: Mapping[str, object]) -> Checked:
    rolls = _count_rolls(value.get("turns"))
    if rolls > MAX_ROLLS:
        raise RefusedError(TOO_MANY_ROLLS)
    verdict = Verdict(_UNPROVEN.copy())
    try:
        record = parse(value)
    except MisfitError as misfit:
        verdict.note("shape", str(misfit))
        return Checked(_misfit_title(value.get("matchId")), verdict)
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


def _count_rolls(turns: object) -> int:
    """Count before validating, so that a record over the limit is named as such."""
    count = 0
    for turn in turns if isinstance(turns, list) else ():
        if isinstance(turn, dict) and isinstance(rolls := turn.get("rolls"), list):
            count += len(rolls)
    return count


def _dice_problem(record: DaisyRecord, game: str, rolls: int) -> str | None:
    try:
        links1, links2 = fairness.revealed_links(record, rolls)
    except fairness.BrokenChainError as broken:
        return str(broken)
    match_id = record["matchId"]
    first = chains.coin(game, match_id, links1[0], links2[0])
    if first != record["firstPlayer"]:
        return f"the coin (roll 0) gives seat {first} the start, not seat {other(first)}"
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
            return (
                f"roll {number}, in turn {turn_number}, is recorded as {recorded}, "
                f"but the chains give {thrown[number - 1]}"
            )
        start = end
    return None


def _pledge_problem(record: DaisyRecord, proof: Proof, game: Daisy, rolls: int) -> str | None:
    first, second = record["players"]
    if "bot" in first:
        return f"the house's bot sits in seat {BOT_SEAT}, not seat 1"
    if ("bot" in second) != ("level" in proof):
        return "a level is pledged exactly when the bot plays"
    if "bot" in second and BOT_SEAT in proof.get("selfHeld", ()):
        return "the bot's seat is called self-held, but the house holds its chain"
    problem = fairness.pledge_problem(proof, game, record["matchId"], first["did"])
    return problem or fairness.custody_problem(proof, record, rolls)


def _is_solved(game: Daisy) -> bool:
    return game.level is not Level.PERFECT or game.target <= MAX_SOLVED_TARGET


def _title(record: DaisyRecord, finished: Daisy | None) -> str:
    """Name the match, and its result only if the record bears that out."""
    match = f"Daisy {record['matchId']}"
    if finished is None:
        return f"{match}: {_name(record, 1)} against {_name(record, 2)}"
    winner, loser = record["winner"], other(record["winner"])
    how = "by forfeit at " if finished.forfeit_reason else ""
    score = f"{finished.scores[winner - 1]}–{finished.scores[loser - 1]}"
    return f"{match}: {_name(record, winner)} beat {_name(record, loser)} {how}{score}"


def _name(record: DaisyRecord, seat: Seat) -> str:
    player = record["players"][seat - 1]
    if player["handle"] != GUEST_HANDLE:
        return player["handle"]
    return "the bot" if "bot" in player else f"seat {seat}"


def _misfit_title(match_id: object) -> str:
    is_safe = isinstance(match_id, str) and re.fullmatch(TID_PATTERN, match_id)
    return f"Daisy {match_id}" if is_safe else "Daisy record"
