"""Every offline check of a Seven-Up record."""

from collections.abc import Mapping
from dataclasses import asdict
from itertools import islice

from bot.games import chains
from bot.games.sevenup import SevenUp
from bot.games.table import SEATS, Move, Verb
from bot.records import fairness, titles
from bot.records.lexicon import MisfitError
from bot.records.sevenup.shape import SevenUpProof, SevenUpRecord, parse
from bot.records.verdict import Checked, Verdict, count_rolls
from bot.text.plain import record_checks as words

_PASS = Move(Verb.PASS)


def examine(value: Mapping[str, object]) -> Checked:
    rolls = count_rolls(value.get("rounds"))
    verdict, title = Verdict.unproven(), titles.match(words.SEVEN_UP, value.get("matchId"))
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
    outline = words.PLAYED.format(
        match=title, one=titles.SEAT_MARKS[1], another=titles.SEAT_MARKS[2]
    )
    checked = titles.titled(outline, record["players"], verdict)
    checked.caveat = words.PLAYERS_HOLDERS_WORD if proof else words.DICE_HOLDERS_WORD
    return checked


def _rounds_problem(record: SevenUpRecord, game: SevenUp) -> str | None:
    game.begin(record["firstPlayer"])
    for number, played in enumerate(record["rounds"], 1):
        if played["player"] != game.awaited:
            return words.WRONG_ROUND.format(round=number, due=game.awaited, seat=played["player"])
        for roll in played["rolls"]:
            if game.turns_played == number:
                return words.ROUND_GOES_ON.format(round=number)
            game.resolve(iter(roll))
        if game.turns_played < number:
            return words.ROUND_UNFINISHED.format(round=number)
        if game.is_holding:
            game.play(played["player"], _PASS)
    return None


def _summary_problem(record: SevenUpRecord, game: SevenUp) -> str | None:
    for seat, claimed in zip(SEATS, record["summary"], strict=True):
        for figure, true in asdict(game.summary(seat)).items():
            if claimed.get(figure) != true:
                return words.WRONG_SUMMARY.format(
                    seat=seat, figure=figure, recorded=claimed.get(figure), true=true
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
                return words.WRONG_DICE.format(
                    roll=number, round=round_number, recorded=recorded, thrown=thrown
                )
    return None


def _pledge_problem(
    record: SevenUpRecord, proof: SevenUpProof, game: SevenUp, rolls: int
) -> str | None:
    if "selfHeld" in proof or "level" in proof:
        return words.SEVEN_UP_TERMS
    problem = fairness.pledge_problem(
        proof, game.name, game.pledge_terms, record["matchId"], record["players"][0]["did"]
    )
    return problem or fairness.custody_problem(proof, proof, rolls)
