"""What can go wrong between a request and its answer.

A fault is an async function of `apply`, which carries out the request and returns its response.
The fault returns the response to send, or None to cut the connection.
"""

import asyncio
import json

from aiohttp import web


def json_response(data, status=200, headers=None):
    # discord.py reads a body as JSON only if its type has no charset.
    body = json.dumps(data).encode()
    return web.Response(body=body, status=status, headers=headers, content_type="application/json")


def rate_limit(seconds=0.05, *, is_global=False):
    async def fault(apply):
        body = {"message": "You are being rate limited.", "retry_after": seconds}
        # Without Via, discord.py takes a 429 for a ban at the edge and does not retry.
        headers = {"Via": "1.1 google", "Retry-After": str(seconds)}
        return json_response(body | {"global": is_global}, 429, headers)

    return fault


def edge_ban(seconds):
    """The edge's own 429: a page and not JSON, with no Via."""

    async def fault(apply):
        page = "<!DOCTYPE html><title>Access denied</title><h1>Error 1015</h1>"
        headers = {"Retry-After": str(seconds)}
        return web.Response(text=page, status=429, headers=headers, content_type="text/html")

    return fault


def error(status=503, code=0):
    async def fault(apply):
        return json_response({"message": "Injected error", "code": code}, status)

    return fault


def hang(*, applied=False):
    """Never answer, whether or not the request took effect."""

    async def fault(apply):
        if applied:
            apply()
        await asyncio.Event().wait()

    return fault


def drop(*, applied=True):
    """Cut the connection, by default after the request has taken effect."""

    async def fault(apply):
        if applied:
            apply()

    return fault
