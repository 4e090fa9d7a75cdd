"""How a post points to a page. A post is public, so its link never holds a token."""

from bot.atproto.richtext import Citation, Hyperlink, Piece, shown_address
from bot.model.pages import event_path, match_path


def match_link(site: str, match_id: str) -> Hyperlink:
    return shown_address(site + match_path(match_id))


def event_link(site: str, tournament_id: str) -> Hyperlink:
    return shown_address(site + event_path(tournament_id))


def event_line(site: str, tournament_id: str) -> list[Piece]:
    return ["Every match: ", event_link(site, tournament_id)]


def how_to_check(site: str | None, match_id: str, record_url: str) -> list[Piece]:
    cited = Citation(f"match {match_id}", record_url)
    if site is None:
        return ["Reply “verify” to check ", cited, "."]
    return ["Replay and check ", cited, ": ", match_link(site, match_id)]
