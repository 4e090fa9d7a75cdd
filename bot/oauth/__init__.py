"""An AT Protocol OAuth public client, for writing to the repo of someone who has signed in."""

from bot.oauth.client import OAuthClient
from bot.oauth.errors import (
    Fault,
    OAuthError,
    RevokedError,
    SignInError,
    StaleTokenError,
    SwapError,
    UnreachableError,
    WriteRefusedError,
)
from bot.oauth.grants import NO_HANDLE, Pending, Tokens

__all__ = [
    "NO_HANDLE",
    "Fault",
    "OAuthClient",
    "OAuthError",
    "Pending",
    "RevokedError",
    "SignInError",
    "StaleTokenError",
    "SwapError",
    "Tokens",
    "UnreachableError",
    "WriteRefusedError",
]
