"""`/verify`."""

import discord
from discord import app_commands

from bot.audit.urls import check_url
from bot.records.report import check_bytes
from bot.records.verdict import Checked
from cogs.commands.base import BaseCog
from cogs.responder import reply_privately
from cogs.views.markdown import checks, escape, small

_LARGEST_FILE = 1_000_000
_MOST_RECORDS = 200
_ROOM_FOR_RECORDS = 1600
_LONGEST_LINE = 300
_FILE_CAVEAT = small("A file alone can be made up whole: compare its pledge with the one in chat.")


class VerifyCog(BaseCog):
    @app_commands.command(description="Check a match record, ours or the web game's")
    @app_commands.describe(
        file="A record as JSON, or several as JSON Lines",
        link="Or the link to a result post on Bluesky, or an at:// address",
    )
    async def verify(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment | None = None,
        link: str | None = None,
    ) -> None:
        if (file is None) == (link is None):
            await reply_privately(interaction, "Give me either a file or a link to check.")
            return
        if file and file.size > _LARGEST_FILE:
            await reply_privately(
                interaction, "That file is over 1 MB. `daisychain verify` takes any size."
            )
            return
        await interaction.response.defer(ephemeral=True, thinking=True)
        if link is not None:
            words = _report(await check_url(link.strip(), self.house.settings, self.workers))
        elif file:
            checked = await self.workers.run(check_bytes, await file.read(), _MOST_RECORDS + 1)
            words = f"{_report(checked)}\n{_FILE_CAVEAT}"
        await reply_privately(interaction, words)


def _report(checked: list[Checked]) -> str:
    if not checked:
        return "There is no record there."
    is_cut, checked = len(checked) > _MOST_RECORDS, checked[:_MOST_RECORDS]
    failed = [each for each in checked if not each.verdict.ok]
    lines = []
    if len(checked) > 1:
        lines.append(f"**{len(checked) - len(failed)} of {len(checked)} records pass.**")
    if is_cut:
        lines.append(f"I stopped at {_MOST_RECORDS}. `daisychain verify` checks any number.")
    ordered = failed + [each for each in checked if each.verdict.ok]
    for shown, each in enumerate(ordered):
        entry = _entry(each)
        if sum(map(len, lines)) + len(entry) > _ROOM_FOR_RECORDS:
            lines.append(f"…and {len(ordered) - shown} more.")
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
