"""What has been played: `/stats`, `/leaderboard` and `/verify`."""

import discord
from discord import Interaction, User, app_commands

from bot.audit.urls import check_url
from bot.model.stats import ShowLeaderboard, ShowStats
from bot.records.check import check_bytes
from bot.records.verdict import Checked
from bot.text.discord import replies as say
from cogs.commands.base import BaseCog
from cogs.responder import person_of, reply_privately
from cogs.views.markdown import checks, escape, small

_LARGEST_FILE = 1_000_000
_MOST_RECORDS = 200
_ROOM_FOR_RECORDS = 1600
_LONGEST_LINE = 300


class RecordsCog(BaseCog):
    @app_commands.command()
    async def stats(self, interaction: Interaction, user: User | None = None) -> None:
        player = person_of(user, interaction.client) if user else None
        await self.responder.submit_slowly(interaction, ShowStats(player))

    @app_commands.command()
    async def leaderboard(self, interaction: Interaction) -> None:
        await self.responder.submit_slowly(interaction, ShowLeaderboard())

    @app_commands.command()
    async def verify(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        link: str | None = None,
    ) -> None:
        if (file is None) == (link is None):
            await reply_privately(interaction, say.FILE_OR_URL)
            return
        if file and file.size > _LARGEST_FILE:
            await reply_privately(interaction, say.FILE_TOO_LARGE)
            return
        await interaction.response.defer(ephemeral=True, thinking=True)
        if link is not None:
            words = _report(await check_url(link.strip(), self.house.settings, self.workers))
        elif file:
            checked = await self.workers.run(check_bytes, await file.read(), _MOST_RECORDS + 1)
            words = "\n".join([_report(checked), small(say.FILE_CAVEAT)])
        await reply_privately(interaction, words)


def _report(checked: list[Checked]) -> str:
    if not checked:
        return say.NO_RECORD
    is_cut, checked = len(checked) > _MOST_RECORDS, checked[:_MOST_RECORDS]
    failed = [each for each in checked if not each.verdict.ok]
    lines = []
    if len(checked) > 1:
        lines.append(say.RECORDS_PASS.format(passed=len(checked) - len(failed), total=len(checked)))
    if is_cut:
        lines.append(say.STOPPED_AT.format(most=_MOST_RECORDS))
    ordered = failed + [each for each in checked if each.verdict.ok]
    for shown, each in enumerate(ordered):
        entry = _entry(each)
        if sum(map(len, lines)) + len(entry) > _ROOM_FOR_RECORDS:
            lines.append(say.AND_MORE.format(count=len(ordered) - shown))
            break
        lines.append(entry)
    return "\n".join(lines)


def _entry(checked: Checked) -> str:
    verdict = checked.verdict
    lines = [f"{'✅' if verdict.ok else '❌'} {escape(checked.title)[:_LONGEST_LINE]}"]
    lines += [escape(note)[:_LONGEST_LINE] for note in checked.notes]
    if checked.is_usable:
        lines.append(checks(verdict))
    if verdict.problem:
        lines.append(escape(verdict.problem)[: 2 * _LONGEST_LINE])
    return "\n".join(lines)
