"""What a player presses on a tournament's own message."""

from collections.abc import Callable

from discord import ButtonStyle, Interaction

from bot.model import tournaments as model
from bot.text.discord import events as say
from cogs.commands.base import BaseCog, PressHandler
from cogs.delivery.notifications import worded
from cogs.responder import origin_of, replace_question, reply_privately, show_privately
from cogs.views.match_panels import board_link
from cogs.views.panel import Button, Panel, Press
from cogs.views.tournament_panels import TournamentAction, back_button

_COMMANDS: dict[str, Callable[..., model.TournamentCommand]] = {
    TournamentAction.JOIN_ALL: model.JoinSeries,
    TournamentAction.LEAVE_ALL: model.LeaveSeries,
    TournamentAction.MY_MATCH: model.ShowNext,
    TournamentAction.PAUSE: model.Leave,
    TournamentAction.WITHDRAW: model.Leave,
}


class EntrantsCog(BaseCog):
    def presses(self) -> dict[str, PressHandler]:
        return {**dict.fromkeys(_COMMANDS, self._act), TournamentAction.ASK_TO_WITHDRAW: self._ask}

    async def _ask(self, interaction: Interaction, press: Press) -> None:
        answers = [
            Button(say.STAY, Press(TournamentAction.KEEP, press.subject)),
            Button(
                say.YES_WITHDRAW,
                Press(TournamentAction.WITHDRAW, press.subject),
                ButtonStyle.danger,
            ),
        ]
        await show_privately(interaction, Panel(say.ASK_TO_WITHDRAW, [answers]))

    async def _act(self, interaction: Interaction, press: Press) -> None:
        command = _COMMANDS[press.action](tournament_id=press.subject)
        news = (await self.house.handle(origin_of(interaction), command)).outcome
        if not isinstance(news, model.TournamentNews):
            await self.responder.tell(interaction, news)
            return
        words = await worded(news, self.workers)
        if press.action == TournamentAction.WITHDRAW:
            await replace_question(interaction, words)
        elif row := await self._buttons(news):
            await show_privately(interaction, Panel(words, [row]))
        else:
            await reply_privately(interaction, words)

    async def _buttons(self, news: model.TournamentNews) -> list[Button]:
        tournament, person = news.tournament, news.person
        if news.event is model.Event.JOINED_ALL:
            return [Button(say.LEAVE_ALL, Press(TournamentAction.LEAVE_ALL, tournament.id))]
        if person is None or tournament.bracket is None:
            return []
        if tournament.place_of(person) in tournament.bracket.resting:
            return [back_button(tournament.id)]
        for match in await self.house.views.matches.live_naming(person):
            if match.id in tournament.playing.values():
                url = (await self.responder.messages.posted(match)).board_url(match)
                return [board_link(url)] if url else []
        return []
