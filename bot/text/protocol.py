"""A Daisy match in which a seat holds its own chain, told so that a program can follow it.

Each update shows the one hash that is new, or a fresh pair of commitments. `daisychain seat` and
other people's programs read these lines, so their wording is part of the public interface.
"""

from collections.abc import Iterator

from bot.games.daisy import DAISY_FACE, Daisy, TurnEnd
from bot.games.table import SEATS, Seat, other
from bot.model.match import Match, Phase
from bot.model.outcomes import MatchUpdate
from bot.text.phrases import Namer


def is_used(match: Match) -> bool:
    return bool(match.dice and match.dice.own)


def happenings(update: MatchUpdate, name: Namer) -> Iterator[str]:
    match, game = update.match, update.match.game
    assert match.dice is not None and isinstance(game, Daisy)
    number = match.dice.next_roll - 1
    if update.is_rolled and number == 0:
        assert game.first is not None
        yield f"Coin: seat {game.first} starts, {name(match.player(game.first).person)}."
    elif update.is_rolled:
        face = (game.rolls or game.turns[-1].rolls)[-1]
        who = name(match.player(_last_roller(game)).person)
        yield f"Roll {number}: {face}{' 🌼 bust' * (face == DAISY_FACE)} for {who}."
    for turn in game.turns[update.seen_turns :]:
        if turn.end is TurnEnd.BANK:
            yield f"Banked: {sum(turn.rolls)} by {name(match.player(turn.seat).person)}."


def scores(match: Match, name: Namer) -> str | None:
    game = match.game
    assert isinstance(game, Daisy)
    if match.dice is None or match.dice.next_roll <= 1:
        return None
    first, second = (name(each.person) for each in match.players)
    held = f", {game.in_hand} in hand" if game.rolls else ""
    return f"Score: {game.scores[0]}–{game.scores[1]}{held} ({first} v {second})"


def hashes(update: MatchUpdate) -> Iterator[str]:
    match, dice = update.match, update.match.dice
    assert dice is not None and isinstance(match.game, Daisy)
    given = [chain for chain in dice.own if chain.link]
    if update.is_rolled:
        # The house's link comes last, and of two players the one who did not roll.
        held = [seat for seat in SEATS if dice.own_chain(seat) is None]
        number = dice.next_roll - 1
        seat = held[0] if held else other(_last_roller(match.game) if number else 1)
        if update.is_start:
            yield f"seat {seat} commitment {dice.pairs[0].commitments[seat - 1]}"
        yield f"seat {seat} link {number} {dice.pairs[-1].last_reveals[seat - 1]}"
    elif match.result is None and given:
        yield f"seat {given[0].seat} link {dice.next_roll} {given[0].link}"
    elif match.result is None:
        for seat, commitment in zip(SEATS, dice.fresh_commitments or (), strict=False):
            yield f"seat {seat} commitment {commitment}"


def choices(match: Match) -> list[str] | None:
    """List what the awaited player can say, if they hold their own chain."""
    if match.phase is Phase.SOLO:
        return ["reveal HEX"] if match.player(1).commitment else None
    if owing := match.owing:
        return ["reveal HEX" if owing.tip else "commit HEX"]
    if match.awaited and match.awaited.commitment:
        assert isinstance(match.game, Daisy)
        return ["roll HEX", "bank"] if match.game.rolls else ["roll HEX"]
    return None


def ask(match: Match) -> str:
    """Say who must do what, ahead of the words that would do it."""
    assert match.dice is not None
    if (owing := match.owing) is None:
        return f"seat {match.game.awaited} to play roll {match.dice.next_roll}"
    if owing.tip is None:
        return f"seat {owing.seat} to commit afresh"
    return f"seat {owing.seat} to reveal link {match.dice.next_roll}"


def _last_roller(game: Daisy) -> Seat:
    return game.awaited if game.rolls and game.awaited else game.turns[-1].seat
