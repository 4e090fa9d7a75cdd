"""Keeps a tournament's Discord messages in step with the tournament."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from pydantic import BaseModel

from bot.house import House, PublicViews
from bot.model.outbox import NotDueError, UndeliverableError
from bot.model.pages import event_path
from bot.model.people import Platform
from bot.model.ports import Workers
from bot.model.tournaments import Stage, Tournament
from bot.pictures.bracket import picture_of
from cogs.delivery.api import DiscordApi, classified_errors
from cogs.delivery.scheduled_events import ScheduledEvents
from cogs.views import tournament_panels
from cogs.views.panel import Panel

_BETWEEN_REDRAWS = timedelta(seconds=15)
_MOST_IN_A_QUIET_BRACKET = 16


class _Posted(BaseModel):
    """One of a tournament's messages. It is stored, so its fields are never renamed."""

    channel: int
    tried_at: datetime
    id: int | None = None
    is_final: bool = False


class TournamentMessages:
    def __init__(
        self, house: House, api: DiscordApi, workers: Workers, events: ScheduledEvents
    ) -> None:
        self._events = events
        self._drawn_at: dict[str, datetime] = {}
        self._house = house
        self._api = api
        self._memory = house.memory(Platform.DISCORD)
        self._workers = workers

    async def show(self, tournament_id: str) -> None:
        tournament = await self._house.views.tournaments.get(tournament_id)
        if tournament is None:
            return
        try:
            with classified_errors():
                await self._show_messages(tournament)
        except UndeliverableError:
            await self._events.show(tournament)
            raise
        await self._events.show(tournament)

    def _wait_for_turn(self, tournament: Tournament) -> None:
        """Space a busy event's redraws. The notice waits, so the last change is always shown."""
        is_large = len(tournament.entrants) > _MOST_IN_A_QUIET_BRACKET
        is_busy = is_large or not tournament.plan.format.is_planned
        if tournament.stage is not Stage.RUNNING or not is_busy:
            self._drawn_at.pop(tournament.id, None)
            return
        now, drawn_at = self._house.clock(), self._drawn_at.get(tournament.id)
        if drawn_at and drawn_at <= now < drawn_at + _BETWEEN_REDRAWS:
            raise NotDueError("it has just been drawn", drawn_at + _BETWEEN_REDRAWS - now)
        self._drawn_at[tournament.id] = now

    async def _show_messages(self, tournament: Tournament) -> None:
        if tournament.stage.is_live:
            # Even with nothing to show, since this is how a tournament learns that it must pause.
            self._api.require_sending(int(tournament.place.channel))
            await self._api.reopen(int(tournament.place.channel))
        self._wait_for_turn(tournament)
        stage = tournament.stage
        sheet = await self._memory.get(tournament_panels.key(tournament, "Sign-up"), _Posted)
        if stage.is_open or (sheet and not sheet.is_final):
            played = await self._house.views.tournaments.played_in_series(tournament, 1)
            panel = tournament_panels.sheet(tournament, played[0].champion if played else None)
            await self._put(tournament, "Sign-up", panel, is_final=not stage.is_upcoming)
        if tournament.bracket:
            picture = None
            if self._api.may_attach(int(tournament.place.channel)):
                picture = await picture_of(tournament, tournament.people, self._workers)
            panel = tournament_panels.bracket(tournament, picture, await self._page_url(tournament))
            await self._put(tournament, "Bracket", panel)

    async def _page_url(self, tournament: Tournament) -> str | None:
        site = self._house.settings.web.public_url
        views = PublicViews(self._house.views, self._house.settings)
        return (
            site + event_path(tournament.id)
            if site and await views.has_page(tournament.id)
            else None
        )

    async def _put(
        self, tournament: Tournament, part: str, panel: Panel, is_final: bool = False
    ) -> None:
        """Edit a message or, if there is none, send it exactly once."""
        key, channel = tournament_panels.key(tournament, part), int(tournament.place.channel)
        marks = tournament_panels.mark(tournament, part), key
        posted = await self._memory.get(key, _Posted)
        if posted and posted.channel != channel:
            with suppress(UndeliverableError), classified_errors():
                if old := posted.id or await self._api.find(posted.channel, marks, posted.tried_at):
                    await self._api.delete(posted.channel, old)
            posted = None
        if posted and posted.id is None:
            posted.id = await self._api.find(channel, marks, posted.tried_at)
        if not (posted and posted.id and await self._api.edit(channel, posted.id, panel)):
            if posted and posted.id:
                panel = replace(panel, pings_role=None)
            if posted is None or posted.id:
                posted = _Posted(channel=channel, tried_at=self._house.clock())
                await self._memory.save({key: posted})
            posted.id = await self._api.send(channel, panel, f"{key} {posted.tried_at}")
        posted.is_final = is_final
        await self._memory.save({key: posted})
