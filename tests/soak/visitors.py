"""People who open the site's pages, those of live matches too."""

import asyncio
import re
import time
from contextlib import suppress

import httpx

from tests.soak.evidence import ID, SECRET, Visit

_AT_ONCE = 2
_READ_SECONDS = 0.5
_RECENT = 40
_FORMS = ("", "", ".json", ".json", ".html", ".png")


class Visitors:
    def __init__(self, port, discord, proxy, people, chance):
        self._site = f"http://127.0.0.1:{port}"
        self._discord = discord
        self._proxy = proxy
        self._people = people
        self._chance = chance
        self.visits = []

    async def house_keys(self):
        async with httpx.AsyncClient(trust_env=False, timeout=30) as http:
            return (await http.get(f"{self._site}/keys.json")).json()["keys"]

    async def browse(self):
        """Go on until cancelled."""
        async with httpx.AsyncClient(base_url=self._site, trust_env=False) as http:
            await asyncio.gather(*(self._keep_visiting(http) for _ in range(_AT_ONCE)))

    async def _keep_visiting(self, http):
        while True:
            # The site dies with the bot.
            with suppress(httpx.TransportError):
                await self._visit(http, self._choose())
            await asyncio.sleep(_READ_SECONDS)

    async def _visit(self, http, path):
        asked_at = time.time()
        page = await http.get(path)
        self.visits.append(
            Visit(
                path=path,
                status=page.status_code,
                asked_at=asked_at,
                at=time.time(),
                hashes=set(re.findall(SECRET, page.text)),
                record=page.json() if page.is_success and path.endswith(".json") else None,
            )
        )

    def _choose(self):
        posts = "\n".join(each.text for each in list(self._proxy.posts.values())[-_RECENT:])
        messages = list(self._discord.messages.values())[-_RECENT:]
        buttons = str([each.versions[-1].components for each in messages])
        matches = re.findall(rf"match ({ID})", posts) + re.findall(rf"Board ({ID})", buttons)
        kinds = [
            ["/", "/daily", "/daily/1", "/daily/week", "/check"],
            [f"/p/{each.handle}" for each in self._people],
            [f"/t/{each}" for each in re.findall(rf"bracket-text:({ID})", buttons)],
            *[[f"/m/{each}{self._chance.choice(_FORMS)}" for each in matches]] * 4,
        ]
        return self._chance.choice(self._chance.choice([each for each in kinds if each]))
