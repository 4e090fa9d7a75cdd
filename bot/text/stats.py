"""Stats and leaderboards in words."""

from typing import assert_never

from bot.games.table import Feat
from bot.model.people import Platform
from bot.model.stats import (
    OPPONENTS_NEEDED,
    HeadToHeadShown,
    HistoryShown,
    LeaderboardShown,
    Stats,
    StatsReport,
    StatsShown,
)
from bot.text.history import head_to_head, history
from bot.text.phrases import count, why_unrated
from bot.text.reports import Report, TextStyle, first_that_fits
from bot.text.war import totals

_PROVISIONAL = f"until {OPPONENTS_NEEDED} different people have been played"


def report_stats(outcome: StatsReport, style: TextStyle) -> Report:
    if isinstance(outcome, LeaderboardShown):
        return _leaderboard(outcome, style)
    if isinstance(outcome, HistoryShown):
        return history(outcome, style)
    if isinstance(outcome, HeadToHeadShown):
        return head_to_head(outcome, style)
    if not isinstance(outcome, StatsShown):
        assert_never(outcome)
    name, stats = style.name(outcome.person), outcome.stats
    war = [f"WAR: {totals(outcome.war_score)}"] if outcome.war_score else []
    if stats is None and war:
        return Report([f"Stats for {name}:", *war])
    if stats is None:
        return Report([f"No finished match here yet for {name}."])
    place = f"ranked #{outcome.rank}" if outcome.rank else "not ranked until a match has a roll"
    rated = f"Stats for {name}: rating {stats.rating}, {place}"
    head = rated if stats.is_rated else f"Stats for {name}: not rated yet"
    notes = [f"Provisional {_PROVISIONAL}."] if stats.is_provisional else []
    if stats.last_unrated:
        notes.append(f"Last result not rated: {why_unrated(stats.last_unrated)}.")
    # On a short post, the bests are the first to go.
    return Report([head, *notes], _record(stats, war))


def _record(stats: Stats, war: list[str]) -> list[str]:
    lines, bests = [], stats.bests
    if stats.is_rated:
        streak = f"{abs(stats.streak)} {'won' if stats.streak > 0 else 'lost'}"
        lines.append(f"Daisy: {stats.won} won, {stats.lost} lost. Streak: {streak}.")
    if stats.won_against_bot or stats.lost_to_bot:
        lines.append(f"Against the bot: {stats.won_against_bot} won, {stats.lost_to_bot} lost.")
    lines += war
    if Feat.BEST_TURN in bests:
        lines.append(f"Best turn: {bests[Feat.BEST_TURN]}.")
    if Feat.LONGEST in bests:
        lines.append(
            f"Seven-Up: longest {count(bests[Feat.LONGEST], 'roll')}, "
            f"quickest {bests[Feat.QUICKEST]}, most specials {bests[Feat.SPECIALS]}."
        )
    return lines


def _leaderboard(shown: LeaderboardShown, style: TextStyle) -> Report:
    if not shown.leaders:
        return Report(["Nobody is rated here yet. Play Daisy against a person to get a rating."])
    standings = [stats.standing for _, stats in shown.leaders]
    ranks = shown.ranks or [standings.index(each) + 1 for each in standings]
    head = f"🏆 Daisy leaderboard{f', page {shown.page} of {shown.pages}' * (shown.pages > 1)}"
    tail = []
    if shown.own and shown.own.stats:
        # On Discord everyone sees it, so "you" would be whoever reads.
        who = style.name(shown.own.person) if style.platform is Platform.DISCORD else None
        place = f"#{shown.own.rank}, with {shown.own.stats.rating}."
        tail.append(f"{who} is {place}" if who else f"You are {place}")
    if shown.page < shown.pages and style.platform is not Platform.DISCORD:
        tail.append(f"More: “leaderboard {shown.page + 1}”.")
    full, brief = [], []
    for rank, (person, stats) in zip(ranks, shown.leaders, strict=True):
        line = f"#{rank} {style.name(person)} {stats.rating}"
        full.append(f"{line} ({stats.won}–{stats.lost}{', provisional' * stats.is_provisional})")
        brief.append(line + "?" * stats.is_provisional)
    key = ["? provisional"] * any(stats.is_provisional for _, stats in shown.leaders)
    return first_that_fits(style, [Report([head], full, tail), Report([head], brief, key + tail)])
