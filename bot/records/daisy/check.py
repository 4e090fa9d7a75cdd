"""Every offline check of a Daisy record."""

from collections.abc import Mapping

from bot.games import chains
from bot.games.daisy import Daisy, TurnEnd
from bot.games.strategy import MAX_SOLVED_TARGET, Level, follows_level
from bot.games.table import BOT_SEAT, SEATS, Move, Verb, other
from bot.records import fairness, titles
from bot.records.daisy.shape import DaisyRecord, parse
from bot.records.lexicon import MisfitError, Proof
from bot.records.verdict import Checked, Status, Verdict, count_rolls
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
        if (
            proof
            and "forfeitReason" in record
            and not record["players"][record["winner"] - 1].get("bot")
        ):
            verdict.note("bot", words.BOT_FORFEITS)
    outline = _outline(record, game if verdict.ok else None)
    checked = titles.titled(outline, record["players"], verdict)
    checked.bare_outline = _outline(record, None)
    return checked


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


def _outline(record: DaisyRecord, finished: Daisy | None) -> str:
    """Name the match, and its result only if the record bears that out."""
    match = titles.match(words.DAISY, record["matchId"])
    names = titles.SEAT_MARKS
    if finished is None:
        return words.NO_RESULT.format(match=match, one=names[1], another=names[2])
    winner, loser = record["winner"], other(record["winner"])
    title = words.WON_BY_FORFEIT if finished.forfeit_reason else words.WON
    won, lost = finished.scores[winner - 1], finished.scores[loser - 1]
    return title.format(match=match, winner=names[winner], loser=names[loser], won=won, lost=lost)


_BANK = Move(Verb.BANK)


def rules_problem(record: DaisyRecord, game: Daisy) -> str | None:
    """Play the record's turns on a fresh game, up to the first that the rules don't bear out."""
    game.begin(record["firstPlayer"])
    played = game.turns
    for number, turn in enumerate(record["turns"], 1):
        seat, end = turn["player"], turn["end"]
        if game.winner is not None:
            return words.TURN_AFTER_END.format(turn=number)
        if seat != game.awaited:
            return words.WRONG_TURN.format(turn=number, due=game.awaited, seat=seat)
        faces = iter(turn["rolls"])
        for _ in turn["rolls"]:
            if len(played) == number:
                return words.TURN_GOES_ON.format(turn=number, end=played[-1].end)
            game.resolve(faces)
        if len(played) == number:
            if played[-1].end is not end:
                return words.WRONG_END.format(turn=number, end=played[-1].end, recorded=end)
        elif end is TurnEnd.BANK:
            game.play(seat, _BANK)
        elif end is TurnEnd.FORFEIT and "forfeitReason" in record:
            game.forfeit(other(record["winner"]), record["forfeitReason"])
        else:
            return _DISPROOFS[end].format(turn=number)
    return _ending_problem(record, game)


_DISPROOFS = {
    TurnEnd.BUST: words.FALSE_BUST,
    TurnEnd.WIN: words.FALSE_WIN,
    TurnEnd.FORFEIT: words.FALSE_FORFEIT,
}


def _ending_problem(record: DaisyRecord, game: Daisy) -> str | None:
    last = game.turns_played
    if game.winner is None:
        if "forfeitReason" not in record:
            return words.NOT_WON.format(turn=last, target=game.target)
        game.forfeit(other(record["winner"]), record["forfeitReason"])
    if game.forfeit_reason is not record.get("forfeitReason"):
        return words.NOT_FORFEITED.format(turn=last)
    if game.winner != record["winner"]:
        return words.WRONG_WINNER.format(winner=game.winner, turn=last, recorded=record["winner"])
    return None


def bot_problem(game: Daisy, level: Level) -> str | None:
    """Find the first choice in a finished game that the bot at this level would not make."""
    needs = {BOT_SEAT: game.target, other(BOT_SEAT): game.target}
    for number, turn in enumerate(game.turns, 1):
        is_banked = turn.end is TurnEnd.BANK
        if turn.seat == BOT_SEAT:
            in_hand = 0
            # After a turn's last die the bot has no say, unless it banks.
            for count, face in enumerate(turn.rolls if is_banked else turn.rolls[:-1], 1):
                in_hand += face
                banks = count == len(turn.rolls)
                if not follows_level(
                    level, needs[BOT_SEAT], needs[other(BOT_SEAT)], in_hand, banks
                ):
                    problem = words.BOT_BANKS if banks else words.BOT_ROLLS
                    return problem.format(turn=number, in_hand=in_hand, level=level)
        if is_banked:
            needs[turn.seat] -= sum(turn.rolls)
    return None
