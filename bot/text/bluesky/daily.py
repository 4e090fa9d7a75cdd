"""The daily game's posts on Bluesky."""

from collections.abc import Iterator, Sequence

from bot.atproto.richtext import Line, Piece, RichText, first_that_fits, shown_address
from bot.games.daily import HIGHEST, LOWEST
from bot.model.daily import DailyEntered, DailyScored, DailyStandings, DailyStatus, Day, Winners
from bot.model.pages import daily_path
from bot.model.people import Platform
from bot.text import daily as words
from bot.text.bluesky.names import NameStyle
from bot.text.daily_page import command
from bot.text.phrases import listed
from bot.text.reports import TextStyle

MOST_CALLED = 3
_STYLE = TextStyle(Platform.BLUESKY, NameStyle(room=20).name)
_ASK = f"Reply with a number from {LOWEST} to {HIGHEST}"
_RULE = "Each of 5 turns rolls until its total reaches that, or scores 0 on a 1."


def opening_post(today: Day, last: Day | None, won: Winners | None, naming: NameStyle) -> RichText:
    title = f"🌼 {words.title(today)}: how far do you dare to go?"
    ask = f"{_ASK} by {today.closes_at:%a %H:%M} UTC."
    link = [shown_address(naming.site + daily_path()), None] if naming.site else [None]
    if last is None or won is None:
        more = "Everyone gets the same dice. To vary your turns, give five numbers."
        return first_that_fits(RichText(title, f"{ask} {_RULE}", more, each) for each in link)
    most = ", ".join(map(str, words.most_to_bank(last.turns)))
    dice = f"Points before each 1: {most}. Best possible: {last.best_score}."
    return first_that_fits(
        RichText(title, f"{ask} {_RULE}", "", winners, told, each)
        for each in link
        for winners in _winners(last, won, naming)
        # The picture has the dice too.
        for told in (dice, f"Best possible: {last.best_score}.")
    )


def _winners(day: Day, won: Winners, naming: NameStyle) -> Iterator[Line]:
    """Yield ways to say who won, from the one that names most."""
    lead = f"#{day.number}: "
    if not won.score:
        yield lead + ("nobody scored." if won.players else "nobody entered.")
        return
    for shown in range(min(MOST_CALLED, len(won.named)), 0, -1):
        rest = [f"{won.count - shown:,} more"] if won.count > shown else []
        names = _joined([*map(naming.call, won.named[:shown]), *rest])
        yield [lead, *names, f" won with {won.score}."]
    yield f"{lead}{'a guest' if won.count == 1 else f'{won.count:,} players'} won with {won.score}."


def _joined(names: Sequence[Piece]) -> list[Piece]:
    gaps = listed(["|"] * len(names), "and").split("|")
    return [piece for pair in zip(gaps, names, strict=False) for piece in pair]


def result_post(scored: DailyScored, today: Day) -> RichText:
    result = scored.result
    return RichText(
        words.share_line(result),
        words.placing(result, scored.streak),
        words.best_possible(result.day),
        f"Reply with a number to play #{today.number}.",
    )


def late_entry_post(entered: DailyEntered) -> RichText:
    closed = f"#{entered.missed} has closed, so this counts for the next game."
    return RichText(closed, words.entry_line(entered.status, _STYLE, entered.is_change))


def status_post(status: DailyStatus) -> RichText:
    today = words.entry_line(status, _STYLE)
    ask = f"{_ASK}, such as 20, or with one for each turn."
    before = [words.awaiting(status.awaited)] if status.awaited else []
    if last := status.last:
        before += [words.share_line(last), words.placing(last, status.streak)]
        before += [words.best_possible(last.day)]
    return first_that_fits(
        RichText(*before[:kept], today, *how)
        for kept in range(len(before), -1, -1)
        for how in ([ask, _RULE], [] if status.entry else [ask])
    )


def standings_post(shown: DailyStandings, site: str | None) -> RichText:
    last: Line | None = None
    if shown.day:
        last = f"Recompute the dice: {command(shown.day)}"
        if site:
            last = ["Check the dice: ", shown_address(site + daily_path(shown.day.date))]
    versions = list(words.standings(shown, _STYLE).versions())
    return first_that_fits(RichText(*lines, each) for each in (last, None) for lines in versions)
