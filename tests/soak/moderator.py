"""Someone on Discord who deletes boards and threads, locks threads and takes permissions away."""

import asyncio
from itertools import cycle

from tests.soak.discord_players import move_asked

_LOSSES = ("board deleted", "thread locked", "thread deleted")
_PERMISSIONS = (
    ("send_messages", "send_messages_in_threads"),
    ("view_channel",),
    ("create_public_threads", "attach_files"),
)
_GLANCE_SECONDS = 0.5
_AT_ANY_BOARD = 0.06
_AT_A_LEFT_BOARD = 0.15
_FEW_THREADS = 8


class Moderator:
    def __init__(self, discord, absences, weather, chance, tally):
        self._discord = discord
        self._absences = absences
        self._weather = weather
        self._chance = chance
        self._tally = tally
        self._losses = cycle(_LOSSES)
        self._spared = set()
        self.taken = set()
        """The ids of the messages that were deleted, or whose thread was locked."""

    async def meddle(self):
        """Go on until cancelled. Even a short soak runs out of threads."""
        self._discord.limits.use_up_threads(left=_FEW_THREADS)
        await asyncio.gather(self._take_boards(), self._take_permissions())

    async def _take_boards(self):
        while True:
            boards = {
                asked: message
                for message in self._discord.messages.values()
                if (asked := move_asked(message)) and asked not in self._spared
            }
            # A board that its player has left is where a wrong forfeit would show.
            left = [asked for asked in boards if asked in self._absences.items()]
            is_early = len(self._spared) < 2 * len(_LOSSES)
            if left and (is_early or self._chance.random() < _AT_A_LEFT_BOARD):
                self._take(boards, self._chance.choice(left))
            elif boards and self._weather.is_foul and self._chance.random() < _AT_ANY_BOARD:
                self._take(boards, self._chance.choice(list(boards)))
            await asyncio.sleep(_GLANCE_SECONDS)

    def _take(self, boards, asked):
        discord, board, (match_id, move) = self._discord, boards[asked], asked
        # A board comes back once a move, and a click on its way may already have made the next.
        self._spared |= {asked, (match_id, move + 1)}
        loss = next(self._losses) if board.channel.parent else "board deleted"
        self._tally[f"Discord: {loss}"] += 1
        lost = [board] if loss == "board deleted" else board.channel.messages
        self.taken |= {each.id for each in lost}
        if loss == "thread locked":
            discord.lock(board.channel)
        else:
            discord.delete(board if loss == "board deleted" else board.channel)

    async def _take_permissions(self):
        discord, kinds = self._discord, cycle(_PERMISSIONS)
        await asyncio.sleep(self._chance.uniform(2, 4))
        while self._weather.is_foul:
            names = next(kinds)
            self._tally["Discord: permissions lost"] += 1
            discord.set_permissions(discord.channel, **dict.fromkeys(names, False))
            await asyncio.sleep(self._chance.uniform(1, 8))
            discord.set_permissions(discord.channel, **dict.fromkeys(names, None))
            await asyncio.sleep(self._chance.uniform(15, 40))
