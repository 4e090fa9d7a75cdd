"""Every offline check of a Seven-Up record."""

from collections.abc import Mapping
from dataclasses import asdict
from itertools import islice

from bot.games import chains
from bot.games.sevenup import SevenUp
from bot.games.table import SEATS, Move, Verb
from bot.records import fairness, titles
from bot.records.lexicon import MisfitError
from bot.records.limits import count_rolls
from bot.records.sevenup.shape import SevenUpProof, SevenUpRecord, parse
from bot.records.verdict import Checked, Verdict

_PASS = Move(Verb.PASS)


def examine(value: Mapping[str, object]) -> Checked:
    rolls = count_rolls(value.get("rounds"))
    verdict, title = Verdict.unproven(), titles.match("Seven-Up", value.get("matchId"))
    try:
        record = parse(value)
    except MisfitError as misfit:
        verdict.note("shape", str(misfit))
        return Checked(title, verdict)
    verdict.note("shape", None)

    game = SevenUp()
    verdict.note("rules", _rounds_problem(record, game) or _summary_problem(record, game))
    if proof := record.get("daisychain"):
        verdict.note("dice", _dice_problem(record, proof, game.name, rolls))
        verdict.note("pledge", _pledge_problem(record, proof, game, rolls))
    names = " and ".join(titles.player(record["players"], seat) for seat in SEATS)
    return Checked(f"{title}: {names}", verdict)


def _rounds_problem(record: SevenUpRecord, game: SevenUp) -> str | None:
    game.begin(record["firstPlayer"])
    for number, played in enumerate(record["rounds"], 1):
        if played["player"] != game.awaited:
            return f"round {number} is seat {game.awaited}'s, not seat {played['player']}'s"
        for roll in played["rolls"]:
            if game.turns_played == number:
                return f"round {number} goes on after a 7"
            game.resolve(iter(roll))
        if game.turns_played < number:
            return f"round {number} does not end with a 7"
        if game.is_holding:
            game.play(played["player"], _PASS)
    return None


def _summary_problem(record: SevenUpRecord, game: SevenUp) -> str | None:
    for seat, claimed in zip(SEATS, record["summary"], strict=True):
        for figure, true in asdict(game.summary(seat)).items():
            if claimed.get(figure) != true:
                return (
                    f"seat {seat}'s {figure} is recorded as {claimed.get(figure)}, "
                    f"but the rounds give {true}"
                )
    return None


def _dice_problem(record: SevenUpRecord, proof: SevenUpProof, game: str, rolls: int) -> str | None:
    match_id, number = record["matchId"], 0
    try:
        links1, links2 = fairness.links_after_coin(
            proof, rolls, game, match_id, record["firstPlayer"]
        )
    except fairness.BrokenChainError as broken:
        return str(broken)
    for round_number, played in enumerate(record["rounds"], 1):
        for recorded in played["rolls"]:
            number += 1
            faces = chains.roll(game, match_id, number, links1[number], links2[number])
            if recorded != (thrown := list(islice(faces, 2))):
                return (
                    f"roll {number}, in round {round_number}, is recorded as "
                    f"{recorded[0]}-{recorded[1]}, but the chains give {thrown[0]}-{thrown[1]}"
                )
    return None


def _pledge_problem(
    record: SevenUpRecord, proof: SevenUpProof, game: SevenUp, rolls: int
) -> str | None:
    if "selfHeld" in proof or "level" in proof:
        return "Seven-Up has no self-held seats and no bot levels"
    problem = fairness.pledge_problem(
        proof, game.name, game.pledge_terms, record["matchId"], record["players"][0]["did"]
    )
    return problem or fairness.custody_problem(proof, proof, rolls)
