"""People on Discord. They act on what they see, and press again if nothing answers."""

import asyncio
import re
from collections import defaultdict
from contextlib import suppress
from itertools import cycle

from tests.soak.tactics import TARGET, flip, should_bank

_MATCHES_AT_ONCE = 4
_ENTRANTS = 5
_OPENINGS = ("daisy challenge", "sevenup solo", "daisy solo", "sevenup challenge", "daisy anyone")
_TOURNAMENTS = (
    {"game": "daisy", "target": 10},
    {"game": "daisy", "target": 10, "format": "double"},
    {"game": "daisy", "target": 10, "best_of": 3},
    {"game": "sevenup"},
)
_MOVES = ("Roll", "Pass the dice")
# Nobody presses Refresh, but a board that has it is not finished.
_ASKING = {"Accept", "Ready", "Leave", "Flip 10", "Refresh", *_MOVES}
_GLANCE_SECONDS = 0.15
_LEAVERS = 0.01
# So that even a short soak has losses on time.
_FIRST_LEAVERS = 3


def move_asked(message):
    """Return the match and move that a usable board asks for, if a clock could cost it."""
    text = message.versions[-1].text
    if message.channel.locked or not ("your turn" in text or "⏳" in text):
        return None
    if label := next(filter(message.buttons.get, (*_MOVES, "Ready")), None):
        *_, match_id, move = message.buttons[label].split(":")
        return match_id, int(move)
    return None


class DiscordPlayers:
    def __init__(self, discord, pace, chance, tally, answer_seconds):
        self._discord = discord
        self._pace = pace
        self._chance = chance
        self._tally = tally
        self._answer_seconds = answer_seconds
        self._people = [discord.user(f"player{number:02}") for number in range(16)]
        self.organiser = discord.user("organiser", is_admin=True)
        self._hands = {}
        self._read = {}
        self.war_player = discord.user("warrior")
        self.moves = defaultdict(set)
        """By match, the move numbers of the buttons that were pressed to play."""
        self.absences = {}
        """By match, the move at which a player walked away."""
        self._weighed = set()
        self._sought = set()
        self._sure_losses = 0
        self._last_pressed = {}

    @property
    def is_idle(self):
        is_asked = any(self._is_asking(each) for each in self._discord.messages.values())
        return not (is_asked or self._matches() or self._has_tournament())

    async def until_enough_has_happened(self):
        """A few kills may all be over before anyone has walked away, or been dealt WAR."""
        await self._discord.until(lambda: self._sure_losses > 1 and self._showing("🃏 WAR: "), None)

    async def set_up_servers(self):
        for guild in self._discord.guilds.values():
            options = {"daily_channel": guild.channel} if guild is self._discord.guild else {}
            while not await self.slash(
                self.organiser, "settings", within=guild.channel, publish="all", **options
            ):
                pass

    async def play(self):
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._open_games())
            while True:
                for message in self._discord.messages.values():
                    hand = self._hands.get(message.id)
                    if self._is_asking(message) and (hand is None or hand.done()):
                        self._hands[message.id] = tasks.create_task(self._answer(message))
                await asyncio.sleep(_GLANCE_SECONDS)

    async def _open_games(self):
        openings, tournaments = cycle(_OPENINGS), cycle(_TOURNAMENTS)
        while not self._pace.is_closing:
            await self._until_connected()
            # Without its permissions the bot refuses, and no sheet would come.
            if not self._has_tournament() and self._discord.channel.overwrite.is_empty():
                plan = {"when": "in 2h", "timezone": "UTC"} | next(tournaments)
                if await self.slash(self.organiser, "tournament create", **plan):
                    await self._discord.until(self._has_tournament, None)
            if not self._showing(r"WAR: (?!.*the biggest pot).*Game \w{13} · pledge \w+$"):
                await self.slash(self.war_player, "war play")
            for _ in range(_MATCHES_AT_ONCE - len(self._matches())):
                opening, (first, second) = next(openings), self._chance.sample(self._people, 2)
                options = {"user": second} if "challenge" in opening else {}
                options |= {"target": TARGET} if "daisy" in opening else {}
                await self.slash(first, opening, **options)
            await asyncio.sleep(0.5)

    async def _answer(self, message):
        if self._walks_away(message):
            return
        if self._was_asked_for_twice(message):
            self._discord.delete(message)
            return
        if "Pass the dice" not in message.buttons:
            await self._pace.think()
        await self._until_connected()
        if not self._is_asking(message) or self._walks_away(message):
            return
        text, buttons = message.text, message.buttons
        if "Join" in buttons:
            await self._sign_up(message)
        elif "Flip 10" in buttons:
            await self._click(self.war_player, message, flip(text).capitalize())
        elif "challenges anyone" in text:
            await self._take_seat(message)
        elif "Accept" in buttons:
            await self._click(self._named(r"<@(\d+)>", text), message, "Accept")
        elif "Ready" in buttons:
            await self._click(self._named(r"⏳ <@(\d+)>", text), message, "Ready")
        elif label := next(filter(buttons.get, _MOVES), None):
            label = next(each for each in buttons if "Bank" in each) if should_bank(text) else label
            *_, match_id, move = buttons[label].split(":")
            # A board that has slipped back asks the wrong person, so the bot must mend it unasked.
            if _has_slipped_back(message):
                return
            self._note_press(message, match_id, move)
            await self._click(self._named(r"<@(\d+)>, (?:your|press)", text), message, label)

    def _was_asked_for_twice(self, board):
        """Asking for WAR again, when the first board is late, rightly shows the same game again."""
        game = re.search(r"-# Game \w+", board.text)
        is_an_answer = "interaction_metadata" in board.origin
        earlier = (each for each in board.channel.messages if each.id < board.id)
        # It has no pledge while the first board is still on its way.
        return (
            game
            and is_an_answer
            and (board.text.endswith(game[0]) or any(game[0] in each.text for each in earlier))
        )

    def _note_press(self, board, match_id, move):
        self._forget_voided_press(board, match_id)
        self._last_pressed[match_id] = move, _position(board)
        self.moves[match_id].add(move)

    def _forget_voided_press(self, board, match_id):
        """A pause, a resume or an arena's end renumbers the buttons, and voids a press."""
        last_move, last_position = self._last_pressed.get(match_id, (None, None))
        if _position(board) == last_position and board.channel.guild is not self._discord.guild:
            self.moves[match_id].discard(last_move)

    async def _take_seat(self, seat):
        """Ask for anyone once, which may open another seat instead. Then press the button."""
        person = self._chance.choice([each for each in self._people if each.name not in seat.text])
        if seat.id in self._sought or self._pace.is_closing:
            await self._click(person, seat, "Accept")
            return
        self._sought.add(seat.id)
        await self.slash(person, "daisy anyone", target=TARGET)
        await self._pace.uptime(2)
        self._tally["Anyone: paired on Discord"] += person.name in seat.text

    def _walks_away(self, board):
        """Decide once a move. Seven-Up's clock plays for its player, so nobody leaves that."""
        if (asked := move_asked(board)) is None:
            return False
        text = board.text
        is_daisy = "Daisy to" in text and "your turn" in text
        # A final is always played, so that a bracket has a runner-up.
        is_last_to_sit = text.count("⏳") == 1 and not re.search(r"(?i)(?<!-)\bfinal", text)
        if (is_daisy or is_last_to_sit) and asked not in self._weighed:
            self._weighed.add(asked)
            odds = 0 if self._pace.is_closing else _LEAVERS * (1 if is_daisy else 10)
            # A referee may end the match first, and a solo match may only lapse.
            is_sure = board.channel.guild is self._discord.guild and "against the bot" not in text
            is_first = is_sure and self._sure_losses < _FIRST_LEAVERS
            self._sure_losses += is_first
            if is_first or self._chance.random() < odds:
                self.absences.update([asked])
                self._forget_voided_press(board, asked[0])
        return asked in self.absences.items()

    async def _until_connected(self):
        await self._discord.until(lambda: self._discord.gateway.is_connected, None)

    async def _sign_up(self, sheet):
        if absent := [each for each in self._people[:_ENTRANTS] if each.name not in sheet.text]:
            await self._click(self._chance.choice(absent), sheet, "Join")
        else:
            number = int(re.search(r"#(\d+)", sheet.text)[1])
            await self.slash(
                self.organiser, "tournament start", within=sheet.channel, number=number
            )

    async def slash(self, user, command, /, **options):
        """Return the answered interaction, or None."""
        await self._until_connected()
        return await self._wait_for(self._discord.slash(user, command, **options))

    async def ask(self, user, command, /, **options):
        """Return the words of the answer, which may have been deferred, or None."""
        if not (answered := await self.slash(user, command, **options)):
            return None

        def words():
            return "".join(each.text for each in {answered.message, *answered.followups})

        with suppress(TimeoutError):
            return await self._discord.until(words, self._answer_seconds)

    async def _click(self, user, message, label):
        await self._wait_for(self._discord.click(user, message, label))

    async def _wait_for(self, answer):
        try:
            answered, _ = await asyncio.wait([answer], timeout=self._answer_seconds)
            return answer.result() if answered else None
        finally:
            answer.cancel()

    def _named(self, pattern, text):
        return self._discord.users[int(re.search(pattern, text)[1])]

    def _is_asking(self, message):
        if message.channel.locked or message.deleted_at:
            return False
        # Going through the buttons of every old message at each glance would starve the bot.
        if self._read.get(message.id, (0,))[0] != len(message.versions):
            self._read[message.id] = len(message.versions), bool(_ASKING & message.buttons.keys())
        return self._read[message.id][1]

    def _showing(self, pattern):
        texts = (each.versions[-1].text for each in self._discord.channel.messages)
        return [text for text in texts if re.search(pattern, text, re.DOTALL)]

    def _matches(self):
        """Return the headers of friendly matches that are open or under way."""
        headers = self._showing(r"^### 🎲 (Daisy|Seven-Up).*(Accept within|Open the board)")
        return [each for each in headers if not self._has_ended(each)]

    def _has_ended(self, header):
        """A header that was out of the bot's reach at the end stays as it was."""
        match_id = re.search(r"-# Match (\w+)", header)[1]
        texts = (each.versions[-1].text for each in self._discord.messages.values())
        return any(
            f"-# Result {match_id}" in text or "lapsed" in text
            for text in texts
            if match_id in text
        )

    def _has_tournament(self):
        return len(self._showing("-# Sign-up ")) > len(self._showing("🥈.*-# Bracket "))


def _position(board):
    told = (line for line in board.text.splitlines() if not line.startswith("-#"))
    return [line for line in told if re.search("\u20e3|🌼|your turn", line)]


def _has_slipped_back(board):
    drawn = "".join(str(each.components) for each in board.versions)
    moves = [int(move) for move in re.findall(r"dc1:\w+:\w+:(\d+)", drawn)]
    return moves[-1] < max(moves)
