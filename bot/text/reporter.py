"""Which wording each kind of report gets."""

from typing import assert_never

from bot.model.daily import DailyReport
from bot.model.outcomes import Reported
from bot.model.ports import Workers
from bot.model.refereeing import Ruling
from bot.model.saving import SaveNews
from bot.model.stats import StatsReport
from bot.model.tournaments import TournamentReport
from bot.model.war import WarReport
from bot.text.daily import report_daily
from bot.text.house_rules import report_war
from bot.text.refereeing import report_ruling
from bot.text.reports import Report, TextStyle
from bot.text.saving import report_saving
from bot.text.stats import report_stats
from bot.text.tournaments import report_tournament


async def report(outcome: Reported, style: TextStyle, workers: Workers) -> Report:
    if isinstance(outcome, TournamentReport):
        return report_tournament(outcome, style)
    if isinstance(outcome, Ruling):
        return report_ruling(outcome, style)
    if isinstance(outcome, StatsReport):
        return report_stats(outcome, style)
    if isinstance(outcome, DailyReport):
        return report_daily(outcome, style)
    if isinstance(outcome, SaveNews):
        return report_saving(outcome, style)
    if isinstance(outcome, WarReport):
        return await report_war(outcome, style, workers)
    assert_never(outcome)
