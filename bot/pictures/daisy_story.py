"""A finished Daisy match in words, for its card and for the card's alt text."""

from bot.games.daisy import DAISY_FACE, Daisy, Turn, TurnEnd
from bot.games.table import SEATS, ForfeitReason, Seat, other
from bot.pictures.frame import count

MAX_DICE_TOLD = 50
"""The longest turn that a target of 100 allows: all twos."""

FORFEITS = {
    ForfeitReason.AWAY: "resigned",
    ForfeitReason.TURN_TIMEOUT: "ran out of time",
    ForfeitReason.NO_REVEAL: "did not reveal",
}


def points_held(turn: Turn) -> int:
    """Return what the turn had in hand at its end, or just before its 1."""
    return sum(face for face in turn.rolls if face != DAISY_FACE)


def turn_title(turn: Turn) -> str:
    title = "The winning turn" if turn.end is TurnEnd.WIN else "The last turn"
    if len(turn.rolls) > MAX_DICE_TOLD:
        return f"{title}, final {MAX_DICE_TOLD} of {len(turn.rolls)} rolls"
    return title


def turn_outcome(turn: Turn) -> str:
    points = count(points_held(turn), "point")
    match turn.end:
        case TurnEnd.WIN:
            return f"{points} in {count(len(turn.rolls), 'roll')}"
        case TurnEnd.BANK:
            return f"{points} banked"
        case TurnEnd.BUST:
            return f"{points} lost to a 1" if points_held(turn) else "a 1 at once"
        case TurnEnd.FORFEIT:
            return f"{points} left in hand"


def tell(game: Daisy, winner: Seat, names: tuple[str, str]) -> str:
    """Tell all that the card shows."""
    won, lost = winner - 1, other(winner) - 1
    score = f"{game.scores[won]} to {game.scores[lost]}"
    story = [f"Daisy, first to {game.target}."]
    if game.forfeit_reason:
        forfeit = FORFEITS[game.forfeit_reason]
        story.append(f"{names[lost]} {forfeit}, so {names[won]} wins, with the score {score}.")
    else:
        story.append(f"{names[won]} beats {names[lost]} {score}.")
    if not game.turns:
        return " ".join([*story, "No die was rolled."])

    story.append(f"A chart follows the race over {count(len(game.turns), 'turn')}.")
    story += [_tell_seat(game, seat, names[seat - 1]) for seat in SEATS]
    last = game.turns[-1]
    dice = " ".join(map(str, last.rolls[-MAX_DICE_TOLD:]))
    story.append(f"{turn_title(last)}: {names[last.seat - 1]} rolled {dice}, {turn_outcome(last)}.")
    return " ".join(story)


def _tell_seat(game: Daisy, seat: Seat, name: str) -> str:
    turns = [turn for turn in game.turns if turn.seat == seat]
    if not turns:
        return f"{name} never rolled."
    busts = [turn for turn in turns if turn.end is TurnEnd.BUST]
    if not busts:
        return f"{name} never rolled a 1."
    lost = count(sum(map(points_held, busts)), "point")
    return f"{name} rolled a 1 in {len(busts)} of {count(len(turns), 'turn')}, losing {lost}."
