"""People who enter the daily game on both platforms, and keep changing their minds.

A day is a real date, so a soak has one close, and entries for the second day after it.
"""

import asyncio
import math
import time
from datetime import UTC, datetime

from tests.soak.evidence import Entry

_EACH = 3
_SOONEST_CLOSE, _SECONDS_A_KILL = 35, 2


class DailyPlayers:
    def __init__(self, discord, on_discord, on_bluesky, proxy, pace, chance, kills):
        self._on_discord = on_discord
        self._bot = bot = on_bluesky.bot
        self._proxy = proxy
        self._pace = pace
        self._chance = chance
        self._users = [discord.user(f"daily{number}") for number in range(_EACH)]
        self._accounts = [bot.network.account("daily") for _ in range(_EACH)]
        on_bluesky.people += self._accounts
        self.closes_at = math.ceil(time.time()) + max(_SOONEST_CLOSE, _SECONDS_A_KILL * kills)
        self.entries = []
        self.shown = {}
        """What `/daily` last showed each person on Discord."""

    @property
    def variables(self):
        return {"daily__closes": f"{datetime.fromtimestamp(self.closes_at, UTC):%H:%M:%S}"}

    async def until_all_have_entered(self):
        """Or until the close. A short soak could otherwise be down for all of the first day."""
        while time.time() < self.closes_at:
            if len({each.person for each in self.entries if each.taken_at}) == 2 * _EACH:
                return
            await asyncio.sleep(0.1)

    async def play(self):
        async with asyncio.TaskGroup() as tasks:
            for user in self._users:
                tasks.create_task(self._play_on_discord(user))
            for account in self._accounts:
                tasks.create_task(self._play_on_bluesky(account))

    async def _play_on_discord(self, user):
        while not self._pace.is_closing:
            entry = self._choose(user.name)
            if answer := await self._on_discord.ask(user, "daily", numbers=entry.words):
                entry.taken_at = time.time() if entry.words in answer else None
                await self._wait()
        await self._proxy.first(lambda post: "daily #2: how far" in post.text)
        while not (answer := await self._on_discord.ask(user, "daily")):
            pass
        self.shown[user.name] = answer

    async def _play_on_bluesky(self, account):
        opening = await self._proxy.first(lambda post: ": how far" in post.text)
        await asyncio.to_thread(self._bot.network.settle)
        entry = self._choose(account.did)
        post = await asyncio.to_thread(account.reply, opening, entry.words, settle=False)
        while True:
            entry.uri = post.uri
            await self._proxy.receipt(post)
            entry.taken_at = time.time()
            await self._wait()
            if self._pace.is_closing:
                return
            entry = self._choose(account.did)
            words = f"{self._bot} daily {entry.words}"
            post = await asyncio.to_thread(account.post, words, settle=False)

    def _choose(self, person):
        """Low numbers mostly bank, so that two entries seldom score the same."""
        numbers = [*self._chance.sample(range(2, 16), 4), self._chance.randint(2, 100)]
        self.entries.append(Entry(person=person, numbers=numbers, at=time.time()))
        return self.entries[-1]

    async def _wait(self):
        """People hurry as the close comes."""
        is_near = -10 < self.closes_at - time.time() < 60
        await self._pace.unless_closing(self._chance.uniform(*(2, 8) if is_near else (15, 45)))
