"""Ties the form to the browser that was shown it, and the sign-in to the browser that began it."""

import secrets
from datetime import timedelta
from hashlib import sha256

from aiohttp import web

from bot.atproto.oauth import CALLBACK_PATH, PendingSignIn

_FORM = "daisychain-form"


def fingerprint(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


class Cookies:
    def __init__(self, is_https: bool) -> None:
        self._is_https = is_https

    def form_secret(self, request: web.Request) -> str:
        """Keep the one that the browser has, so that a link opened twice works in both tabs."""
        held = request.cookies.get(_FORM, "")
        return held if held.isascii() and held.isalnum() else secrets.token_hex(32)

    def mark_form(self, response: web.Response, path: str, secret: str, lasts: timedelta) -> None:
        self._set(response, _FORM, secret, path, lasts)

    def is_own_press(self, request: web.Request, token: str) -> bool:
        # To SameSite a sibling subdomain is no stranger, but this header tells them apart.
        is_ours = request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
        return is_ours and _holds(request, _FORM, token)

    def mark_sign_in(
        self, response: web.Response, state: str, secret: str, lasts: timedelta
    ) -> None:
        self._set(response, _sign_in_name(state), secret, CALLBACK_PATH, lasts)

    def unmark_sign_in(self, response: web.Response, state: str) -> None:
        self._set(response, _sign_in_name(state), "", CALLBACK_PATH, timedelta())

    def began_here(self, request: web.Request, pending: PendingSignIn) -> bool:
        # The first release marked no browser. Its sign-ins run out minutes after an upgrade.
        return pending.browser is None or _holds(
            request, _sign_in_name(pending.state), pending.browser
        )

    def _set(
        self, response: web.Response, name: str, value: str, path: str, lasts: timedelta
    ) -> None:
        # Lax, because the browser comes to both routes from another site.
        response.set_cookie(
            name,
            value,
            path=path,
            max_age=int(lasts.total_seconds()),
            secure=self._is_https,
            httponly=True,
            samesite="Lax",
        )


def _sign_in_name(state: str) -> str:
    """Each sign-in has its own, so that a second one does not spoil the first."""
    return f"daisychain-sign-in-{fingerprint(state)[:12]}"


def _holds(request: web.Request, name: str, expected: str) -> bool:
    held = request.cookies.get(name, "")
    return bool(held) and expected.isascii() and secrets.compare_digest(fingerprint(held), expected)
