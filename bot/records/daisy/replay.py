"""The `rules` and `bot` checks: a record's turns, played again through the game itself."""

from bot.games.daisy import Daisy, TurnEnd
from bot.games.strategy import Level, follows_level
from bot.games.table import BOT_SEAT, Move, Verb, other
from bot.records.daisy.shape import DaisyRecord

_BANK = Move(Verb.BANK)


def rules_problem(record: DaisyRecord, game: Daisy) -> str | None:
    """Play the record's turns on a fresh game, up to the first that the rules don't bear out."""
    game.begin(record["firstPlayer"])
    played = game.turns
    for number, turn in enumerate(record["turns"], 1):
        seat, end = turn["player"], turn["end"]
        if game.winner is not None:
            return f"turn {number} comes after the match was over"
        if seat != game.awaited:
            return f"turn {number} is seat {game.awaited}'s, not seat {seat}'s"
        faces = iter(turn["rolls"])
        for _ in turn["rolls"]:
            if len(played) == number:
                return f"turn {number} goes on after its {played[-1].end}"
            game.resolve(faces)
        if len(played) == number:
            if played[-1].end is not end:
                return f"turn {number} is a {played[-1].end}, not a {end}"
        elif end is TurnEnd.BANK:
            game.play(seat, _BANK)
        elif end is TurnEnd.FORFEIT and "forfeitReason" in record:
            game.forfeit(other(record["winner"]), record["forfeitReason"])
        else:
            return f"turn {number} is called a {end}, but {_DISPROOFS[end]}"
    return _ending_problem(record, game)


_DISPROOFS = {
    TurnEnd.BUST: "it has no 1",
    TurnEnd.WIN: "it falls short of the target",
    TurnEnd.FORFEIT: "the match is called won",
}


def _ending_problem(record: DaisyRecord, game: Daisy) -> str | None:
    last = game.turns_played
    if game.winner is None:
        if "forfeitReason" not in record:
            return f"the match is called won, but after turn {last} nobody has {game.target}"
        game.forfeit(other(record["winner"]), record["forfeitReason"])
    if game.forfeit_reason is not record.get("forfeitReason"):
        return f"the match is called a forfeit, but turn {last} won it"
    if game.winner != record["winner"]:
        return f"seat {game.winner} won in turn {last}, not seat {record['winner']}"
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
                    did, due = ("banks", "roll") if banks else ("rolls", "bank")
                    return (
                        f"in turn {number} the bot {did} with {in_hand} in hand, "
                        f"where {level} would {due}"
                    )
        if is_banked:
            needs[turn.seat] -= sum(turn.rolls)
    return None
