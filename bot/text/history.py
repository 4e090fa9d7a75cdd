"""Past matches, head-to-head records, and what a result did to both."""

from bot.games.table import SEATS, other
from bot.model.match import Match
from bot.model.people import Platform
from bot.model.stats import HeadToHeadShown, HistoryShown, PastMatch
from bot.text.narrator import narrate_terms
from bot.text.phrases import Namer, addressed, count
from bot.text.reports import Report, TextStyle

BOARD, PAGE = "board", "replay"


def result_lines(match: Match, name: Namer) -> list[str]:
    """Give a result's rating changes and the head-to-head, with the winner first."""
    if match.head_to_head is None or (winner := match.game.winner) is None:
        return []
    rated = [
        f"{name(match.player(seat).person)} {change.after} ({change.signed})"
        for seat in (winner, other(winner))
        if (change := match.rating_changes[seat - 1])
    ]
    first, second = (name(match.player(seat).person) for seat in SEATS)
    lines = [f"Rating: {', '.join(rated)}."] if rated else []
    return [*lines, f"Head to head: {_lead(first, second, *match.head_to_head)}."]


def history(shown: HistoryShown, style: TextStyle) -> Report:
    who = style.name(shown.person)
    if shown.against:
        who += f" v {style.name(shown.against)}"
    if not shown.matches:
        how = f"To play one: {style.command('daisy', 'daisy solo')}."
        if shown.is_playing:
            how = f"To find the one that you are in: {style.command('status', 'match')}."
        return Report([f"No finished match here yet for {who}. {how}"])
    page = f", page {shown.page} of {shown.pages}" if shown.pages > 1 else ""
    tail = []
    if shown.page < shown.pages and style.platform is not Platform.DISCORD:
        is_plain, after = shown.is_own and not shown.against, shown.page + 1
        tail = [f"More: “history {after}”." if is_plain else f"For more, add “page {after}”."]
    items = [
        _past(each, style, is_named=not shown.against, has_id=not shown.url)
        for each in shown.matches
    ]
    link = ("Replays", shown.url) if shown.url else None
    return Report([f"History for {who}{page}:"], items, tail, hyperlink=link)


def head_to_head(shown: HeadToHeadShown, style: TextStyle) -> Report:
    tally, names = shown.tally, (style.name(shown.person), style.name(shown.against))
    if not tally.played:
        return Report([f"No finished match here yet between {names[0]} and {names[1]}."])
    lead = _lead(*names, tally.won, tally.lost) if tally.won + tally.lost else "no Daisy match yet"
    head = [f"Head to head, {names[0]} v {names[1]}: {lead}."]
    if all(each is not None for each in shown.ratings):
        head.append("Ratings: {} v {}.".format(*shown.ratings))
    if undecided := tally.played - tally.won - tally.lost:
        head.append(f"Seven-Up: {count(undecided, 'game')}.")
    latest = [_past(each, style, is_named=False, has_id=False) for each in shown.latest]
    return Report([*head, f"Latest, for {names[0]}:"], latest)


def _past(match: PastMatch, style: TextStyle, is_named: bool, has_id: bool) -> str:
    is_post, title = style.platform is Platform.BLUESKY, narrate_terms(match.terms).title()
    if match.has_won is None:
        what = title
    else:
        score = "by forfeit" if match.is_forfeit else "–".join(map(str, match.scores))
        what = f"{'Won' if match.has_won else 'Lost'} {score}"
    if is_named:
        what += f" v {style.name(match.opponent)}"
    if match.rating:
        what += f" ({match.rating.signed})"
    if is_post:
        return " · ".join([what, f"{match.at.day} {match.at:%b}", *[match.id] * has_id])
    parts = [what, *[title] * (match.has_won is not None), style.time(match.at)]
    # On Discord a link takes the place of the id.
    return " · ".join(parts + [match.id] * (has_id and style.platform is not Platform.DISCORD))


def _lead(first: str, second: str, won: int, lost: int) -> str:
    if won == lost:
        return f"level at {won}–{lost}"
    leader = first if won > lost else second
    return f"{addressed(leader, f'{leader} leads', 'you lead')} {max(won, lost)}–{min(won, lost)}"
