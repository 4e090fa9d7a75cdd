"""The site in a process of its own, so that no number of visitors can hold up a move.

It has the public port, and passes the few requests that need the house on to the bot.
"""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

import aiohttp
from aiohttp import web
from yarl import URL

from bot.config import Settings
from bot.errors import UnusableError
from bot.house import read_public_views
from bot.logs import get_logger, start_logging
from bot.text import site as words
from bot.web.guards import problem
from bot.web.listening import LARGEST_REQUEST, listening
from bot.web.site import Site
from bot.workers import ProcessWorkers, follow_parent

_log = get_logger(__name__)

_BOTS_OWN = ("/healthz", "/keys.json", "/save/{rest:.*}", "/oauth{rest:.*}")
_OF_ONE_HOP = ("Connection", "Content-Encoding", "Content-Length", "Expect", "Transfer-Encoding")
_WATCH_SECONDS = 1
_STOP_SECONDS = 5


@asynccontextmanager
async def site_process(settings: Settings, bots_port: int) -> AsyncIterator[None]:
    """Enter once it listens, and start it again whenever it dies."""
    process = await _start(settings, bots_port)

    async def watch() -> None:
        nonlocal process
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            if not process.is_alive():
                _log.warning("The site's process has ended", status=process.exitcode)
                try:
                    process = await _start(settings, bots_port)
                except (UnusableError, OSError) as error:
                    _log.error("The site could not be started again", cause=str(error))

    watching = asyncio.create_task(watch())
    try:
        yield
    finally:
        watching.cancel()
        await asyncio.wait([watching])
        process.terminate()
        await asyncio.to_thread(process.join, _STOP_SECONDS)
        process.kill()


async def _start(settings: Settings, bots_port: int) -> BaseProcess:
    # A fork would copy the store's locks and every live secret.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=_main, args=(settings, bots_port, theirs))
    with theirs:
        process.start()
    try:
        if complaint := await asyncio.to_thread(_hear, ours):
            raise UnusableError(complaint)
    except BaseException:
        process.kill()
        raise
    return process


def _hear(pipe: Connection) -> str:
    with pipe, suppress(EOFError):
        return str(pipe.recv())
    return words.DID_NOT_START


def _main(settings: Settings, bots_port: int, report: Connection) -> None:
    follow_parent()
    os.nice(10)
    start_logging(settings.log.format)
    asyncio.run(_serve(settings, bots_port, report))


async def _serve(settings: Settings, bots_port: int, report: Connection) -> None:
    own, stopped = settings.web, asyncio.Event()
    assert own.port is not None
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stopped.set)
    async with AsyncExitStack() as stack:
        # No limit, so that sign-ins waiting on slow servers cannot keep `/healthz` waiting.
        http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, force_close=True),
            cookie_jar=aiohttp.DummyCookieJar(),
        )
        stack.push_async_callback(http.close)
        app = web.Application(client_max_size=LARGEST_REQUEST)
        app.add_routes(
            web.route("*", path, partial(_pass_on, http, bots_port)) for path in _BOTS_OWN
        )
        try:
            views = await stack.enter_async_context(read_public_views(settings))
            Site(views, stack.enter_context(closing(ProcessWorkers())), own.public_url).add_to(app)
            await stack.enter_async_context(listening(app, own.host, own.port))
        except UnusableError as error:
            # First, since the bot kills us once it has heard.
            await stack.aclose()
            report.send(str(error))
            return
        report.send("")
        await stopped.wait()


async def _pass_on(http: aiohttp.ClientSession, port: int, request: web.Request) -> web.Response:
    url = URL(f"http://127.0.0.1:{port}{request.rel_url}", encoded=True)
    asked = [(name, value) for name, value in request.headers.items() if _is_passed_on(name)]
    try:
        async with http.request(
            request.method,
            url,
            headers=asked,
            data=await request.read() or None,
            allow_redirects=False,
        ) as answer:
            body = await answer.read()
    except (aiohttp.ClientError, TimeoutError):
        return problem(503, words.UNAVAILABLE)
    if answer.status == web.HTTPNotFound.status_code:
        raise web.HTTPNotFound
    given = [(name, value) for name, value in answer.headers.items() if _is_passed_on(name)]
    return web.Response(body=body, status=answer.status, headers=given)


def _is_passed_on(header: str) -> bool:
    return header.title() not in _OF_ONE_HOP
