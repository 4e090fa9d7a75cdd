"""Counts all that the bot asks of the PDS and the PLC directory, by standing in front of both."""

import asyncio
import json
from collections import Counter, defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

import aiohttp
from aiohttp import web

from tests.support.bluesky import POST, Post

_PASSED_ON = ("Authorization", "Content-Type", "atproto-proxy")


class Meter:
    def __init__(self, network, http):
        self._network = network
        self._http = http
        self._answers = defaultdict(asyncio.Future)
        self.pds = self.plc = None
        self.requests = Counter()
        self.bytes = Counter()
        """Of the bodies, both ways and uncompressed."""

    def answer_to(self, post):
        return self._answers[post.uri]

    async def serve(self, server, request):
        name = "PLC" if server == self._network.plc else request.path.rpartition(".")[2]
        self.requests[name] += 1
        body = await request.read()
        headers = {each: request.headers[each] for each in _PASSED_ON if each in request.headers}
        async with self._http.request(
            request.method, server + request.raw_path, data=body or None, headers=headers
        ) as response:
            answer = await response.read()
        self.bytes[name] += len(body) + len(answer)
        if response.ok and name == "putRecord":
            self._note(json.loads(body), json.loads(answer))
        # Every DID document then names the meter, so that no repo is read behind its back.
        answer = answer.replace(f'"{self._network.pds}"'.encode(), f'"{self.pds}"'.encode())
        return web.Response(body=answer, status=response.status, content_type=response.content_type)

    def _note(self, asked, made):
        if asked["collection"] == POST:
            post = Post(made["uri"], made["cid"], asked["record"])
            if not (answer := self._answers[post.parent_uri]).done():
                answer.set_result(post)


@asynccontextmanager
async def open_meter(network):
    # The PDS closes idle connections, and a request that met one would fail.
    connector = aiohttp.TCPConnector(force_close=True)
    async with aiohttp.ClientSession(connector=connector) as http, AsyncExitStack() as stack:
        meter = Meter(network, http)

        async def in_front_of(server):
            app = web.Application()
            app.router.add_route("*", "/{path:.*}", partial(meter.serve, server))
            runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
            await runner.setup()
            stack.push_async_callback(runner.cleanup)
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            return f"http://localhost:{runner.addresses[0][1]}"

        meter.pds, meter.plc = await in_front_of(network.pds), await in_front_of(network.plc)
        yield meter
