"""The words of the daily game's pages, but for the prose in their template."""

from collections.abc import Sequence
from itertools import accumulate

from bot.config import DailySettings
from bot.games.daily import Turns, turn_scores
from bot.model.daily import DailyPeriod, Day
from bot.model.public import PublicStanding
from bot.text import daily, daily_card
from bot.text.phrases import count

RULES, HOW_TO_ENTER, title = daily.RULES, daily.HOW_TO_ENTER, daily.title
day, tell_turn = daily_card.day, daily_card.tell_turn
HEADINGS = {
    DailyPeriod.DAY: "The day",
    DailyPeriod.WEEK: "The week",
    DailyPeriod.STREAKS: "Streaks",
}
COLUMNS = {DailyPeriod.DAY: "Score", DailyPeriod.WEEK: "Points", DailyPeriod.STREAKS: "Days"}


def about(period: DailyPeriod, last: Day, players: int) -> str:
    return {
        DailyPeriod.DAY: f"{count(players, 'player')}. {daily.best_possible(last)}",
        DailyPeriod.WEEK: f"{count(players, 'player')}. Points since Monday, up to #{last.number}.",
        DailyPeriod.STREAKS: f"Days in a row, up to #{last.number}. An outage breaks no streak.",
    }[period]


def command(day: Day) -> str:
    """The command finds a day's round from its close, which another house may set otherwise."""
    closes, words = day.closes_at.time(), f"daisychain daily {day.date}"
    if closes == DailySettings().closes:
        return words
    return f"DAISYCHAIN_DAILY__CLOSES={closes.isoformat().removesuffix(':00')} {words}"


def running_totals(rolls: Sequence[int]) -> list[tuple[int, int]]:
    """Return each face, with what stopping there banks."""
    return [
        (face, 0 if face == 1 else total)
        for face, total in zip(rolls, accumulate(rolls), strict=True)
    ]


def detail(line: PublicStanding, turns: Turns) -> str:
    if not line.entry:
        return f"in {count(line.days, 'day')}" if line.days else ""
    return f"Went for {daily.numbers(line.entry)} · banked " + "\u00a0+\u00a0".join(
        map(str, turn_scores(turns, line.entry))
    )
