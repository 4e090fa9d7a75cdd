"""Stands between the bot and its PDS, to inject faults and to see each post as it lands."""

import asyncio
import json
import time
from contextlib import asynccontextmanager
from itertools import islice

import aiohttp
from aiohttp import web

from tests.support.bluesky import LIKE, POST, Post

# Longer than the bot waits.
_STALL_SECONDS = 16
_PASSED_ON = ("Authorization", "Content-Type", "atproto-proxy")


class Proxy:
    def __init__(self, pds, weather, tally, http):
        self._pds = pds
        self._weather = weather
        self._tally = tally
        self._http = http
        self._landed = asyncio.Condition()
        self.url = None
        self.posts = {}
        """Every version of every post, by its CID."""
        self.tokens = set()
        self._broken = {}
        self._liked = set()

    def break_thread(self, root, people):
        """From now on, reading the thread from any post of the bot's or these people's fails."""
        self._broken[root.uri] = {each.did for each in people}

    async def first(self, is_wanted):
        """Wait for a post of the bot's."""
        seen = 0
        async with self._landed:
            while not (
                found := next(filter(is_wanted, islice(self.posts.values(), seen, None)), None)
            ):
                seen = len(self.posts)
                await self._landed.wait()
        return found

    async def receipt(self, post):
        """Wait for the bot to like a post."""
        async with self._landed:
            await self._landed.wait_for(lambda: post.uri in self._liked)

    async def serve(self, request):
        try:
            body = await request.read()
        except ConnectionError:  # The bot was killed in mid-sentence.
            return web.Response()
        if request.path.endswith("getPostThread") and self._is_broken(request.query["uri"]):
            self._tally["Bluesky: 502 from a broken thread"] += 1
            return web.json_response({"error": "UpstreamFailure", "message": ""}, status=502)
        fault = self._weather.draw("Bluesky", request.method)
        if fault is None:
            return await self._forward(request, body)
        if fault.lands:
            await self._forward(request, body)
        if fault.status is None:
            await asyncio.sleep(_STALL_SECONDS)
        reset = {"ratelimit-reset": str(int(time.time()) + 2)} if fault.status == 429 else {}
        refusal = {"error": "Injected", "message": fault.name}
        return web.json_response(refusal, status=fault.status or 504, headers=reset)

    def _is_broken(self, uri):
        return any(uri.split("/")[2] in dids for dids in self._broken.values()) or any(
            post.uri == uri and post.root["uri"] in self._broken for post in self.posts.values()
        )

    async def _forward(self, request, body):
        headers = {name: request.headers[name] for name in _PASSED_ON if name in request.headers}
        async with self._http.request(
            request.method, self._pds + request.raw_path, data=body or None, headers=headers
        ) as response:
            answer = await response.read()
        if response.ok and request.path.endswith("Session"):
            answer = self._keep_session_here(json.loads(answer))
        elif response.ok and request.path.endswith("putRecord"):
            await self._note(json.loads(body), json.loads(answer))
        return web.Response(body=answer, status=response.status, content_type=response.content_type)

    def _keep_session_here(self, session):
        self.tokens |= {session[name] for name in ("accessJwt", "refreshJwt") if name in session}
        # The SDK would go straight to the PDS that the DID document names.
        session.pop("didDoc", None)
        return json.dumps(session).encode()

    async def _note(self, asked, made):
        async with self._landed:
            if asked["collection"] == POST:
                self.posts[made["cid"]] = Post(made["uri"], made["cid"], asked["record"])
            elif asked["collection"] == LIKE:
                self._liked.add(asked["record"]["subject"]["uri"])
            self._landed.notify_all()


@asynccontextmanager
async def open_proxy(pds, weather, tally):
    # The PDS closes idle connections, and a request that met one would be a fault of our own.
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True)) as http:
        proxy, app = Proxy(pds, weather, tally, http), web.Application()
        app.router.add_route("*", "/xrpc/{method}", proxy.serve)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        proxy.url = f"http://localhost:{runner.addresses[0][1]}"
        try:
            yield proxy
        finally:
            await runner.cleanup()
