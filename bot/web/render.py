"""Templates to responses. Every value is escaped, and a page may load only our own files."""

from pathlib import Path
from typing import Any

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined

from bot.model import pages

STATIC = Path(__file__).parent / "static"
POLICY = {
    "default-src": "'none'",
    "script-src": "'self'",
    "style-src": "'self'",
    "img-src": "'self'",
    "connect-src": "'self'",
    "base-uri": "'none'",
    "form-action": "'self'",
    "frame-ancestors": "'none'",
}

_TEMPLATES = Environment(
    loader=PackageLoader("bot.text", "pages"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals["paths"] = pages


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(**values)


def respond(
    html: str, *, status: int = 200, is_indexed: bool = True, policy: dict[str, str] = POLICY
) -> web.Response:
    headers = {
        "Content-Security-Policy": "; ".join(f"{name} {value}" for name, value in policy.items()),
        # An address may hold a token.
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        # A copy in a cache would outlive `forget me`.
        "Cache-Control": "no-cache, private",
    }
    if not is_indexed:
        headers["X-Robots-Tag"] = "noindex"
    return web.Response(text=html, content_type="text/html", status=status, headers=headers)
