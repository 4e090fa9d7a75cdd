"""The `rules` and `bot` checks: a record's turns, played again through the game itself."""

from bot.games.daisy import Daisy, TurnEnd
from bot.games.strategy import Level, follows_level
from bot.games.table import BOT_SEAT, Move, Verb, other
from bot.records.daisy.shape import DaisyRecord
from bot.text.plain import record_checks as words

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
