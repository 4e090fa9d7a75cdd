"""Starts the web server and, if players can sign in, the writing to their repos."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import web

from bot.atproto.fetch import Fetcher
from bot.atproto.oauth import OAuthClient
from bot.errors import UnusableError
from bot.house import House
from bot.model.people import Platform
from bot.records.check import COLLECTIONS
from bot.repo_sync.adapter import RepoSync
from bot.repo_sync.sealing import Sealer
from bot.repo_sync.token_writer import TokenWriter
from bot.web import health
from bot.web.client_key import load_client_key
from bot.web.sign_in import SignIn

_LARGEST_REQUEST = 16_384


@asynccontextmanager
async def open_web(house: House) -> AsyncIterator[None]:
    settings, own = house.settings, house.settings.web

    async def healthz(request: web.Request) -> web.Response:
        found = await health.examine(house)
        return web.json_response(found, status=200 if found["ok"] else 503)

    app = web.Application(client_max_size=_LARGEST_REQUEST)
    app.add_routes([web.get("/healthz", healthz)])
    async with AsyncExitStack() as stack:
        if own.public_url and own.token_key:
            fetcher = await stack.enter_async_context(Fetcher(settings.allow_private_hosts))
            sealer = Sealer(own.token_key)
            key = await load_client_key(house.memory(Platform.WEB), sealer)
            client = OAuthClient(
                fetcher, settings.bluesky, own.public_url, list(COLLECTIONS), house.clock, key
            )
            app.add_routes(SignIn(house, client, sealer).routes())
            stack.push_async_callback(
                house.unregister, RepoSync(house, fetcher, TokenWriter(house, client, sealer))
            )

        # An access log would hold sign-in links and authorization codes.
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=3)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        try:
            await web.TCPSite(runner, own.host, own.port).start()
        except OSError as error:
            raise UnusableError(
                f"Cannot listen on {own.host} port {own.port}: {error.strerror}. "
                "Check web.host and web.port."
            ) from None
        yield
