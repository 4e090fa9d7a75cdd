"""Starts the web server: `/healthz`, the keys, the site and, if it is set up, signing in."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from datetime import timedelta
from typing import Any

from aiohttp import web
from pydantic import BaseModel

from bot.atproto.account_problems import TROUBLE_KEY, NotedTrouble
from bot.atproto.fetch import Fetcher
from bot.atproto.oauth.client import OAuthClient
from bot.atproto.oauth.signing import ClientKey
from bot.house import House, PlatformMemory, PublicViews
from bot.model.people import Platform
from bot.records.check import COLLECTIONS
from bot.records.ids import timestamp
from bot.repo_sync.adapter import RepoSync
from bot.repo_sync.token_writer import Sealer, TokenWriter
from bot.web.listening import LARGEST_REQUEST, listening
from bot.web.sign_in import SignIn
from bot.web.site import Site
from bot.web.site_process import site_process
from bot.workers import ProcessWorkers

_STATE_KEY = "client-keys"
_QUIET_FOR = timedelta(minutes=1)


@asynccontextmanager
async def open_web(house: House, *, is_site_apart: bool = False) -> AsyncIterator[None]:
    """With `is_site_apart` another process takes the port, and passes on what is not a page."""
    settings, own = house.settings, house.settings.web

    async def healthz(request: web.Request) -> web.Response:
        found = await examine(house)
        return web.json_response(found, status=200 if found["ok"] else 503)

    async def keys(request: web.Request) -> web.Response:
        return web.json_response({"keys": await house.views.keys.public()})

    app = web.Application(client_max_size=LARGEST_REQUEST)
    app.add_routes([web.get("/healthz", healthz), web.get("/keys.json", keys)])
    async with AsyncExitStack() as stack:
        if own.can_sign_in and own.public_url and own.token_key:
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

        assert own.port is not None
        if is_site_apart:
            inner_port = await stack.enter_async_context(listening(app, "127.0.0.1", 0))
            await stack.enter_async_context(site_process(settings, inner_port))
        else:
            workers = stack.enter_context(closing(ProcessWorkers()))
            views = PublicViews(house.views, settings)
            Site(views, workers, own.public_url, lambda: house.clock().timestamp()).add_to(app)
            await stack.enter_async_context(listening(app, own.host, own.port))
        yield


class _Keys(BaseModel):
    sealed: list[str] = []
    """One for each `web.token_key` used, so that a start with the wrong one loses no key."""


async def load_client_key(memory: PlatformMemory, sealer: Sealer) -> ClientKey:
    kept = await memory.get(_STATE_KEY, _Keys) or _Keys()
    for sealed in kept.sealed:
        if key := sealer.open(sealed, ClientKey):
            return key
    key = ClientKey()
    await memory.save({_STATE_KEY: _Keys(sealed=[*kept.sealed, sealer.seal(key)])})
    return key


async def examine(house: House) -> dict[str, Any]:
    """It is ok while every platform that has credentials can see and hear the bot."""
    tables, settings, now = house.views, house.settings, house.clock()
    quiet = {}
    if settings.discord.token:
        quiet[Platform.DISCORD] = _QUIET_FOR
    if settings.bluesky.is_on:
        quiet[Platform.BLUESKY] = _QUIET_FOR + timedelta(seconds=settings.bluesky.poll_seconds)

    platforms: dict[Platform, dict[str, Any]] = {}
    for platform, quiet_for in quiet.items():
        beat = await tables.deadlines.last_beat(platform)
        platforms[platform] = {
            "up": beat is not None and abs(now - beat) < quiet_for and house.is_up(platform),
            "heartbeat": timestamp(beat) if beat else None,
        }
        if noted := await tables.platform_state.get(platform, TROUBLE_KEY, NotedTrouble):
            trouble = noted.trouble
            platforms[platform] |= {
                "up": False,
                "trouble": {"state": trouble, "cause": trouble.cause, "remedy": trouble.remedy},
            }
    depth, oldest = await tables.outbox.backlog()
    beacon, budget = house.beacon, None
    if settings.bluesky.is_on:
        hour, day = await tables.repo.points_spent(now)
        budget = {
            "hour": settings.bluesky.points_per_hour - hour,
            "day": settings.bluesky.points_per_day - day,
        }
    return {
        "ok": all(each["up"] for each in platforms.values()),
        "platforms": platforms,
        "outbox": {
            "depth": depth,
            "oldest_seconds": round((now - (oldest or now)).total_seconds()),
            "refused": await tables.outbox.count_refused(),
        },
        "set_aside": await tables.set_aside.count(),
        "write_budget_left": budget,
        "beacon": beacon
        and {
            "up": beacon.is_up(),
            "round": beacon.latest and beacon.latest.round,
            "trouble": beacon.trouble,
        },
    }
