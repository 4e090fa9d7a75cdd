"""The pages of a sign-in."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import sha256

from aiohttp import web

from bot.atproto.oauth.errors import Fault
from bot.model.people import Platform
from bot.model.saving import Ticket
from bot.text import sign_in as words
from bot.text.names import legible
from bot.web.render import STATIC, render, respond

_STYLE = "".join((STATIC / name).read_text("utf-8") for name in ("site.css", "sign-in.css"))
# No `form-action`, which would stop the form's redirect to the player's own server.
_POLICY = {
    "default-src": "'none'",
    "style-src": f"'sha256-{b64encode(sha256(_STYLE.encode()).digest()).decode()}'",
    "base-uri": "'none'",
    "frame-ancestors": "'none'",
}


@dataclass(frozen=True, slots=True)
class Consent:
    """What a player agrees to by signing in."""

    ticket: Ticket
    account: str | None
    """The Bluesky account, as it is shown, once it is known."""
    bot_handle: str | None
    """None if the bot is not on Bluesky."""
    is_confidential: bool

    @property
    def links_discord(self) -> bool:
        return self.ticket.asker.platform is Platform.DISCORD


def page(title: str, *paragraphs: str, status: int = 200) -> web.Response:
    return _page(title, paragraphs, status)


def redirect(url: str) -> web.Response:
    response = _respond("", 303)
    response.headers["Location"] = url
    return response


def ask(consent: Consent, token: str, problem: str = "", typed: str = "") -> web.Response:
    if consent.links_discord:
        title, button = words.LINK_TITLE, words.LINK_BUTTON
        warning = words.LINK_WARNING
    else:
        title, button = words.SAVE_TITLE, words.SAVE_BUTTON
        warning = words.SAVE_WARNING
    form = {"token": token, "typed": typed, "button": button}
    return _page(
        title, [_effect(consent), warning], 400 if problem else 200, consent, form, problem
    )


def signed_in(consent: Consent) -> web.Response:
    title = words.LINKED if consent.links_discord else words.SIGNED_IN
    return _page(title, [f"{_effect(consent)} {words.MAY_CLOSE}"], 200, consent)


def failed(fault: Fault) -> web.Response:
    return page(words.FAILED, words.FAULTS[fault], words.TRY_AGAIN, status=400)


def expired() -> web.Response:
    return page(words.EXPIRED, words.ASK_AGAIN, status=410)


def _effect(consent: Consent) -> str:
    keeps = words.KEEPS_WAR if consent.ticket.is_for_war else words.KEEPS_MATCHES
    return f"{words.SHOWS_HANDLE} {keeps}" if consent.links_discord else keeps


def _ending(consent: Consent) -> list[tuple[str, str]]:
    bot = consent.bot_handle
    undo = words.UNDO_ON_BLUESKY if bot else words.UNDO_BY_TELLING
    lasts = words.LASTS_YEARS if consent.is_confidential else words.LASTS_WEEKS
    if consent.links_discord:
        undo = words.UNDO_ON_EITHER if bot else words.UNDO_ON_DISCORD
        lasts = f"{lasts} {words.STAY_LINKED}"
    return [
        (words.UNDO_TITLE, f"{undo.format(bot=bot)} {words.SAVED_STAYS}"),
        (words.LASTS_TITLE, lasts),
    ]


def _page(
    title: str,
    paragraphs: Sequence[str],
    status: int,
    consent: Consent | None = None,
    form: dict[str, str] | None = None,
    problem: str = "",
) -> web.Response:
    html = render(
        "sign_in.html",
        words=words,
        style=_STYLE,
        title=title,
        problem=problem,
        consent=consent,
        asker=legible(consent.ticket.asker) if consent else "",
        paragraphs=paragraphs,
        form=form,
        ending=_ending(consent) if consent else [],
    )
    return _respond(html, status)


def _respond(html: str, status: int) -> web.Response:
    response = respond(html, status=status, is_indexed=False, policy=_POLICY)
    response.headers["Cache-Control"] = "no-store"
    return response
