"""Which wording each kind of report gets."""

from bot.chat.reports import Manner, Report
from bot.chat.war.house_rules import report_war
from bot.model.outcomes import Reported
from bot.model.ports import Workers


async def report(outcome: Reported, manner: Manner, workers: Workers) -> Report:
    return await report_war(outcome, manner, workers)
