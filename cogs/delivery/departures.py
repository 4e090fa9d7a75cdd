"""Finds out who has left a server, which the gateway tells only bots with the members intent."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord

from bot.errors import StoreFailedError
from bot.house import House
from bot.model.match import Match, Phase
from bot.model.people import Person, Place, Platform
from cogs.delivery.api import best_effort

_UNKNOWN_MEMBER = 10007


class Departures:
    """Asks about one player at a time, so that no board waits for it.

    A question that fails, or is lost in a restart, is asked again when they next miss a match.
    """

    def __init__(self, house: House, client: discord.Client) -> None:
        self._house = house
        self._client = client
        self._waiting: dict[tuple[str, str], tuple[Place, Person]] = {}
        self._task: asyncio.Task[None] | None = None

    def check_seats(self, match: Match) -> None:
        if match.berth and match.phase in (Phase.READY, Phase.WALKOVER):
            absent = (p for seat, p in enumerate(match.players, 1) if seat not in match.ready)
            self.check(match.place, (each.person for each in absent))

    def check(self, place: Place, people: Iterable[Person]) -> None:
        for person in people:
            if place.community and person.platform is Platform.DISCORD:
                self._waiting[place.community, person.key] = place, person
        if self._waiting and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._ask_all())

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    async def _ask_all(self) -> None:
        while self._waiting:
            place, person = self._waiting.pop(next(iter(self._waiting)))
            with best_effort(), suppress(StoreFailedError):
                try:
                    await self._client.http.get_member(place.community, person.key)
                except discord.NotFound as error:
                    if error.code == _UNKNOWN_MEMBER:
                        await self._house.reports.left_server(place, person)
