"""Where a seat's choices come from: a fixed level, or someone's lines."""

import asyncio
from collections.abc import Iterable
from typing import Protocol

from bot.games.strategy import Level, should_bank
from bot.games.table import Move, Verb, other
from bot.model.commands import Again, Decline, Play, Stop
from bot.seat.follower import Follower, command_in
from bot.seat.journal import SeatAction
from bot.seat.view import View
from bot.terminal import keyboard
from bot.text import seat as words


class QuitError(Exception):
    """The player is leaving the program, and not the match."""


class Chooser(Protocol):
    async def choose(self, follower: Follower, seconds: float) -> SeatAction | None:
        """Return a move that may be made now, or None once the seconds have passed."""


class Auto:
    """Plays every turn as a level would."""

    def __init__(self, level: Level) -> None:
        self._level = level

    async def choose(self, follower: Follower, seconds: float) -> SeatAction | None:
        if follower.owed is not SeatAction.ROLL or follower.replay is None:
            await asyncio.sleep(seconds)
            return None
        game, seat = follower.replay.game, follower.replay.seat
        banks = should_bank(self._level, game.need(seat), game.need(other(seat)), game.in_hand)
        return SeatAction.BANK if banks else SeatAction.ROLL


class Keyboard:
    """A piped line waits for its turn. A typed one never does: it was meant for another board."""

    def __init__(self, lines: Iterable[str], view: View, *, is_typed: bool) -> None:
        self._lines = keyboard.without_blocking(lines)
        self._view = view
        self._is_typed = is_typed
        self._reading: asyncio.Future[str | None] | None = None
        self._prompted: tuple[int, int] | None = None
        self._order: tuple[int, int] | None = None
        """The turn that a “roll to” is for, and where it stops."""

    async def choose(self, follower: Follower, seconds: float) -> SeatAction | None:
        game = (
            follower.replay.game if follower.replay and follower.owed is SeatAction.ROLL else None
        )
        if game and self._order and self._order[0] == game.turns_played:
            return SeatAction.BANK if game.in_hand >= self._order[1] else SeatAction.ROLL
        if game and self._prompted != (position := (game.turns_played, follower.next_roll)):
            self._prompted = position
            self._view.prompt(game, is_typed=self._is_typed)

        self._reading = self._reading or asyncio.ensure_future(anext(self._lines, None))
        if not (await asyncio.wait([self._reading], timeout=seconds))[0]:
            return None
        line = self._reading.result()
        is_farewell = line is not None and keyboard.is_farewell(line)
        move = _move_in(line)
        is_leaving = is_farewell or move == Move(Verb.RESIGN)
        if not (self._is_typed or game or (is_leaving and not follower.unanswered)):
            await asyncio.sleep(seconds)
            return None
        self._view.typed()
        if line is None or is_farewell:
            raise QuitError
        self._reading = self._prompted = None

        if is_leaving:
            return SeatAction.RESIGN
        if move is None:
            if line.strip():
                self._view.warn(words.UNCLEAR)
        elif game is None:
            self._view.warn(words.NOT_YOUR_TURN)
        elif move.verb is Verb.ROLL:
            return SeatAction.ROLL
        elif move.verb is not Verb.BANK:
            points = max(move.points, 1) if move.verb is Verb.ROLL_TO else game.target
            self._order = game.turns_played, points
        elif game.rolls:
            return SeatAction.BANK
        else:
            self._view.warn(words.NOTHING_TO_BANK)
        return None


def _move_in(line: str | None) -> Move | None:
    match command_in(line):
        case Play(move):
            return move
        case Again():
            return Move(Verb.ROLL)
        case Stop():
            return Move(Verb.BANK)
        case Decline(is_withdrawal=True):
            return Move(Verb.RESIGN)
    return None
