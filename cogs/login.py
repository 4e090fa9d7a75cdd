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

_BAD_TOKEN = (
    "Discord refused the token. Reset it on the Bot page of the Developer Portal, "
    "and put the new one in discord.token."
)
_UPGRADE = "Upgrade Daisychain and discord.py."
_SHARDING_REQUIRED = 4011
_DISALLOWED_INTENTS = 4014
_CLOSE_CODES = {
    4004: "the token is no longer valid, as after a reset. Put the current one, from the Bot page "
    "of the Developer Portal, in discord.token.",
    4010: f"it refused the bot's shard number. Start the bot again. If it recurs: {_UPGRADE}",
    _SHARDING_REQUIRED: "the bot is now in too many servers for its shards. It will ask for more.",
    4012: f"it no longer serves this version of its API. {_UPGRADE}",
    4013: f"it does not know the intents that the bot asked for. {_UPGRADE}",
    _DISALLOWED_INTENTS: "the application may not use an intent that the bot asked for. "
    "Check the Bot page of the Developer Portal.",
}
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
            return UnusableError(_BAD_TOKEN)
        case discord.PrivilegedIntentsRequired():
            return _closed(_DISALLOWED_INTENTS)
        case discord.ConnectionClosed(code=code) if code in _CLOSE_CODES:
            return _closed(code)
        case discord.RateLimited(retry_after=seconds):
            return _limited(seconds)
        case discord.HTTPException(status=HTTPStatus.TOO_MANY_REQUESTS, response=response):
            seconds = _seconds(response.headers.get("Retry-After"))
            return _limited(seconds) if "Via" in response.headers else _banned(seconds)
        case aiohttp.WSServerHandshakeError(status=HTTPStatus.TOO_MANY_REQUESTS, headers=headers):
            return _banned(_seconds(headers.get("Retry-After") if headers else None))
        case discord.HTTPException(status=status):
            return DiscordDownError(f"Cannot reach Discord: it answered {status}.")
    return DiscordDownError(f"Cannot reach Discord ({type(error).__name__}). Check the network.")


def _closed(code: int) -> UnusableError:
    # Each login asks Discord how many shards to use.
    kind = DiscordDownError if code == _SHARDING_REQUIRED else UnusableError
    return kind(f"Discord closed the connection ({code}): {_CLOSE_CODES[code]}")


def _limited(seconds: float) -> DiscordDownError:
    words = f"Discord is rate limiting the bot (429) for {math.ceil(seconds)} s."
    return DiscordDownError(words, seconds)


def _banned(seconds: float) -> BannedError:
    return BannedError(
        f"Discord has blocked this machine's address (429) for {math.ceil(seconds)} s. "
        "Another program at the same address may be the cause.",
        seconds,
    )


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
        raise UnusableError(
            "discord.token holds a line break or another character that no token has. "
            "Copy it again."
        )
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
            is_refused = isinstance(error, discord.ConnectionClosed) and error.code in _CLOSE_CODES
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
