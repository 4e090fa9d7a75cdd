"""What can go wrong. No message holds a token or anything that a server said."""

from datetime import timedelta
from enum import StrEnum, auto


class Fault(StrEnum):
    """Why a sign-in failed."""

    UNKNOWN_ACCOUNT = auto()
    UNREACHABLE = auto()
    DENIED = auto()
    WRONG_ACCOUNT = auto()
    WRONG_ISSUER = auto()
    TOO_LITTLE_SCOPE = auto()
    REFUSED = auto()


class OAuthError(Exception):
    pass


class SignInError(OAuthError):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.value)
        self.fault = fault


class StaleTokenError(OAuthError):
    """Refresh, and try again."""


class RevokedError(OAuthError):
    """The grant is dead, and only a new sign-in will do."""


class SwapError(OAuthError):
    """The repo does not hold what the write expected to replace."""


class UnreachableError(OAuthError):
    """Try again later. The request may have taken effect all the same."""

    def __init__(self, cause: str, wait: timedelta | None = None) -> None:
        super().__init__(cause)
        self.wait = wait


class WriteRefusedError(OAuthError):
    """The same write would be refused again."""
