"""Which wording each kind of report gets."""

from bot.chat.reports import Manner, Report
from bot.chat.saving import report_saving
from bot.chat.stats import report_stats
from bot.chat.tournaments.news import report_tournament
from bot.chat.war.house_rules import report_war
from bot.model.outcomes import Reported
from bot.model.ports import Workers
from bot.model.saving import SaveNews
from bot.model.stats import StatsReport
from bot.model.tournaments import TournamentReport


async def report(outcome: Reported, manner: Manner, workers: Workers) -> Report:
    if isinstance(outcome, TournamentReport):
        return report_tournament(outcome, manner)
    if isinstance(outcome, StatsReport):
        return report_stats(outcome, manner)
    if isinstance(outcome, SaveNews):
        return report_saving(outcome, manner)
    return await report_war(outcome, manner, workers)
