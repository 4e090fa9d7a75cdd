"""Puts an application on a port."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.errors import UnusableError
from bot.text import command_line as words

LARGEST_REQUEST = 16_384


@asynccontextmanager
async def listening(
    app: web.Application, host: str, port: int, complaint: str = words.CANNOT_LISTEN
) -> AsyncIterator[int]:
    """Yield the port, which the system picks if it is 0."""
    # An access log would hold sign-in links, authorization codes and the tokens of pages.
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=3)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            # asyncio's own words repeat the address before the cause.
            cause = (error.strerror or str(error)).rpartition(": ")[2]
            raise UnusableError(complaint.format(host=host, port=port, cause=cause)) from None
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()
