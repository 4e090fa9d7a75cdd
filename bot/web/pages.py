"""The few plain pages that a player sees. Every value is escaped."""

from dataclasses import dataclass
from html import escape

from aiohttp import web

from bot.atproto.oauth.errors import Fault
from bot.model.people import Platform
from bot.model.saving import Ticket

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
_HANDLE_FIELD = """<label>Your Bluesky handle
<input name="handle" value="{typed}" placeholder="you.bsky.social" required
  autocapitalize="none" spellcheck="false">
</label>"""
_MINE_FIELD = """<label class="tick"><input type="checkbox" name="mine" required>
That Discord account is mine, and I asked the bot for this link myself.</label>"""
NOT_PRESSED_HERE = (
    "Nothing has happened yet. A sign-in starts only from the button on this page, and needs "
    "cookies to be allowed."
)
NOT_CONFIRMED = "Tick the box if that Discord account is yours."
_AGAIN = "Nothing was saved. To try again, open the link again."
FAULTS = {
    Fault.UNKNOWN_ACCOUNT: "No account has that handle. Give the whole of it.",
    Fault.UNREACHABLE: "Your server could not be reached.",
    Fault.DENIED: "You turned the request down.",
    Fault.WRONG_ACCOUNT: "That is not the account that this link is for.",
    Fault.WRONG_ISSUER: "The answer did not come from that account's own server.",
    Fault.TOO_LITTLE_SCOPE: "Your server did not allow the game records to be written.",
    Fault.REFUSED: "Your server refused the sign-in.",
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
    return _page(title, [_paragraph(each) for each in paragraphs], status)


def redirect(url: str) -> web.Response:
    return web.Response(status=303, headers={**_HEADERS, "Location": url})


def ask(consent: Consent, token: str, problem: str = "", typed: str = "") -> web.Response:
    if consent.links_discord:
        title, button = "Link Discord to Bluesky", "Link and sign in"
        warning = (
            "If someone sent you this link, close the page: it would put your handle on their "
            "results. Anyone can copy a name, so check the ID."
        )
    else:
        title, button = "Keep your own records", "Sign in at your server"
        warning = "Only that account can sign in here, and doing so links it to no other."
    parts = [
        f'<p role="alert">{escape(problem)}</p>' if problem else "",
        _accounts(consent),
        _paragraph(_effect(consent)),
        _paragraph(warning),
        f'<form method="post"><input type="hidden" name="token" value="{escape(token)}">',
        "" if consent.ticket.did else _HANDLE_FIELD.format(typed=escape(typed)),
        _MINE_FIELD if consent.links_discord else "",
        f"<button>{button}</button></form>",
        *_ending(consent),
    ]
    return _page(title, parts, 400 if problem else 200)


def signed_in(consent: Consent) -> web.Response:
    title = "You're signed in and linked" if consent.links_discord else "You're signed in"
    effect = _paragraph(f"{_effect(consent)} You can close this page.")
    return _page(title, [_accounts(consent), effect, *_ending(consent)], 200)


def other_browser() -> web.Response:
    return page(
        "This sign-in began in another browser",
        "Nothing was linked or saved, and it gave the bot no access to your account.",
        "If you began it, open the bot's link again and stay in one browser, with cookies "
        "allowed. If an app opens the link in its own window, copy it into your usual browser.",
        "If someone else sent you here, close this page, and sign in only from a link that you "
        "asked the bot for.",
        status=403,
    )


def failed(fault: Fault) -> web.Response:
    return page("Not signed in", FAULTS[fault], _AGAIN, status=400)


def expired() -> web.Response:
    return page("That link is used up or too old", "Ask the bot to save again.", status=410)


def _accounts(consent: Consent) -> str:
    asker, rows = consent.ticket.asker, ""
    if consent.links_discord:
        # The name is whatever its owner likes, so it stands apart from our own sentences.
        key = escape(asker.key)
        rows = (
            f"<dt>Discord account</dt><dd><b><bdi>{escape(asker.name)}</bdi></b></dd>"
            f'<dd>ID <a href="https://discord.com/users/{key}">{key}</a></dd>'
        )
    account = (
        f"<b>{escape(consent.account)}</b>" if consent.account else "The one that you give below"
    )
    return f"<dl>{rows}<dt>Bluesky account</dt><dd>{account}</dd></dl>"


def _effect(consent: Consent) -> str:
    what = "your WAR state" if consent.ticket.is_for_war else "every match that carries your handle"
    saving = f"The bot will keep {what} in your repo."
    if consent.links_discord:
        return f"That Discord account's results will carry your Bluesky handle in public. {saving}"
    return saving


def _ending(consent: Consent) -> list[str]:
    ways = ["use /unlink from that Discord account"] if consent.links_discord else []
    if consent.bot_handle:
        ways.append(f"post “@{consent.bot_handle} unlink” on Bluesky")
    undo = f"At any time, {', or '.join(ways) or 'tell the bot “unlink”'}."
    lasts = (
        "up to two years, or until about three months pass with nothing to save"
        if consent.is_confidential
        else "two weeks"
    )
    link = " The accounts stay linked until you undo it." if consent.links_discord else ""
    return [
        "<h2>To undo it</h2>",
        _paragraph(f"{undo} What is already saved or published stays."),
        "<h2>How long it lasts</h2>",
        _paragraph(f"On Bluesky's own servers, this sign-in lasts {lasts}.{link}"),
    ]


def _paragraph(text: str) -> str:
    return f"<p>{escape(text)}</p>"


def _page(title: str, parts: list[str], status: int) -> web.Response:
    text = _PAGE.format(title=escape(title), body="\n".join(parts))
    return web.Response(text=text, content_type="text/html", status=status, headers=_HEADERS)
