"""Playing a deal. WAR has no choices, so a game is only its first decks and a count of rounds."""

from collections import deque
from dataclasses import dataclass
from typing import Literal, TypeAlias

from bot.games.war.cards import ACE, Decks, rank
from bot.games.war.rules import Rules

Side: TypeAlias = Literal["player", "computer", "draw"]
Reason: TypeAlias = Literal["war-bust", "out-of-cards", "round-cap", "round-cap-tie"]

FLIPS_KEPT = 30
_GAP = b"\xff"
_STRENGTHS = {
    ace_rank: bytes(ace if rank(card) == ACE else rank(card) for card in range(255)) + _GAP
    for ace_rank, ace in (("high", ACE), ("low", 1))
}


@dataclass(frozen=True, slots=True)
class Flip:
    round: int
    face_up: list[tuple[int, int]]
    """The player's card and the computer's. More than one pair means a war."""
    pot: int
    taker: Side | None
    """A draw is a split pot, and None a war that a side could not cover."""


@dataclass(frozen=True, slots=True)
class Ending:
    winner: Side
    reason: Reason
    is_endless: bool = False


@dataclass(frozen=True, slots=True)
class Story:
    decks: Decks
    round: int
    flips: list[Flip]
    """The latest ones, oldest first."""
    wars: int
    biggest_pot: int
    ending: Ending | None


def play(
    rules: Rules,
    decks: Decks,
    from_round: int = 0,
    until: int | None = None,
    counts: list[int] | None = None,
) -> Story:
    """Flip up to a round, or to the end. `counts` is given the player's cards after each round."""
    mine, theirs = bytes(decks.player), bytes(decks.computer)
    strength, cap = _STRENGTHS[rules.aceRank], rules.cap
    seen = {(mine + _GAP + theirs).translate(strength)}
    latest: deque[tuple[int, bytes, Side | None]] = deque(maxlen=FLIPS_KEPT)
    number, wars, biggest, needed = from_round, 0, 0, int(rules.warCards) + 1
    ending = None
    while ending is None and number != until:
        laid = 1
        while (lead := strength[mine[laid - 1]] - strength[theirs[laid - 1]]) == 0:
            wars += 1
            if min(len(mine), len(theirs)) < laid + needed:
                break
            laid += needed
        pot = mine[:1] + theirs[:1] if laid == 1 else _interleaved(mine[:laid], theirs[:laid])
        mine, theirs = mine[laid:], theirs[laid:]
        taker: Side | None = None
        if lead > 0:
            mine, taker = mine + pot, "player"
        elif lead < 0:
            theirs, taker = theirs + pot, "computer"
        elif rules.midWarBust == "split":
            mine, theirs, taker = mine + pot[:laid], theirs + pot[laid:], "draw"

        number += 1
        latest.append((number, pot, taker))
        biggest = max(biggest, 2 * laid)
        if counts is not None:
            counts.append(len(mine))
        if taker is None:
            ending = Ending("computer" if len(mine) < needed else "player", "war-bust")
        elif not mine or not theirs:
            ending = Ending("player" if mine else "computer", "out-of-cards")
        elif cap is not None:
            ending = _by_count(mine, theirs, is_endless=False) if number >= cap else None
        elif (position := (mine + _GAP + theirs).translate(strength)) in seen:
            ending = _by_count(mine, theirs, is_endless=True)
        else:
            seen.add(position)

    flips = [
        Flip(at, list(zip(pot[:: 2 * needed], pot[1 :: 2 * needed], strict=True)), len(pot), taker)
        for at, pot, taker in latest
    ]
    return Story(Decks(list(mine), list(theirs)), number, flips, wars, biggest, ending)


def _interleaved(mine: bytes, theirs: bytes) -> bytes:
    return bytes(card for pair in zip(mine, theirs, strict=True) for card in pair)


def _by_count(mine: bytes, theirs: bytes, is_endless: bool) -> Ending:
    if len(mine) == len(theirs):
        return Ending("draw", "round-cap-tie", is_endless)
    return Ending("player" if len(mine) > len(theirs) else "computer", "round-cap", is_endless)
