"""The site's routes. The house says what may be shown, and each page here is one answer of its."""

import asyncio
import json
import time
from collections.abc import Callable, Coroutine, Hashable
from functools import partial
from typing import Any, TypeVar

from aiohttp import web

from bot.games.analysis import Analysis
from bot.house import PublicViews
from bot.model.daily import DailyPeriod, Day
from bot.model.pages import TOKEN_PARAMETER
from bot.model.ports import Workers
from bot.model.public import PublicResult, PublicTable
from bot.pictures.frame import Picture
from bot.text import site as words
from bot.web.daily_page import daily_page, subject_of
from bot.web.guards import explain, limit_rate, own_host_only, problem
from bot.web.match_page import analysis_of, card_of, check_page, match_page
from bot.web.page_cache import PageCache
from bot.web.render import STATIC, render, respond
from bot.web.single_file import single_file

_Made = TypeVar("_Made")

LISTS_KEPT_SECONDS = 5
DAILY_TABLES_KEPT_SECONDS = 60
MOST_JOBS_WAITING = 8
_ROBOTS = "User-agent: *\nDisallow: /save/\nDisallow: /oauth/\nDisallow: /*?k=\n"
_NO_ROBOTS = "User-agent: *\nDisallow: /\n"
# What sticks to an address that is copied out of a sentence.
_STRAY = " .,;:!)]>'\""


class Site:
    def __init__(
        self,
        views: PublicViews,
        workers: Workers,
        public_url: str | None = None,
        monotonic: Callable[[], float] = time.monotonic,
    ) -> None:
        """`workers` must be its own, and not those that draw the players' cards."""
        self._views = views
        self._workers = workers
        self._public_url = public_url
        self._monotonic = monotonic
        self._files = {
            p.relative_to(STATIC).as_posix(): p for p in STATIC.rglob("*") if p.is_file()
        }
        self._pages = PageCache[str | None](monotonic, 128, LISTS_KEPT_SECONDS)
        self._cards = PageCache[Picture](monotonic, 64)
        self._analyses = PageCache[Analysis | None](monotonic, 1024)
        self._daily_tables = PageCache[PublicTable](monotonic, 8, DAILY_TABLES_KEPT_SECONDS)
        self._version = -1
        self._jobs = 0
        self._one_job = asyncio.Lock()

    def add_to(self, app: web.Application) -> None:
        app.middlewares.extend([explain, limit_rate(self._monotonic)])
        if self._views.is_local:
            app.middlewares.append(own_host_only)
            app.router.add_get("/keys.json", self._keys)
        pages = {
            "/m/{id:[^/]+}.json": self._record,
            "/m/{id:[^/]+}.png": self._card,
            "/m/{id:[^/]+}.html": self._single_file,
            "/m/{id}": self._match,
            "/m/{id}/": self._match,
            "/t/{id}": self._event,
            "/t/{id}/": self._event,
            "/p/{who}": self._player,
            "/p/{who}/": self._player,
            "/daily": self._daily,
            "/daily/": self._daily,
            "/daily/{id}": self._daily,
            "/daily/{id}/": self._daily,
            "/check": self._check,
            "/check/": self._check,
            "/static/{name:.+}": self._static,
            "/robots.txt": self._robots,
            "/": self._home,
        }
        app.add_routes(web.get(path, handler) for path, handler in pages.items())

    async def _home(self, request: web.Request) -> web.Response:
        async def make() -> str:
            return render(
                "home.html",
                words=words,
                front=await self._views.front_page(),
                keys=await self._views.keys(),
                bot=await self._views.bot_handle(),
                is_local=self._views.is_local,
                is_on_discord=self._views.settings.discord.token is not None,
            )

        return await self._page("home", make, words.NO_PAGE)

    async def _event(self, request: web.Request) -> web.Response:
        event_id = _id(request)

        async def make() -> str | None:
            if (event := await self._views.event(event_id)) is None:
                return None
            return render(
                "event.html", words=words, event=event, bot=await self._views.bot_handle()
            )

        return await self._page(("event", event_id), make, words.NO_EVENT)

    async def _player(self, request: web.Request) -> web.Response:
        # Bluesky's app wraps a handle in marks of direction, which are copied with it.
        who = request.match_info["who"].strip(f"{_STRAY}\u202a\u202c").removeprefix("@")
        who = who if ":" in who or "." in who else f"{who}.bsky.social"
        page = _page_number(request)

        async def make() -> str | None:
            profile = await self._views.profile(who, page) if who.isascii() else None
            return render("player.html", words=words, profile=profile) if profile else None

        return await self._page(("player", who, page), make, words.NO_PLAYER)

    async def _daily(self, request: web.Request) -> web.Response:
        subject, page = None, 1
        if "id" in request.match_info:
            if (subject := subject_of(_id(request))) is None:
                return problem(404, words.NO_DAY)
            page = _page_number(request)
        make = partial(daily_page, self._views, self._daily_table, subject, page)
        return await self._page(("daily", subject, page), make, words.NO_DAY)

    async def _daily_table(self, period: DailyPeriod, day: Day) -> PublicTable:
        key = self._version, period, day.number
        return await self._daily_tables.get(key, partial(self._views.daily_table, period, day))

    async def _match(self, request: web.Request) -> web.Response:
        if (result := await self._result(request)) is None:
            return problem(404, words.NO_MATCH)
        base_url = self._public_url or f"{request.scheme}://{request.host}"

        async def make() -> str:
            try:
                job = partial(self._slowly, analysis_of, result.record)
                analysis = await self._analyses.get(result.id, job)
            except web.HTTPTooManyRequests:
                # The page's script works it out too.
                analysis = None
            return match_page(
                result,
                keys=await self._views.keys(),
                base_url=base_url,
                bot_handle=await self._views.bot_handle(),
                analysis=analysis,
            )

        html = await self._pages.get((repr(result), base_url), make)
        return respond(html or "", is_indexed=not result.token)

    async def _record(self, request: web.Request) -> web.Response:
        if (result := await self._result(request)) is None:
            return problem(404, words.NO_MATCH)
        response = _file(result, json.dumps(result.record).encode(), "application/json")
        # So that `/check` on another house's site, or any other checker, can read it.
        if not self._views.is_local:
            response.headers["Access-Control-Allow-Origin"] = "*"
        return response

    async def _card(self, request: web.Request) -> web.Response:
        if (result := await self._result(request)) is None:
            return problem(404, words.NO_MATCH)
        # By the whole record, so that a card drawn while someone was being forgotten is not reused.
        handle = await self._views.bot_handle()
        job = partial(self._slowly, card_of, result.record, handle)
        try:
            card = await self._cards.get(json.dumps(result.record), job)
        except ValueError:
            return problem(404, words.NO_CARD)
        return _file(result, card.png, "image/png")

    async def _single_file(self, request: web.Request) -> web.Response:
        if (result := await self._result(request)) is None:
            return problem(404, words.NO_MATCH)
        html = single_file(result.record, keys=await self._views.keys())
        response = _file(result, html.encode(), "text/html")
        response.headers["Content-Disposition"] = f'attachment; filename="{result.id}.html"'
        return response

    async def _check(self, request: web.Request) -> web.Response:
        settings = self._views.settings
        return check_page(
            keys=await self._views.keys(),
            plc_url=settings.bluesky.plc,
            allow_private_hosts=settings.allow_private_hosts,
        )

    async def _keys(self, request: web.Request) -> web.Response:
        return web.json_response({"keys": await self._views.keys()})

    async def _robots(self, request: web.Request) -> web.Response:
        return web.Response(text=_NO_ROBOTS if self._views.is_local else _ROBOTS)

    async def _static(self, request: web.Request) -> web.FileResponse:
        if (path := self._files.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        # Asked for again each time, so that an upgrade never mixes old modules with new.
        headers = {"Cache-Control": "no-cache", "X-Content-Type-Options": "nosniff"}
        if path.suffix == ".js":
            headers["Content-Type"] = "text/javascript; charset=utf-8"
        return web.FileResponse(path, headers=headers)

    async def _result(self, request: web.Request) -> PublicResult | None:
        """Never cached, since it decides who may see what."""
        match_id = _id(request)
        token = request.query.get(TOKEN_PARAMETER, "").strip(_STRAY).lower()
        await self._drop_if_outdated()
        return await self._views.result(match_id, token)

    async def _drop_if_outdated(self) -> int:
        version = await self._views.consent_version()
        if version != self._version:
            self._version = version
            for cache in (self._pages, self._cards, self._analyses, self._daily_tables):
                cache.clear()
        return version

    async def _page(
        self,
        key: Hashable,
        make: Callable[[], Coroutine[Any, Any, str | None]],
        missing: tuple[str, ...],
    ) -> web.Response:
        html = await self._pages.get((await self._drop_if_outdated(), key), make)
        return respond(html) if html else problem(404, missing)

    async def _slowly(self, job: Callable[..., _Made], *arguments: object) -> _Made:
        if self._jobs >= MOST_JOBS_WAITING:
            raise web.HTTPTooManyRequests
        self._jobs += 1
        try:
            async with self._one_job:
                return await self._workers.run(job, *arguments)
        finally:
            self._jobs -= 1


def _id(request: web.Request) -> str:
    text = request.match_info["id"].strip(_STRAY).lower()
    return text if text.isascii() else ""


def _page_number(request: web.Request) -> int:
    asked = request.query.get("page", "")
    return max(int(asked), 1) if asked.isdecimal() and len(asked) < 10 else 1


def _file(result: PublicResult, body: bytes, content_type: str) -> web.Response:
    """It has a page's headers, so that it is no more cached or indexed than its page."""
    response = respond("", is_indexed=not result.token)
    response.body, response.content_type, response.charset = body, content_type, None
    return response
