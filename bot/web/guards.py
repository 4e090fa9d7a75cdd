"""What is refused before it reaches a page, and the pages that say why."""

from collections.abc import Callable
from functools import cache
from ipaddress import ip_address, ip_network

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from bot.house import RateLimiter
from bot.logs import get_logger
from bot.text import site as words
from bot.web.render import render, respond

_log = get_logger(__name__)

RATE, BURST = 400, 800
"""Requests a second, and at once, from everyone together."""
RATE_EACH, BURST_EACH = 40, 200
_MOST_UNDER_WAY = 256
_RETRY_SECONDS = 5
_OWN_HOSTS = ("127.0.0.1", "localhost")


def problem(status: int, said: tuple[str, ...]) -> web.Response:
    """`said` is a title, then its paragraphs."""
    response = respond(_problem_page(said), status=status, is_indexed=False)
    if status in (429, 503):
        response.headers["Retry-After"] = str(_RETRY_SECONDS)
    return response


@cache
def _problem_page(said: tuple[str, ...]) -> str:
    return render("problem.html", title=said[0], paragraphs=said[1:])


@web.middleware
async def explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except web.HTTPNotFound:
        return problem(404, words.NO_PAGE)
    except web.HTTPMethodNotAllowed as error:
        response = problem(405, words.WRONG_METHOD)
        response.headers["Allow"] = error.headers["Allow"]
        return response
    except web.HTTPTooManyRequests:
        return problem(429, words.TOO_BUSY)
    except (web.HTTPException, ConnectionError):
        raise
    except Exception:
        # Not the address, which may hold a token.
        _log.exception("A page failed")
        return problem(500, words.BROKEN)


@web.middleware
async def own_host_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Another site could otherwise point its name at 127.0.0.1, and read these pages."""
    if request.headers.get("Host", "").partition(":")[0].lower() not in _OWN_HOSTS:
        return problem(403, words.FOREIGN_HOST)
    return await handler(request)


def limit_rate(monotonic: Callable[[], float]) -> Middleware:
    everyone = RateLimiter(monotonic, 1 / RATE, BURST)
    each = RateLimiter(monotonic, 1 / RATE_EACH, BURST_EACH)
    under_way = 0

    @web.middleware
    async def limit(request: web.Request, handler: Handler) -> web.StreamResponse:
        nonlocal under_way
        if request.path == "/healthz":
            return await handler(request)
        visitor = _visitor(request)
        is_admitted = (visitor is None or each.admits(visitor)) and everyone.admits("")
        if not is_admitted or under_way >= _MOST_UNDER_WAY:
            raise web.HTTPTooManyRequests
        under_way += 1
        try:
            return await handler(request)
        finally:
            under_way -= 1

    return limit


def _visitor(request: web.Request) -> str | None:
    """Return the nearest public address. A private one is a proxy's, and stands for everyone."""
    forwarded = ",".join(request.headers.getall("X-Forwarded-For", ())).split(",")
    for hop in (request.remote or "", *reversed(forwarded)):
        try:
            address = ip_address(hop.strip())
        except ValueError:
            return None
        address = getattr(address, "ipv4_mapped", None) or address
        if address.is_global:
            # One household has a whole /64.
            return str(address if address.version == 4 else ip_network((address, 64), strict=False))
    return None
