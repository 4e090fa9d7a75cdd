"""The addresses of the site's pages, which results link to and `verify` follows."""

from datetime import date
from urllib.parse import quote

from bot.games.chains import digest

TOKEN_PARAMETER = "k"
LOCAL_PORT = 8000
"""Where `daisychain web` listens, unless it is told otherwise."""


def page_token(secret: str) -> str:
    """Return 128 bits that only those who were shown the result can know."""
    return digest("daisychain", "page", secret)[:16].hex()


def match_path(match_id: str, token: str | None = None, suffix: str = "") -> str:
    """`suffix` is `.json` for the record, `.png` for the card or `.html` for the single file."""
    path = f"/m/{quote(match_id, safe='')}{suffix}"
    return f"{path}?{TOKEN_PARAMETER}={token}" if token else path


def event_path(tournament_id: str) -> str:
    return f"/t/{quote(tournament_id, safe='')}"


def player_path(handle: str) -> str:
    return f"/p/{quote(handle, safe=':')}"


def daily_path(of: date | str = "", page: int = 1) -> str:
    """`of` is a day's date, `week` or `streaks`."""
    return f"/daily/{of}".rstrip("/") + (f"?page={page}" if page > 1 else "")
