"""An organiser who holds one event after another in a server of their own, and interferes in each.

The players find the sign-up sheets and boards by themselves.
"""

import asyncio
import re
import time
from itertools import count

from tests.soak.evidence import EVENT_OVER, Act

EVENTS = {"Swiss": {"format": "swiss", "rounds": 3}, "arena": {"format": "arena", "minutes": 1}}
_PAUSE_SECONDS = 3
_REST_SECONDS = 30


class Referee:
    def __init__(self, discord, players, event, pace, chance):
        self._discord = discord
        self._players = players
        self._event = event
        self._pace = pace
        self._chance = chance
        self._guild = discord.add_guild(event)
        self.channel = self._guild.channel
        self._latecomer = discord.user(f"player{90 + list(EVENTS).index(event)}")
        self._number = 0
        self.acts = []

    async def organise(self):
        for self._number in count(1):
            await self._plan()
            await self._until(lambda: self._shown("Bracket"))
            for interfere in (self._award, self._replay, self._pause, self._add, self._drop):
                await interfere()
            await self._until(self._is_over)
            await self._pace.unless_closing(_REST_SECONDS)
            if self._pace.is_closing:
                return

    async def _plan(self):
        """An unanswered command may have worked, so look at the list before giving it again."""
        plan = {"when": "in 2h", "timezone": "UTC", "target": 10} | EVENTS[self._event]
        while not await self._ask("create", **plan):
            while not (listed := await self._ask("list")):
                pass
            if f"#{self._number} " in listed:
                return

    async def _award(self):
        await self._rule_on_a_match("award")

    async def _replay(self):
        await self._rule_on_a_match("replay")

    async def _rule_on_a_match(self, verb):
        while player := await self._someone_playing():
            if (await self._act(verb, player, match="current")).is_done:
                return

    async def _pause(self):
        await self._insist("pause")
        await self._pace.uptime(_PAUSE_SECONDS)
        await self._insist("resume")

    async def _add(self):
        await self._insist("add", self._latecomer)

    async def _drop(self):
        if player := await self._someone_playing():
            await self._insist("drop", player)
            await self._pace.uptime(_PAUSE_SECONDS)
            await self._insist("add", player)

    async def _insist(self, verb, player=None):
        while (await self._act(verb, player)).answer is None:
            pass

    async def _act(self, verb, player, **options):
        """Each try has a reason of its own, by which its announcement is known."""
        act = Act(verb=verb, server=self._event, player=player and player.name, at=time.time())
        if verb != "drop":
            act.reason = options["reason"] = f"{self._event} rule {len(self.acts)}"
        self.acts.append(act)
        options |= {"player": player} if player else {}
        if answer := await self._ask(verb, number=self._number, **options):
            act.answer, act.answered_at = answer, time.time()
        return act

    async def _ask(self, verb, **options):
        players = self._players
        return await players.ask(
            players.organiser, f"tournament {verb}", within=self.channel, **options
        )

    async def _someone_playing(self):
        """Return None once the event is over."""
        await self._pace.uptime(self._chance.uniform(0.5, 2))
        await self._until(lambda: self._playing() or self._is_over())
        return None if self._is_over() else self._chance.choice(self._playing())

    def _playing(self):
        return [
            self._discord.users[int(user_id)]
            for channel in self._guild.channels
            for message in channel.messages[-20:]
            if not channel.locked and re.search("your turn|⏳", text := message.versions[-1].text)
            for user_id in re.findall(r"<@(\d+)>", text)
        ]

    def _shown(self, mark):
        texts = (each.versions[-1].text for each in self.channel.messages)
        return [text for text in texts if f"-# {mark} " in text and f"#{self._number}:" in text]

    def _is_over(self):
        return any(re.search(EVENT_OVER, text) for text in self._shown("Bracket"))

    async def _until(self, condition):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.3)
