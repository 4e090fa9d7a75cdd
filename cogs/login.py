"""What it means when Discord will not let the bot in."""

import asyncio
import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

import aiohttp
import discord

from bot.errors import UnusableError
from bot.text.discord import operator as say

_SHARDING_REQUIRED = 4011
_DISALLOWED_INTENTS = 4014
_UNSTATED_WAIT_SECONDS = 60

DISCORD_ERRORS = (
    aiohttp.ClientError,
    OSError,
    discord.HTTPException,
    discord.RateLimited,
    discord.GatewayNotFound,
    discord.LoginFailure,
    discord.ConnectionClosed,
    discord.PrivilegedIntentsRequired,
)


class DiscordDownError(UnusableError):
    """Discord did not let the bot in. That may pass, unlike a refusal."""

    def __init__(self, words: str, retry_after: float = 0) -> None:
        super().__init__(words)
        self.retry_after = retry_after


class BannedError(DiscordDownError):
    """Discord's edge refuses every request from this address for a while."""


def explain(error: BaseException) -> UnusableError:
    match error:
        case discord.GatewayNotFound(__cause__=BaseException() as cause):
            return explain(cause)
        case discord.LoginFailure() | discord.HTTPException(status=HTTPStatus.UNAUTHORIZED):
            return UnusableError(say.BAD_TOKEN)
        case discord.PrivilegedIntentsRequired():
            return _closed(_DISALLOWED_INTENTS)
        case discord.ConnectionClosed(code=code) if code in say.CLOSE_CODES:
            return _closed(code)
        case discord.RateLimited(retry_after=seconds):
            return _limited(seconds)
        case discord.HTTPException(status=HTTPStatus.TOO_MANY_REQUESTS, response=response):
            seconds = _seconds(response.headers.get("Retry-After"))
            return _limited(seconds) if "Via" in response.headers else _banned(seconds)
        case aiohttp.WSServerHandshakeError(status=HTTPStatus.TOO_MANY_REQUESTS, headers=headers):
            return _banned(_seconds(headers.get("Retry-After") if headers else None))
        case discord.HTTPException(status=status):
            return DiscordDownError(say.BAD_STATUS.format(status=status))
    return DiscordDownError(say.UNREACHABLE.format(cause=type(error).__name__))


def _closed(code: int) -> UnusableError:
    # Each login asks Discord how many shards to use.
    kind = DiscordDownError if code == _SHARDING_REQUIRED else UnusableError
    return kind(say.CLOSED.format(code=code, cause=say.CLOSE_CODES[code]))


def _limited(seconds: float) -> DiscordDownError:
    words = say.RATE_LIMITED.format(seconds=math.ceil(seconds))
    return DiscordDownError(words, seconds)


def _banned(seconds: float) -> BannedError:
    return BannedError(say.BANNED.format(seconds=math.ceil(seconds)), seconds)


def _seconds(retry_after: str | None) -> float:
    try:
        seconds = float(retry_after or "")
    except ValueError:
        return _UNSTATED_WAIT_SECONDS
    return seconds if 0 <= seconds < math.inf else _UNSTATED_WAIT_SECONDS


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except DISCORD_ERRORS as error:
        raise explain(error) from None


async def log_in(client: discord.Client, token: str) -> None:
    if not (token.isascii() and token.isprintable()):
        raise UnusableError(say.MALFORMED_TOKEN)
    with explained():
        await client.login(token)


async def stay_connected(client: discord.Client) -> None:
    """Hold the gateway until the client closes, or raise why Discord will not have it."""
    refusals: list[UnusableError] = []
    connecting = asyncio.create_task(client.connect())

    def watch(record: logging.LogRecord) -> bool:
        # A shard that fails to connect tells only its log, and tries again whatever the cause.
        if record.exc_info and isinstance(error := record.exc_info[1], DISCORD_ERRORS):
            reason = explain(error)
            is_refused = (
                isinstance(error, discord.ConnectionClosed) and error.code in say.CLOSE_CODES
            )
            if is_refused or isinstance(reason, BannedError):
                refusals.append(reason)
                connecting.cancel()
                return False
            record.msg, record.args = f"{reason} {record.getMessage()}", ()
            record.levelno, record.levelname, record.exc_info = logging.WARNING, "WARNING", None
        return True

    shard_log = logging.getLogger("discord.shard")
    shard_log.addFilter(watch)
    try:
        with explained():
            await connecting
    except asyncio.CancelledError:
        if refusals and not ((task := asyncio.current_task()) and task.cancelling()):
            raise refusals[0] from None
        raise
    finally:
        shard_log.removeFilter(watch)
