"""The daily game's messages and buttons on Discord."""

from itertools import accumulate

from bot.games.daily import HIGHEST, LOWEST
from bot.model.daily import DailyPeriod, DailyResult, DailyStandings, DailyStatus, Day
from bot.model.pages import daily_path
from bot.text import daily
from bot.text.daily_page import command
from bot.text.discord.beacon import linked_round
from bot.text.reports import TextStyle

ENTER, CHANGE, PLAY_TODAY = "Enter", "Change entry", "Play today's"
SHARE, MY_RESULT, STANDINGS = "Share result", "My result", "Standings"
PERIODS = {DailyPeriod.DAY: "Day", DailyPeriod.WEEK: "Week", DailyPeriod.STREAKS: "Streaks"}

FORM_TITLE = "Daisy daily"
FORM_LABEL = "How far do you dare to go?"
FORM_HINT = f"One number from {LOWEST} to {HIGHEST} for all five turns, or one for each turn."
FORM_EXAMPLE = "20, or 20 25 30 15 20"

RESULT_GONE = "I no longer have that result."
ALREADY_SHARED = "You have shared that result here already."
NOBODY_HERE = "Nobody entered from here."

POSTS_IN = "I post the daily game in {channel} once a day. `no_daily_post` stops that."
NO_POST = "I post no daily game here. `daily_channel` names a channel for it."
ON_OR_OFF = "Choose either `daily_channel` or `no_daily_post`, not both."
CANNOT_POST = "I can't post the daily game in {channel}. Give me these there first: {lacking}."


def status(shown: DailyStatus, style: TextStyle, is_change: bool = False) -> list[str]:
    lines = [f"### 🌼 {daily.title(shown.today)}"]
    closes = style.time(shown.today.closes_at)
    if shown.entry:
        lines += [
            f"✅ Your entry is {'now ' * is_change}**{daily.numbers(shown.entry)}**.",
            f"You can change it until {closes}. The dice are rolled a minute later.",
        ]
    else:
        # Whoever has a result knows the rules, and has come to see it.
        how = [] if shown.last else [daily.RULES, daily.HOW_TO_ENTER]
        lines += [*how, f"Press **{ENTER}** by {closes} to play."]
    if shown.awaited:
        lines.append(daily.awaiting(shown.awaited))
    if last := shown.last:
        lines += [
            f"### {daily.share_line(last)}",
            daily.placing(last, shown.streak, is_in_server=True),
            *_turns(last),
            daily.best_possible(last.day),
        ]
    return lines


def _turns(result: DailyResult) -> list[str]:
    turns = zip(result.day.turns, result.entry, result.turn_scores, strict=True)
    return [
        f"{daily.marks([score])} Went for {number}, {_outcome(rolls, score)}"
        for rolls, number, score in turns
    ]


def _outcome(rolls: tuple[int, ...], score: int) -> str:
    """The dice after the bank stand apart, or their 1 would seem to have been rolled."""
    if not score:
        return f"lost it to the 1: {_dice(rolls)}"
    kept = list(accumulate(rolls)).index(score) + 1
    rest = f" (next came {_dice(rolls[kept:])})" if rolls[kept:] else ""
    return f"banked {score}: {_dice(rolls[:kept])}{rest}"


def _dice(rolls: tuple[int, ...]) -> str:
    return f"`{' '.join(map(str, rolls))}`"


def shared(name: str, result: DailyResult) -> str:
    return f"{name} played\n{daily.share_line(result)}"


def rolled(day: Day, table: DailyStandings, style: TextStyle, has_picture: bool) -> list[str]:
    dice = [f"Turn {number}: {_dice(rolls)}" for number, rolls in enumerate(day.turns, 1)]
    lines = [daily.standing_line(table, each, style) for each in table.lines] or [NOBODY_HERE]
    if rest := table.players - len(table.lines):
        lines.append(f"…and {rest:,} more.")
    return [
        f"### 🏆 {daily.title(day)} in this server",
        *([] if has_picture else [*dice, ""]),
        *lines,
        daily.best_possible(day),
    ]


def opened(day: Day, style: TextStyle) -> list[str]:
    return [
        f"### 🌼 {daily.title(day)} is open",
        daily.RULES,
        f"Entries close {style.time(day.closes_at)}. Until then nobody sees yours.",
    ]


def source(day: Day, site: str | None) -> str:
    how = f"To recompute them: `{command(day)}`"
    if site:
        how = f"[See how](<{site}{daily_path(day.date)}>)"
    return (
        f"The dice of #{day.number} come from {linked_round(day.round)} of drand, a public beacon. "
        f"{how}"
    )
