"""`/verify`."""

from dataclasses import replace

import discord
from discord import Interaction, app_commands

from bot.audit.chat import check_file, check_named
from bot.house import StoredResults
from bot.model.people import Person
from bot.records.referee import headline
from bot.records.verdict import Checked
from bot.text import audit, fairness
from bot.text.discord import replies as say
from cogs.commands.base import BaseCog
from cogs.responder import origin_of, reply_privately
from cogs.views.markdown import code, escape, fits, name_for, small

_LARGEST_FILE = 1_000_000
_MOST_RECORDS = 200
_ROOM_FOR_RECORDS = 1600
_LONGEST_LINE = 300


class RecordsCog(BaseCog):
    @app_commands.command()
    async def verify(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        link: str | None = None,
        match: str | None = None,
    ) -> None:
        if [file, link, match].count(None) != 2:
            await reply_privately(interaction, say.ONE_THING_TO_CHECK)
            return
        if file and file.size > _LARGEST_FILE:
            is_picture = (file.content_type or "").startswith("image/")
            await reply_privately(interaction, say.A_PICTURE if is_picture else say.FILE_TOO_LARGE)
            return
        await interaction.response.defer(ephemeral=True, thinking=True)
        origin = origin_of(interaction)
        evidence = StoredResults(self.house, origin.place, origin.person)
        if file:
            data, settings = await file.read(), self.house.settings
            checked = await check_file(data, _MOST_RECORDS + 1, evidence, settings, self.workers)
        else:
            name = (link or match or "").strip()
            checked = await check_named(name, evidence, self.house.settings, self.workers)
        story = await self._story(checked[0], origin.person) if len(checked) == 1 else None
        await reply_privately(interaction, story or _report(checked))

    async def _story(self, checked: Checked, reader: Person) -> str | None:
        """Tell a match of our own in full, as its result's button does."""
        if not (checked.stored_id and audit.is_confirmed(checked)):
            return None
        match = await self.house.views.matches.get(checked.stored_id)
        if match is None or match.result is None:
            return None
        match.result = replace(match.result, verdict=checked.verdict)
        steps = fairness.story(match, name_for(reader), code)
        told = "\n".join(["\n\n".join([_headline(checked), *steps]), *_notes(checked)])
        return told if fits(told) else None


def _report(checked: list[Checked]) -> str:
    if not any(each.is_usable for each in checked):
        cause = checked[0].verdict.problem if checked else audit.NO_RECORD_THERE
        return f"{escape(audit.not_checked(cause))[: 2 * _LONGEST_LINE]}\n{say.WHAT_TO_SEND}"
    is_cut, checked = len(checked) > _MOST_RECORDS, checked[:_MOST_RECORDS]
    lines = []
    if len(checked) > 1:
        lines.append(f"**{audit.tally(checked)}**")
    if is_cut:
        lines.append(say.STOPPED_AT.format(most=_MOST_RECORDS))
    ordered = sorted(
        checked, key=lambda each: (not each.is_usable, each.verdict.ok, audit.is_confirmed(each))
    )
    for shown, each in enumerate(ordered):
        entry = _entry(each, is_brief=len(checked) > 1)
        if shown and sum(map(len, lines)) + len(entry) > _ROOM_FOR_RECORDS:
            lines.append(say.AND_MORE.format(count=len(ordered) - shown))
            break
        lines.append(entry[:_ROOM_FOR_RECORDS])
    return "\n".join(lines)


def _entry(checked: Checked, is_brief: bool) -> str:
    verdict = checked.verdict
    if not checked.is_usable:
        return escape(f"{checked.title}: {verdict.problem}")[: 2 * _LONGEST_LINE]
    lines = [_headline(checked), *fairness.verdict_in_words(verdict, is_brief=is_brief)]
    if verdict.problem:
        lines.append(say.WHAT_FAILED.format(problem=escape(verdict.problem)[: 2 * _LONGEST_LINE]))
    return "\n".join([*lines, *_notes(checked)])


def _headline(checked: Checked) -> str:
    mark = "✅" if audit.is_confirmed(checked) else "❔" if checked.verdict.ok else "❌"
    return f"{mark} {escape(headline(replace(checked, title=checked.title[:_LONGEST_LINE])))}"


def _notes(checked: Checked) -> list[str]:
    notes = filter(None, (*checked.notes, checked.handles))
    return [small(escape(note)[:_LONGEST_LINE]) for note in notes]
