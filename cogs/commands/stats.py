"""`/stats`, `/history` and `/leaderboard`."""

from discord import Interaction, User, app_commands

from bot.model import stats as model
from bot.model.pages import match_path, page_token
from bot.model.people import THE_HOUSE, Person, Platform
from bot.text import history as words
from cogs.commands.base import BaseCog, PressHandler
from cogs.delivery.api import best_effort
from cogs.delivery.notifications import worded
from cogs.responder import origin_of, person_of, show_privately
from cogs.views.markdown import TEXT_STYLE
from cogs.views.panel import Panel, Press, page_buttons, plain_view

_HISTORY, _LEADERS = "history", "leaderboard"
_Page = app_commands.Range[int, 1, 999_999]


class StatsCog(BaseCog):
    def presses(self) -> dict[str, PressHandler]:
        return {_HISTORY: self._turn_history, _LEADERS: self._turn_leaders}

    @app_commands.command()
    async def stats(
        self, interaction: Interaction, user: User | None = None, against: User | None = None
    ) -> None:
        player, opponent = _person(interaction, user), _person(interaction, against)
        command = model.ShowHeadToHead(opponent, player) if opponent else model.ShowStats(player)
        await self.responder.submit_slowly(interaction, command)

    @app_commands.command()
    async def history(
        self, interaction: Interaction, user: User | None = None, against: User | None = None
    ) -> None:
        command = model.ShowHistory(_person(interaction, user), _person(interaction, against))
        await self._show_history(interaction, command)

    @app_commands.command()
    async def leaderboard(self, interaction: Interaction, page: _Page = 1) -> None:
        if await self.responder.may_post(interaction):
            await self._show_leaders(interaction, page)

    async def _turn_leaders(self, interaction: Interaction, press: Press) -> None:
        await self._show_leaders(interaction, press.move)

    async def _show_leaders(self, interaction: Interaction, page: int) -> None:
        """Whoever turns a public page gets a copy of their own, with their own place."""
        receipt = await self.house.handle(origin_of(interaction), model.ShowLeaderboard(page))
        if not isinstance(shown := receipt.outcome, model.LeaderboardShown):
            await self.responder.tell(interaction, shown)
            return
        content, pressed = await worded(shown, self.workers), interaction.message
        view = plain_view([page_buttons(_LEADERS, "", shown.page, shown.pages)])
        with best_effort():
            if pressed and pressed.flags.ephemeral:
                await interaction.response.edit_message(content=content, view=view)
            else:
                await interaction.response.send_message(content, view=view, ephemeral=bool(pressed))

    async def _turn_history(self, interaction: Interaction, press: Press) -> None:
        people = [await self._known(interaction, key) for key in press.subject.split()]
        command = model.ShowHistory(people[0], people[1] if people[1:] else None, press.move)
        await self._show_history(interaction, command)

    async def _known(self, interaction: Interaction, key: str) -> Person:
        """A button holds only an id, and a name is shown only in the server that it is from."""
        origin = origin_of(interaction)
        for person in (origin.person, THE_HOUSE):
            if person.key == key:
                return person
        nameless = Person(Platform.DISCORD, key, "")
        name = await self.house.views.accounts.nickname(origin.place.league, nameless)
        return Person(Platform.DISCORD, key, name or "")

    async def _show_history(self, interaction: Interaction, command: model.ShowHistory) -> None:
        shown = (await self.house.handle(origin_of(interaction), command)).outcome
        if not isinstance(shown, model.HistoryShown):
            await self.responder.tell(interaction, shown)
            return
        told = words.history(shown, TEXT_STYLE)
        items = [
            " · ".join([line, *await self._links(match.id, shown.is_own)])
            for line, match in zip(told.items, shown.matches, strict=True)
        ]
        subject = " ".join(each.key for each in (shown.person, shown.against) if each)
        pages = page_buttons(_HISTORY, subject, shown.page, shown.pages)
        panel = Panel("\n".join([*told.head, *items]), [pages])
        if interaction.message is None:
            await show_privately(interaction, panel)
            return
        with best_effort():
            await interaction.response.edit_message(**panel.to_edit())

    async def _links(self, match_id: str, is_own: bool) -> list[str]:
        """A page's token opens a match from any channel, so only its players are given it."""
        match, links = await self.house.views.matches.get(match_id), {}
        if match is None or match.result is None:
            return []
        if url := (await self.responder.messages.posted(match)).board_url(match):
            links[words.BOARD] = url
        if is_own and (site := self.house.settings.web.public_url):
            links[words.PAGE] = site + match_path(match.id, page_token(match.result.secret))
        return [f"[{label}](<{url}>)" for label, url in links.items()]


def _person(interaction: Interaction, user: User | None) -> Person | None:
    return person_of(user, interaction.client) if user else None
