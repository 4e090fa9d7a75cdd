"""The daily game in words."""

from collections.abc import Sequence
from typing import assert_never

from bot.games import daily
from bot.model.daily import (
    DailyChannelChosen,
    DailyEntered,
    DailyPeriod,
    DailyPost,
    DailyReport,
    DailyResult,
    DailyScored,
    DailyStandings,
    DailyStandingsWanted,
    DailyStatus,
    Day,
    Standing,
)
from bot.model.outcomes import Reason
from bot.model.people import Platform
from bot.text.phrases import count
from bot.text.reports import Report, TextStyle

BANKED, BUST = "🟩", "🌼"
A_GUEST = "a guest"
RULES = (
    "Everyone gets the same five turns of dice. Say how far you dare to go: a turn rolls until "
    "it reaches your number, and scores its total. If a 1 comes first, it scores nothing."
)
HOW_TO_ENTER = (
    f"Give one number from {daily.LOWEST} to {daily.HIGHEST} for all five turns, such as 20, "
    "or one for each turn, such as 20 25 30 15 20."
)
CAUSES = {
    Reason.BAD_DAILY_ENTRY: (
        f"I couldn't take that as an entry, so nothing has changed. {HOW_TO_ENTER}"
    ),
    Reason.DAILY_IS_OFF: "The daily game is switched off on this bot.",
    Reason.NO_DAILY_HERE: (
        "This table has no daily game. It is played with the bot on Discord and Bluesky."
    ),
}


def title(day: Day) -> str:
    return f"Daisy daily #{day.number}"


def marks(turn_scores: Sequence[int]) -> str:
    return "".join(BANKED if score else BUST for score in turn_scores)


def share_line(result: DailyResult) -> str:
    return f"{title(result.day)}: {result.score} {marks(result.turn_scores)}"


def numbers(entry: Sequence[int]) -> str:
    return f"{entry[0]} in every turn" if len(set(entry)) == 1 else " ".join(map(str, entry))


def rolls(turn: Sequence[int]) -> str:
    return " ".join(BUST if face == 1 else str(face) for face in turn)


def most_to_bank(turns: daily.Turns) -> list[int]:
    return [daily.best_score((turn,)) for turn in turns]


def best_possible(day: Day) -> str:
    return f"The best entry would have scored {day.best_score}."


def placing(result: DailyResult, streak: int, *, is_in_server: bool = False) -> str:
    """A server's own table ranks its members alone, so there the two need telling apart."""
    among = " everywhere" if is_in_server else ""
    days = f" Streak: {count(streak, 'day')}." if streak else ""
    return f"Rank {result.rank:,} of {result.players:,}{among}.{days}"


def report_daily(outcome: DailyReport, style: TextStyle) -> Report:
    match outcome:
        case DailyStatus():
            return _status(outcome, style)
        case DailyEntered(status, is_change):
            return Report([entry_line(status, style, is_change)])
        case DailyScored(result, streak):
            return Report([share_line(result), placing(result, streak), best_possible(result.day)])
        case DailyStandingsWanted():
            raise ValueError("the platform reads the table, and words it with `standings`")
        case DailyPost(today, last):
            dice = [f"{title(last)} is rolled. {best_possible(last)}"] if last else []
            return Report([*dice, open_until(today, style), HOW_TO_ENTER])
        case DailyChannelChosen(channel):
            return Report(["The daily post is on." if channel else "The daily post is off."])
    assert_never(outcome)


def open_until(day: Day, style: TextStyle) -> str:
    return f"{title(day)} is open until {style.time(day.closes_at)}."


def entry_line(status: DailyStatus, style: TextStyle, is_change: bool = False) -> str:
    today = status.today
    if status.entry is None:
        return open_until(today, style)
    return (
        f"Your entry for {title(today)} is {'now ' * is_change}{numbers(status.entry)}. "
        f"You can change it until {style.time(today.closes_at)}."
    )


def awaiting(day: Day) -> str:
    return f"{title(day)} has closed with your entry in it, and is waiting for its dice."


def _status(status: DailyStatus, style: TextStyle) -> Report:
    head = [entry_line(status, style), *([] if status.entry else [HOW_TO_ENTER])]
    asides = [awaiting(status.awaited)] if status.awaited else []
    if last := status.last:
        asides += [share_line(last), placing(last, status.streak), best_possible(last.day)]
    return Report(head, asides=asides)


def standings(shown: DailyStandings, style: TextStyle) -> Report:
    if (day := shown.day) is None:
        return Report(["No daily game has been rolled yet."])
    here = " in this server" * shown.is_of_server
    head = {
        DailyPeriod.DAY: f"{title(day)}{here}",
        DailyPeriod.WEEK: f"Daisy daily{here}: the week so far, up to game #{day.number}",
        DailyPeriod.STREAKS: f"Daisy daily{here}: streaks",
    }[shown.period]
    if not shown.lines:
        return Report([head, "Nobody to show yet."])
    page = f", page {shown.page} of {shown.pages}" * (shown.pages > 1)
    lines = [standing_line(shown, each, style) for each in shown.lines]
    tail = []
    if shown.own and shown.own not in shown.lines:
        # On Discord everyone may see it, so "you" would be whoever reads.
        is_named = style.platform is Platform.DISCORD
        own = standing_line(shown, shown.own, style)
        tail.append(own if is_named else f"You are #{shown.own.rank}, with {shown.own.value}.")
    if shown.period is DailyPeriod.DAY:
        tail.append(best_possible(day))
    return Report([f"🏆 {head}{page}"], lines, tail)


def standing_line(shown: DailyStandings, standing: Standing, style: TextStyle) -> str:
    assert shown.day is not None
    value = str(standing.value)
    if shown.period is DailyPeriod.STREAKS:
        value = count(standing.value, "day")
    elif shown.period is DailyPeriod.WEEK:
        value += f" in {count(standing.days, 'day')}"
    else:
        value += f" {marks(daily.turn_scores(shown.day.turns, standing.entry))}"
    name = style.name(standing.person) if standing.person else A_GUEST
    return f"#{standing.rank} {name}: {value}"
