"""The pages that check a record in the visitor's browser: a match's own, and `/check`."""

import json
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

from aiohttp import web

from bot.games.analysis import Analysis
from bot.model.pages import match_path
from bot.model.public import PublicResult
from bot.records.ids import GUEST_HANDLE
from bot.text import match_page as words
from bot.text.analysis import tell_analysis
from bot.web.recorded import analysis_of, card_of, game_of
from bot.web.render import POLICY, render, respond

__all__ = ["analysis_of", "card_of", "check_page", "match_page"]

_COMPOSE = "https://bsky.app/intent/compose?text="


def match_page(
    result: PublicResult,
    *,
    keys: Sequence[str],
    base_url: str,
    bot_handle: str | None,
    analysis: Analysis | None = None,
) -> str:
    """`analysis` is from `analysis_of`, for readers without JavaScript. The script has its own."""
    record, game = result.record, game_of(result.record)
    players = record["players"] if game and "players" in record else []
    names = words.names_of(players) if players else []
    telling = words.tell(game, names) if game else words.UNTOLD
    base_url = base_url.rstrip("/")
    url = base_url + match_path(result.id, result.token)
    return render(
        "match.html",
        result=result,
        record_json=json.dumps(record),
        keys=keys,
        telling=telling,
        round=words.tell_round(record) if game else None,
        url=url,
        base_url=base_url,
        has_card=game is not None,
        play=bot_handle and _COMPOSE + quote(words.play_post(bot_handle, game), safe=""),
        share=_COMPOSE + quote(words.share_post(telling, url), safe=""),
        handles=[] if result.token else _handles(players),
        names=names,
        chances=analysis.chances if analysis and analysis.turns else (),
        analysis=tell_analysis(analysis, names) if analysis else (),
    )


def _handles(players: list[dict[str, Any]]) -> list[str]:
    return [it["handle"] for it in players if it["handle"] != GUEST_HANDLE and not it.get("bot")]


def check_page(
    *,
    keys: Sequence[str],
    plc_url: str,
    appview_url: str = "https://public.api.bsky.app",
    allow_private_hosts: bool = False,
) -> web.Response:
    """`appview_url` resolves handles. A repo may be on any host, so any may be fetched from."""
    hosts = "'self' https: http:" if allow_private_hosts else "'self' https:"
    html = render("check.html", keys=keys, plc_url=plc_url, appview_url=appview_url)
    return respond(html, policy=POLICY | {"connect-src": hosts})
