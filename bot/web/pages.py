"""The few plain pages that a player sees. Every value is escaped."""

from html import escape

from aiohttp import web

from bot.model.saving import Ticket
from bot.oauth import Fault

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
  max-width: 28rem; margin: 12vh auto; padding: 0 1.25rem; overflow-wrap: anywhere }}
h1 {{ line-height: 1.2 }}
[role=alert] {{ color: #f6c445; font-weight: 700 }}
input, button {{ font: inherit; width: 100%; box-sizing: border-box; margin-top: .6rem;
  padding: .7rem; border: 0; border-radius: .5rem }}
button {{ background: #f6c445; color: #10241e; font-weight: 700 }}
</style>
<p>🌼 Daisychain</p>
<h1>{title}</h1>
{body}
</html>
"""
_FORM = """<form method="post">
<label>Your Bluesky handle
<input name="handle" placeholder="you.bsky.social" required
  autocapitalize="none" spellcheck="false">
</label>
<button>Sign in at your server</button>
</form>"""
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


def page(title: str, *paragraphs: str, status: int = 200, form: str = "") -> web.Response:
    body = "\n".join(f"<p>{escape(each)}</p>" for each in paragraphs) + form
    text = _PAGE.format(title=escape(title), body=body)
    return web.Response(text=text, content_type="text/html", status=status, headers=_HEADERS)


def ask_handle(ticket: Ticket, problem: str = "") -> web.Response:
    alert = f'<p role="alert">{escape(problem)}</p>' if problem else ""
    return page(
        "Keep your own records",
        f"This links your Bluesky account to “{ticket.asker.name}” on Discord, whose results will "
        "then carry your handle. Go on only if that is you.",
        status=400 if problem else 200,
        form=alert + _FORM,
    )


def failed(fault: Fault) -> web.Response:
    return page("Not signed in", FAULTS[fault], _AGAIN, status=400)


def expired() -> web.Response:
    return page("That link is used up or too old", "Ask the bot to save again.", status=410)


def signed_in(ticket: Ticket, handle: str) -> web.Response:
    what = "Your WAR state" if ticket.is_for_war else "Every match that carries your handle"
    return page(
        "You're signed in",
        f"{what} will be kept in the repo of @{handle}.",
        "Tell the bot “unlink” to stop. You can close this page.",
    )
