"""What it means when Discord will not let the bot in."""

from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.errors import UnusableError


class UnreachableError(UnusableError):
    """Discord did not answer a login. That may pass, unlike a refusal."""


@contextmanager
def logging_in() -> Iterator[None]:
    try:
        yield
    except (discord.LoginFailure, ValueError):  # The second is a token that no header can hold.
        raise UnusableError(
            "Discord refused the token. Reset it on the Bot page of the Developer Portal, "
            "and put the new one in discord.token."
        ) from None
    except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
        raise UnreachableError(
            f"Cannot reach Discord ({type(error).__name__}). Check the network."
        ) from None
