"""The `/tournament` commands that correct an event, and the completion of its number."""

import asyncio
from typing import TypeAlias

from discord import Interaction, Member, User, app_commands
from discord.app_commands import Choice, Range

from bot.model import refereeing as model
from bot.model.refereeing import Which
from bot.text import refereeing as words
from bot.text.discord.commands import DESCRIPTIONS
from cogs.commands.base import BaseCog, choices
from cogs.responder import Responder, origin_of, person_of, reply_privately

_Number: TypeAlias = Range[int, 1, 999_999_999]
_Reason: TypeAlias = Range[str, 1, 100]
_SECONDS_TO_ANSWER = 1.5
_MOST_CHOICES, _LONGEST_CHOICE = 25, 100
_with_matches = app_commands.choices(
    match=choices(Which, lambda each: f"{each}: {words.WHICH[each].lower()}")
)


class RefereeingCog(BaseCog):
    """`TournamentsCog` adds the rest of the group, since a group belongs to one cog."""

    group = app_commands.Group(name="tournament", description=DESCRIPTIONS["tournament"])

    def __init__(self, responder: Responder) -> None:
        super().__init__(responder)
        for command in self.walk_app_commands():
            if isinstance(command, app_commands.Command) and command.get_parameter("number"):
                command.autocomplete("number")(RefereeingCog._numbers)

    @group.command()
    @_with_matches
    async def award(
        self,
        interaction: Interaction,
        player: User,
        reason: _Reason | None = None,
        match: str | None = None,
        number: _Number | None = None,
    ) -> None:
        person, which = person_of(player, interaction.client), Which(match) if match else None
        await self._rule(
            interaction, model.Award(person, which=which, reason=reason, number=number)
        )

    @group.command()
    @_with_matches
    async def replay(
        self,
        interaction: Interaction,
        player: User,
        reason: _Reason | None = None,
        match: str | None = None,
        number: _Number | None = None,
    ) -> None:
        person, which = person_of(player, interaction.client), Which(match) if match else None
        command = model.ReplayFixture(person, which=which, reason=reason, number=number)
        await self._rule(interaction, command)

    @group.command()
    async def add(
        self,
        interaction: Interaction,
        player: User | Member,
        reason: _Reason | None = None,
        number: _Number | None = None,
    ) -> None:
        # Discord takes any user's id for this option, and resolves only the server's as members.
        if not isinstance(player, Member):
            await reply_privately(interaction, words.NOT_A_MEMBER)
            return
        person = person_of(player, interaction.client)
        await self._rule(interaction, model.AddPlayer(person, reason=reason, number=number))

    @group.command()
    async def disqualify(
        self,
        interaction: Interaction,
        player: User,
        reason: _Reason | None = None,
        number: _Number | None = None,
    ) -> None:
        person = person_of(player, interaction.client)
        await self._rule(interaction, model.Disqualify(person, reason=reason, number=number))

    @group.command()
    async def pause(
        self, interaction: Interaction, reason: _Reason | None = None, number: _Number | None = None
    ) -> None:
        await self._rule(interaction, model.Pause(reason=reason, number=number))

    @group.command()
    async def resume(
        self, interaction: Interaction, reason: _Reason | None = None, number: _Number | None = None
    ) -> None:
        await self._rule(interaction, model.Resume(reason=reason, number=number))

    async def _rule(self, interaction: Interaction, command: model.RefereeCommand) -> None:
        """The answer is private. The outbox announces the act in the event's own channel."""
        acting = asyncio.create_task(self.house.handle(origin_of(interaction), command))
        if not (await asyncio.wait([acting], timeout=_SECONDS_TO_ANSWER))[0]:
            await interaction.response.defer(ephemeral=True, thinking=True)
        await self.responder.tell(interaction, (await acting).outcome)

    async def _numbers(self, interaction: Interaction, typed: str) -> list[Choice[int]]:
        tournaments, now = self.house.views.tournaments, self.house.clock()
        league = origin_of(interaction).place.league
        found = await tournaments.live_in(league)
        if interaction.command and interaction.command.name in ("award", "replay", "bracket"):
            found += await tournaments.finished_since(league, now - model.CORRECTABLE_FOR)
        labels: dict[int, str] = {}
        for each in sorted(found, key=lambda each: (not each.playing, not each.bracket)):
            labels.setdefault(each.number, words.suggestion(each, now))
        sought = str(typed).strip().casefold()
        start = f"#{sought.removeprefix('#')}"
        return [
            Choice(name=label[:_LONGEST_CHOICE], value=number)
            for number, label in labels.items()
            if label.startswith(start) or (not sought.isdigit() and sought in label.casefold())
        ][:_MOST_CHOICES]
