"""The real Bluesky adapter and SDK on an in-memory network, for quick tests."""

from contextlib import asynccontextmanager, suppress
from importlib import import_module

import httpx

from bot.bluesky.adapter import BlueskyAdapter
from bot.model.outbox import RetryLaterError
from tests.support.club import InlineWorkers, open_club

memory = import_module("tests.fixtures.release-1.network")


class Timeline:
    def __init__(self, club):
        self.club, self.network = club, memory.Network(club.clock)
        self.say, self.requests = self.network.say, []
        self.fails = lambda method, url: False
        """Which requests are answered 502."""

    async def start(self):
        self.adapter = BlueskyAdapter(
            self.club.house, InlineWorkers(), httpx.MockTransport(self._answer)
        )
        await self.adapter.login()
        await self.step()

    async def restart(self):
        await self.adapter.close()
        await self.start()

    async def step(self, seconds=1):
        self.club.clock.advance(seconds)
        with suppress(RetryLaterError):
            await self.adapter.poll()
            await self.adapter.sweep()
        await self.club.wait(0)

    def replies_to(self, post):
        return [each for each in self.network.by_house if memory.parent(each) == memory.ref(post)]

    async def answer_to(self, name, words, under=None):
        post = self.say(name, words, under)
        await self.step()
        (reply,) = self.replies_to(post)
        return reply

    async def _answer(self, request):
        method = request.url.path.rpartition(".")[2]
        self.requests.append((method, request.url))
        if self.fails(method, httpx.URL(request.url).query.decode()):
            return httpx.Response(502)
        return await self.network.transport.handle_async_request(request)


@asynccontextmanager
async def open_timeline(path, **bluesky):
    async with open_club(path, bluesky=memory.LOGIN | bluesky) as club:
        timeline = Timeline(club)
        await timeline.start()
        try:
            yield timeline
        finally:
            await timeline.adapter.close()
