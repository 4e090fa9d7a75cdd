"""An AT Protocol OAuth client, for writing to the repo of someone who has signed in."""

from bot.atproto.oauth.assertions import ClientKey
from bot.atproto.oauth.client import OAuthClient
from bot.atproto.oauth.errors import (
    Fault,
    OAuthError,
    RevokedError,
    SignInError,
    StaleTokenError,
    SwapError,
    UnreachableError,
    WriteRefusedError,
)
from bot.atproto.oauth.grants import NO_HANDLE, PendingSignIn, Tokens
from bot.atproto.oauth.registration import CALLBACK_PATH, is_confidential, longest_idle

__all__ = [
    "CALLBACK_PATH",
    "NO_HANDLE",
    "ClientKey",
    "Fault",
    "OAuthClient",
    "OAuthError",
    "PendingSignIn",
    "RevokedError",
    "SignInError",
    "StaleTokenError",
    "SwapError",
    "Tokens",
    "UnreachableError",
    "WriteRefusedError",
    "is_confidential",
    "longest_idle",
]
