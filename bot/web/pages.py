"""The few plain pages that a player sees. Every value is escaped."""

from dataclasses import dataclass
from html import escape

from aiohttp import web

from bot.atproto.oauth.errors import Fault
from bot.model.people import Platform
from bot.model.saving import Ticket
from bot.text import sign_in as words
from bot.text.names import legible

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-store",
}
_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Daisychain</title>
<style>
body {{ background: #10241e; color: #f7f2e4; font: 1.1rem/1.5 system-ui, sans-serif;
  max-width: 28rem; margin: min(8vh, 6vw) auto; padding: 0 1.25rem; overflow-wrap: anywhere }}
h1 {{ font-size: 1.7rem; line-height: 1.2 }}
h2 {{ font-size: 1.1rem; margin: 1.5rem 0 -.8rem }}
a {{ color: inherit }}
dl {{ background: #1d3a31; padding: .3rem 1rem .9rem; border-radius: .5rem }}
dt {{ margin-top: .6rem; font-size: .9rem }}
dd {{ margin: 0; overflow: hidden }}
label {{ display: block; margin-top: .8rem }}
[role=alert] {{ color: #f6c445; font-weight: 700 }}
input, button {{ font: inherit; width: 100%; box-sizing: border-box; margin-top: .6rem;
  padding: .7rem; border: 0; border-radius: .5rem }}
button {{ background: #f6c445; color: #10241e; font-weight: 700 }}
label.tick {{ display: flex; gap: .7rem }}
.tick input {{ flex: none; width: 1.4rem; height: 1.4rem; margin: .15rem 0 }}
</style>
<p>🌼 Daisychain</p>
<h1>{title}</h1>
{body}
</html>
"""
_HANDLE_FIELD = """<label>{label}
<input name="handle" value="{typed}" placeholder="you.bsky.social" required
  autocapitalize="none" spellcheck="false">
</label>"""
_MINE_FIELD = f"""<label class="tick"><input type="checkbox" name="mine" required>
{words.MINE_LABEL}</label>"""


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
    return _page(title, [_paragraph(each) for each in paragraphs], status)


def redirect(url: str) -> web.Response:
    return web.Response(status=303, headers={**_HEADERS, "Location": url})


def ask(consent: Consent, token: str, problem: str = "", typed: str = "") -> web.Response:
    if consent.links_discord:
        title, button = words.LINK_TITLE, words.LINK_BUTTON
        warning = words.LINK_WARNING
    else:
        title, button = words.SAVE_TITLE, words.SAVE_BUTTON
        warning = words.SAVE_WARNING
    parts = [
        f'<p role="alert">{escape(problem)}</p>' if problem else "",
        _accounts(consent),
        _paragraph(_effect(consent)),
        _paragraph(warning),
        f'<form method="post"><input type="hidden" name="token" value="{escape(token)}">',
        ""
        if consent.ticket.did
        else _HANDLE_FIELD.format(label=words.HANDLE_LABEL, typed=escape(typed)),
        _MINE_FIELD if consent.links_discord else "",
        f"<button>{button}</button></form>",
        *_ending(consent),
    ]
    return _page(title, parts, 400 if problem else 200)


def signed_in(consent: Consent) -> web.Response:
    title = words.LINKED if consent.links_discord else words.SIGNED_IN
    effect = _paragraph(f"{_effect(consent)} {words.MAY_CLOSE}")
    return _page(title, [_accounts(consent), effect, *_ending(consent)], 200)


def failed(fault: Fault) -> web.Response:
    return page(words.FAILED, words.FAULTS[fault], words.TRY_AGAIN, status=400)


def expired() -> web.Response:
    return page(words.EXPIRED, words.ASK_AGAIN, status=410)


def _accounts(consent: Consent) -> str:
    asker, rows = consent.ticket.asker, ""
    if consent.links_discord:
        # The name is whatever its owner likes, so it stands apart from our own sentences.
        key = escape(asker.key)
        rows = (
            f"<dt>{words.DISCORD_ACCOUNT}</dt><dd><b><bdi>{escape(legible(asker))}</bdi></b></dd>"
            f'<dd>ID <a href="https://discord.com/users/{key}">{key}</a></dd>'
        )
    account = f"<b>{escape(consent.account)}</b>" if consent.account else words.ACCOUNT_BELOW
    return f"<dl>{rows}<dt>{words.BLUESKY_ACCOUNT}</dt><dd>{account}</dd></dl>"


def _effect(consent: Consent) -> str:
    keeps = words.KEEPS_WAR if consent.ticket.is_for_war else words.KEEPS_MATCHES
    return f"{words.SHOWS_HANDLE} {keeps}" if consent.links_discord else keeps


def _ending(consent: Consent) -> list[str]:
    bot = consent.bot_handle
    undo = words.UNDO_ON_BLUESKY if bot else words.UNDO_BY_TELLING
    lasts = words.LASTS_YEARS if consent.is_confidential else words.LASTS_WEEKS
    if consent.links_discord:
        undo = words.UNDO_ON_EITHER if bot else words.UNDO_ON_DISCORD
        lasts = f"{lasts} {words.STAY_LINKED}"
    return [
        f"<h2>{words.UNDO_TITLE}</h2>",
        _paragraph(f"{undo.format(bot=bot)} {words.SAVED_STAYS}"),
        f"<h2>{words.LASTS_TITLE}</h2>",
        _paragraph(lasts),
    ]


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _page(title: str, parts: list[str], status: int) -> web.Response:
    text = _PAGE.format(title=escape(title), body="\n".join(parts))
    return web.Response(text=text, content_type="text/html", status=status, headers=_HEADERS)
