"""People on Bluesky. Each says a thing once, and waits for its reply however long that takes."""

import asyncio
from itertools import cycle

from tests.soak.tactics import TARGET, flip, should_bank

_ENTRANTS = 4
_TOURNAMENTS = ("daisy to 10", "sevenup", "daisy to 10 roundrobin")


class BlueskyPlayers:
    def __init__(self, bot, proxy, pace, chance):
        self._proxy = proxy
        self._pace = pace
        self._chance = chance
        self._network = network = bot.network
        self._friends = [network.account("friend") for _ in range(6)]
        self._entrants = [network.account("entrant") for _ in range(_ENTRANTS)]
        self._met = set()
        self.bot = bot
        self.war_player = network.account("warrior")
        self.people = [*self._friends, *self._entrants, self.war_player]

    async def play(self):
        async with asyncio.TaskGroup() as tasks:
            for game in (f"daisy to {TARGET}", "sevenup"):
                tasks.create_task(self._keep_playing(game, seats=1))
                tasks.create_task(self._keep_playing(game, seats=2))
            tasks.create_task(self._keep_warring())
            tasks.create_task(self._keep_organising())

    async def _keep_playing(self, game, seats):
        while not self._pace.is_closing:
            first, *others = people = self._chance.sample(self._friends, seats)
            words = " vs ".join([game, *map(str, others)])
            pledge = await self._mention(first, words)
            start = await self._say(people[-1], pledge, "accept" if others else "roll")
            await self._play_out(start, people)

    async def _play_out(self, post, people):
        while "your turn" in post.text:
            [player] = [each for each in people if each.did in post.mentions]
            post = await self._say(player, post, "bank" if should_bank(post.text) else "roll")

    async def _keep_warring(self):
        while not self._pace.is_closing:
            post = await self._mention(self.war_player, "war")
            while "“flip all”" in post.text:
                post = await self._say(self.war_player, post, flip(post.text))

    async def _keep_organising(self):
        organiser, plans = self._entrants[0], cycle(_TOURNAMENTS)
        while not self._pace.is_closing:
            made = await self._mention(organiser, f"tournament create {next(plans)} in 2h")
            await asyncio.gather(*(self._say(each, made, "join") for each in self._entrants))
            async with asyncio.TaskGroup() as tasks:
                # The first matches may open before the start is answered.
                tasks.create_task(self._say(organiser, made, "tournament start"))
                while "🥈" not in (post := await self._proxy.first(self._is_bracket_news)).text:
                    self._met.add(post.uri)
                    tasks.create_task(self._meet(post))
                self._met.add(post.uri)

    def _is_bracket_news(self, post):
        is_podium = "Tournament #" in post.text and "🥈" in post.text
        return (is_podium or "both reply" in post.text) and post.uri not in self._met

    async def _meet(self, pledge):
        pair = [each for each in self._entrants if each.did in pledge.mentions]
        for reply in await asyncio.gather(*(self._say(each, pledge, "ready") for each in pair)):
            await self._play_out(reply, pair)

    async def _mention(self, person, words):
        post = await asyncio.to_thread(person.post, f"{self.bot} {words}", settle=False)
        return await self._reply_to(post)

    async def _say(self, person, under, words):
        if words != "ready":
            await self._pace.think()
        # Nobody can see a post before the AppView has it.
        await asyncio.to_thread(self._network.settle)
        post = await asyncio.to_thread(person.reply, under, words, settle=False)
        return await self._reply_to(post)

    async def _reply_to(self, post):
        return await self._proxy.first(lambda each: each.parent_uri == post.uri)
